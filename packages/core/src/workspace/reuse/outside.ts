// The packages that an install takes from elsewhere on this machine. No lockfile says what is in them.
import fs, { lstatSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import type { Outside } from "./cache.ts";
import { type Files, isManifest, keyOf } from "./keys.ts";

const ABSOLUTE =
  /["'](?:[\w+]*file:(?:\/\/)?)?(\/[^"'\n]+)["']|(?<=^|[\s=]|file:|file:\/\/)(\/[^\s/;&|)"'#[][^\s;&|)"'#[]*)/gm;
const HOME = /(?<=^|[\s=:"'])(?:~|\$HOME|\$\{HOME\})(?=\/)/gm;
const LOCKFILE = /\.lockb?$|-lock\.\w+$|\.sum$/;
const ARCHIVE = /\.(tgz|tar\.gz|whl|zip|gem|jar)$/;
const DECLARES_ONE =
  /^((package|composer)\.json|(pyproject|Cargo)\.toml|setup\.(py|cfg)|go\.mod|mix\.exs|.*\.gemspec)$/;
const NOT_ITS_OWN = /^(\.git|node_modules|target|\.?venv|__pycache__)$/;

/** Those that the command or a manifest names by an absolute path. */
export async function outsideOf(command: string, top: string, files: Files): Promise<Outside> {
  const manifests = [...files.keys()].filter((path) => isManifest(path) && !LOCKFILE.test(path));
  const texts = [command];
  for (const path of manifests) texts.push(await readFile(join(top, path), "utf8").catch(() => ""));
  const named = texts
    .flatMap((text) => [...text.replace(HOME, homedir).matchAll(ABSOLUTE)])
    .map(([, quoted, bare = ""]) => resolve(quoted ?? bare));
  const paths = [...new Set(named)].filter((path) => ![homedir(), tmpdir()].includes(path) && filesIn(path).length > 0);
  return { paths, stamp: stampOf(paths) };
}

export function stampOf(paths: string[]): string {
  return keyOf(
    paths.flatMap(filesIn).map((file) => {
      const stats = lstatSync(file, { throwIfNoEntry: false });
      return stats?.isFile() ? [file, stats.size, stats.mtimeMs] : file;
    }),
  );
}

function filesIn(cwd: string): string[] {
  if (ARCHIVE.test(cwd)) return [cwd];
  const exclude = (path: string): boolean => NOT_ITS_OWN.test(basename(path));
  try {
    const names = readdirSync(cwd);
    const isPackage = names.some((name) => DECLARES_ONE.test(name));
    const files = isPackage ? fs.globSync("**", { cwd, exclude }) : names.filter((name) => ARCHIVE.test(name));
    return files.sort().map((path) => join(cwd, path));
  } catch {
    return []; // It only looks like a folder.
  }
}
