import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ResolvedResource } from "@earendil-works/pi-coding-agent";
import { isObject, type JsonObject } from "../../base/json.ts";
import { DefaultPackageManager } from "./sdk.ts";

export interface ExtensionFile {
  path: string;
  /** What a profile may call its package: the name in package.json, and the source in Pi's settings. */
  packageNames: string[];
  /** Whether its package declares `piDurable`, which offers its tools to every session. */
  durable: boolean;
}

const OUR_EXTENSION = "@workflows/pi-extension";
const OUR_REPOSITORY = "workflows";

/** The extensions and the packaged skills that are on disk and enabled. Installs nothing. */
export async function findPackages(
  options: ConstructorParameters<typeof DefaultPackageManager>[0],
  warn: (message: string) => void,
): Promise<{ extensions: ExtensionFile[]; skills: string[] }> {
  const manager = new DefaultPackageManager(options);
  const missing = (source: string): void =>
    warn(
      `the Pi package ${source} is not installed, so the run goes without it; install it with: pi install ${source}`,
    );
  const found = await manager.resolve(async (source) => {
    missing(source);
    return "skip";
  });
  // Pi does not ask about a local folder that is gone, nor about any package when it is offline.
  for (const { source, installedPath } of manager.listConfiguredPackages()) if (!installedPath) missing(source);

  const wanted = (resource: ResolvedResource): boolean => resource.enabled && !isOurs(resource);
  return {
    extensions: found.extensions.filter(wanted).map(({ path, metadata }) => {
      const { name, piDurable } = manifest(metadata.packageRoot);
      const names = metadata.origin === "package" ? [name, metadata.source] : [];
      return { path, packageNames: names.filter((each) => typeof each === "string"), durable: Boolean(piDurable) };
    }),
    skills: found.skills
      .filter((skill) => skill.metadata.origin === "package" && wanted(skill))
      .map(({ path }) => path),
  };
}

/** Inside a run, our own extension would let the agent start further runs. */
function isOurs({ path, metadata }: ResolvedResource): boolean {
  if (manifest(metadata.packageRoot).name === OUR_REPOSITORY) return true;
  let folder = realpathSync(path);
  while (!existsSync(join(folder, "package.json")) && folder !== dirname(folder)) folder = dirname(folder);
  return manifest(folder).name === OUR_EXTENSION;
}

/** Pi takes a package whose manifest is missing or unreadable as one that declares nothing, and so do we. */
function manifest(folder: string | undefined): JsonObject {
  if (folder === undefined) return {};
  try {
    const parsed: unknown = JSON.parse(new TextDecoder().decode(readFileSync(join(folder, "package.json"))));
    return isObject(parsed) ? parsed : {};
  } catch {
    return {};
  }
}
