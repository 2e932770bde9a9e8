import { appendFile, cp, mkdir, rename, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { exists, readText, remove } from "./files.ts";
import { commonDir, requireGitDir, type Worktree } from "./records.ts";
import type { Runner } from "./runner.ts";

/** Copies the ignored files that `.worktreeinclude` names from the checkout. A file that is there already stays. */
export async function copyIncluded(run: Runner, worktree: Worktree): Promise<{ copied: string[]; warnings: string[] }> {
  const { repository, path } = worktree;
  const list = resolve(repository, ".worktreeinclude");
  if (!(await exists(list))) return { copied: [], warnings: [] };
  const named = await run.list(repository, ["ls-files", "-z", "--others", "--ignored", `--exclude-from=${list}`]);
  if (named.length === 0) return { copied: [], warnings: [] };

  const ignored = await findIgnored(run, repository, [...new Set(named.flatMap(lineage))]);
  const tracked = new Set(await run.list(path, ["ls-files", "-z"]));
  const occupied = new Set([...tracked].flatMap(lineage));
  const warnings: string[] = [];
  const skip = (file: string, reason: string): false => {
    warnings.push(`.worktreeinclude: did not copy ${JSON.stringify(file)}, because ${reason}`);
    return false;
  };

  const wanted = named.filter((file) => {
    if (file.endsWith("/")) return skip(file, "it is a Git repository");
    if (!ignored.has(file)) return skip(file, "Git does not ignore it; add it to .gitignore");
    const clashes = occupied.has(file) || lineage(file).some((part) => tracked.has(part));
    return !clashes || skip(file, "the base commit tracks that path");
  });
  // One rule for a whole ignored folder keeps the rules few, since Git tries each of them on every file.
  const roots = wanted.map((file) => lineage(file).find((part) => ignored.has(part) && !occupied.has(part)) ?? file);
  await exclude(repository, new Set(roots));
  const safe = await findIgnored(run, path, wanted);
  const copied = wanted.filter(
    (file) => safe.has(file) || skip(file, "a .gitignore of the base commit would let it be committed"),
  );

  await writeFile(copiedList(await requireGitDir(path)), copied.map((file) => `${file}\0`).join(""));
  // Each file arrives whole, from outside the worktree, so a kill leaves nothing to mistake for a copy or to commit.
  const staging = copyInProgress(path);
  await remove(staging);
  for (const file of copied) {
    const target = join(path, file);
    if (await exists(target)) continue;
    await mkdir(dirname(target), { recursive: true });
    await cp(join(repository, file), staging, { verbatimSymlinks: true });
    await rename(staging, target);
  }
  return { copied, warnings };
}

/** Ignore rules do not stop `git add --force`, so whoever commits unstages these paths. Each ends in NUL. */
export function copiedList(gitDir: string): string {
  return join(gitDir, "copied-files");
}

export function copyInProgress(worktreePath: string): string {
  return `${resolve(worktreePath)}.copying`;
}

/** `a/b/c` gives `a`, `a/b` and `a/b/c`. */
function lineage(file: string): string[] {
  const parts = file.split("/").filter(Boolean);
  return parts.map((_, index) => parts.slice(0, index + 1).join("/"));
}

async function findIgnored(run: Runner, cwd: string, paths: string[]): Promise<Set<string>> {
  // The `./` keeps a name that starts with a colon from being read as pathspec magic.
  const input = paths.map((path) => `./${path}\0`).join("");
  const found = await run.list(cwd, ["check-ignore", "--no-index", "-z", "--stdin"], { input, allow: [1] });
  return new Set(found.map((path) => path.slice(2)));
}

/**
 * The worktree's .gitignore may be older than the checkout's, and an agent may rewrite it. Git has no exclude file for
 * one worktree, so the rules go in the shared one. They name only paths that the checkout ignores already.
 */
async function exclude(repository: string, paths: Set<string>): Promise<void> {
  const file = join(await commonDir(repository), "info", "exclude");
  const present = new Set((await readText(file))?.split(/\r?\n/));
  const rules = [...paths]
    .map((path) => `/${path.replace(/[\\*?[ ]/g, "\\$&").replace(/[\r\n]/g, "?")}`)
    .filter((rule) => !present.has(rule));
  if (rules.length === 0) return;
  await mkdir(dirname(file), { recursive: true });
  await appendFile(file, `\n# Copied into worktrees by .worktreeinclude\n${rules.join("\n")}\n`);
}
