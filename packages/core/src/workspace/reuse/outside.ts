// The packages that an install takes from elsewhere on this machine. No lockfile says what is in them.
import { globSync, lstatSync, readdirSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { type Files, isManifest, keyOf } from "./keys.ts";

const ABSOLUTE =
  /["'](?:[\w+]*file:(?:\/\/)?)?(\/[^"'\n]+)["']|(?<=^|[\s=]|file:|file:\/\/)(\/[^\s/;&|)"'#[][^\s;&|)"'#[]*)/gm;
const LOCKFILE = /\.lockb?$|-lock\.\w+$|\.sum$/;
const NOT_ITS_OWN = /^(\.git|node_modules|target|\.?venv|__pycache__)$/;

/** The archives and the packages' folders that the command or a manifest names by an absolute path. */
export async function outsidePackages(command: string, top: string, files: Files): Promise<string[]> {
  const manifests = [...files.keys()].filter((path) => isManifest(path) && !LOCKFILE.test(path));
  const texts = [command];
  for (const path of manifests) texts.push(await readFile(join(top, path), "utf8").catch(() => ""));
  const named = texts.flatMap((text) =>
    Array.from(text.matchAll(ABSOLUTE), ([, quoted, bare]) => quoted ?? bare ?? ""),
  );
  return [...new Set(named)].filter(isPackage);
}

function isPackage(path: string): boolean {
  try {
    return statSync(path).isFile() ? /\.(tgz|gz|whl|zip|gem|jar)$/.test(path) : readdirSync(path).some(isManifest);
  } catch {
    return false; // It only looks like a path.
  }
}

/** Changes whenever a file in one of them does. */
export function outsideKey(packages: string[]): string {
  const exclude = (path: string): boolean => NOT_ITS_OWN.test(basename(path));
  const paths = packages.flatMap((cwd) => [cwd, ...globSync("**", { cwd, exclude }).map((path) => join(cwd, path))]);
  return keyOf(
    paths.sort().map((path) => {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      return stats?.isFile() ? [path, stats.size, stats.mtimeMs] : path;
    }),
  );
}
