import { globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

export type Ranges = Record<string, string>;

export interface Manifest {
  name: string;
  version: string;
  files: string[];
  bin?: { workflows: string };
  exports: Record<string, string | { types?: string }>;
  publishConfig: { exports: object };
  scripts: { build: string };
  dependencies?: Ranges;
  optionalDependencies?: Ranges;
  peerDependencies?: Ranges;
  devDependencies?: Ranges;
}

export const ROOT: string = join(import.meta.dirname, "../..");

export function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

/** The published packages, each after those that it depends on. */
export function readPackages(root: string = ROOT): { folder: string; manifest: Manifest }[] {
  const all = globSync("packages/*/package.json", { cwd: root })
    .sort()
    .map((file) => join(root, dirname(file)))
    .map((folder) => ({ folder, manifest: readManifest(folder) }));
  const ordered = new Set<(typeof all)[number]>();
  function add(entry: (typeof all)[number]): void {
    const { dependencies, devDependencies } = entry.manifest;
    for (const other of all) if (other.manifest.name in { ...dependencies, ...devDependencies }) add(other);
    ordered.add(entry);
  }
  all.forEach(add);
  return [...ordered];
}
