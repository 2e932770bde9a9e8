// An install that asks whether a file exists leaves no trace when it does not. But it has the name from somewhere: its
// command, a script that it has read, or a manifest.
import { readFile, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";

export interface Asked {
  /** The words of the install's own code. */
  words: string[];
  /** The paths that its manifests spell out. */
  paths: string[];
}

const LARGEST = 1024 * 1024;
const NO_CODE = /\.(md|rst|txt|lock|sum)$|(-lock|shrinkwrap)\.\w+$|(^|\/)(LICEN[CS]E|\.git\w*)[^/]*$/i;
const MANIFEST = /\.(json|toml|cfg|ya?ml)$/;
/** What npm, pnpm and Yarn run of a package's scripts during an install. */
const LIFECYCLE = /^(pnpm:dev)?(pre|post)?(install|prepare|prepublish)$/i;

/** Call it once the reads are known, since it reads too. */
export async function askedBy(command: string, top: string, read: string[]): Promise<Asked> {
  const [code, paths] = [[command], new Set<string>()];
  for (const path of read.filter((one) => !one.endsWith("/") && !NO_CODE.test(one))) {
    const file = join(top, path);
    const stats = await stat(file).catch(() => undefined);
    if (!stats?.isFile() || stats.size > LARGEST) continue;
    const text = await readFile(file, "utf8");
    if (!MANIFEST.test(path)) code.push(text);
    else for (const [, value = ""] of text.matchAll(/["']?([^\s"',=:[\]]+)/g)) paths.add(join(dirname(path), value));
    if (basename(path) === "package.json") code.push(...installScriptsIn(text));
  }
  return { words: [...new Set(code.flatMap(wordsIn))], paths: [...paths] };
}

/** With the scripts that those name. */
function installScriptsIn(manifest: string): string[] {
  const scripts = new Map(
    Array.from(manifest.matchAll(/"([^"\n]+)"\s*:\s*"((?:[^"\\]|\\.)*)"/g), ([, name = "", text = ""]) => [name, text]),
  );
  const run = new Set([...scripts.keys()].filter((name) => LIFECYCLE.test(name)));
  for (const name of run)
    for (const word of scripts.get(name)?.split(/\s+/) ?? []) if (scripts.has(word)) run.add(word);
  return [...run].map((name) => scripts.get(name) as string);
}

function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Whether the install may have looked for a path: it has every word of the name, or of its folder's name. */
export function mayAsk({ words, paths }: Asked): (path: string) => boolean {
  const [known, named] = [new Set(words), new Set(paths)];
  const has = (name: string): boolean => name !== "." && wordsIn(name).every((word) => known.has(word));
  return (path) => named.has(path) || has(basename(path)) || has(basename(dirname(path)));
}
