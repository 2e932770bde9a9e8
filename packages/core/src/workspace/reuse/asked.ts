// An install that asks whether a file exists leaves no trace when it does not. But it has the name from somewhere: its
// command, a script that it has read, or a manifest.
import { readFile, stat } from "node:fs/promises";
import { basename, dirname, join, matchesGlob } from "node:path";

export interface Asked {
  /** The words of the install's own code. */
  words: string[];
  /** What that code uses as the name of a folder. */
  folders: string[];
  /** The paths that its manifests spell out. */
  paths: string[];
  /** What that code takes from Git, which it can do without a look at the checkout. */
  fromGit?: "names" | "files";
}

const LARGEST = 1024 * 1024;
const NO_CODE = /\.(md|rst|txt|lock|sum)$|(-lock|shrinkwrap)\.\w+$|(^|\/)(LICEN[CS]E|\.git\w*)[^/]*$/i;
const MANIFEST = /\.(json|toml|cfg|ya?ml)$/;
const FOLDER = /(?<![\p{L}\p{N}_.-])[\p{L}\p{N}_.-]+(?=\/)|(?<=["'`=]|\bcd )[\p{L}\p{N}_.-]+(?=["'`;\s]|$)/gu;
/** What npm, pnpm and Yarn run of a package's scripts during an install. */
const LIFECYCLE = /^(pnpm:dev)?(pre|post)?(install|prepare|prepublish)$/i;
const RUNS_SCRIPTS = /\b(?:npm|pnpm|yarn|bun|npm-run-all|run-[sp])\s+([^;&|]*[^;&|\s])/g;
const FROM_GIT = {
  files: /\bgit\b[^;&|]{0,80}?\b(show|archive|grep|cat-file)(?![\w-])/,
  names: /\bgit\b[^;&|]{0,80}?\bls-(files|tree)\b/,
};

/** Call it once the reads are known, since it reads too. */
export async function askedBy(command: string, top: string, read: string[]): Promise<Asked> {
  const [code, paths] = [[command], new Set<string>()];
  for (const path of read.filter((one) => !one.endsWith("/") && !NO_CODE.test(one))) {
    const file = join(top, path);
    const stats = await stat(file).catch(() => undefined);
    if (!stats?.isFile() || stats.size > LARGEST) continue;
    const text = await readFile(file, "utf8");
    // Nearly every gem lists its files with Git, which matters only to whoever packs it.
    if (!MANIFEST.test(path)) code.push(path.endsWith(".gemspec") ? text.replaceAll("ls-files", "") : text);
    else for (const [, value = ""] of text.matchAll(/["']?([^\s"',=:[\]]+)/g)) paths.add(join(dirname(path), value));
    if (basename(path) === "package.json") code.push(...installScriptsIn(text));
  }
  const folders = code.flatMap((text) => text.match(FOLDER) ?? []);
  const fromGit = (["files", "names"] as const).find((what) => code.some((text) => FROM_GIT[what].test(text)));
  return { words: [...new Set(code.flatMap(wordsIn))], folders: [...new Set(folders)], paths: [...paths], fromGit };
}

/** With the scripts that those name. */
function installScriptsIn(manifest: string): string[] {
  const scripts = new Map(
    Array.from(manifest.matchAll(/"([^"\n]+)"\s*:\s*"((?:[^"\\]|\\.)*)"/g), ([, name = "", text = ""]) => [name, text]),
  );
  const run = new Set([...scripts.keys()].filter((name) => LIFECYCLE.test(name)));
  for (const name of run)
    for (const [, words = ""] of scripts.get(name)?.matchAll(RUNS_SCRIPTS) ?? []) {
      const globs = words.replace(/["'\\]/g, "").split(/\s+/);
      for (const other of scripts.keys())
        if (globs.some((glob) => matchesGlob(other, `{,pre,post}${glob}`))) run.add(other);
    }
  return [...run].map((name) => scripts.get(name) as string);
}

function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Whether the install may have looked for a path: it names the folder, or has every word of the name. */
export function mayAsk(asked: Asked): (path: string) => boolean {
  const [words, folders, paths] = [new Set(asked.words), new Set(asked.folders), new Set(asked.paths)];
  return (path) =>
    paths.has(path) ||
    (path.includes("/") && folders.has(basename(dirname(path)))) ||
    wordsIn(basename(path)).every((word) => words.has(word));
}
