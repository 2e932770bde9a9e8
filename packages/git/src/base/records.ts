// Git keeps a record of each linked worktree in `<common dir>/worktrees/<id>`, laid out as gitrepository-layout(5)
// says. We read records ourselves, because `git worktree` refuses half-written ones and can only prune all at once.
import { readdir } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { GitError } from "./errors.ts";
import { canonical, exists, ifPresent, readText } from "./files.ts";
import { readLink } from "./loan.ts";

export interface Worktree {
  /** The top level of the user's checkout. */
  repository: string;
  path: string;
  branch: string;
  /** The full id of the commit that the branch starts from. */
  start: string;
}

/** The real Git directory of the linked worktree at `folder`. */
export async function linkedGitDir(folder: string): Promise<string | undefined> {
  return (await readLink(folder))?.gitDir;
}

/** The Git directory of the checkout at `folder` itself, never that of a repository above it. */
export async function findGitDir(folder: string): Promise<string | undefined> {
  const gitDir = (await linkedGitDir(folder)) ?? (await canonical(join(folder, ".git")));
  return (await exists(join(gitDir, "HEAD"))) ? gitDir : undefined;
}

export async function requireGitDir(folder: string): Promise<string> {
  const gitDir = await findGitDir(folder);
  if (gitDir) return gitDir;
  throw new GitError("repository-missing", `there is no Git repository at ${folder}; if it was moved, move it back`);
}

/** The Git directory that all worktrees of the repository share. */
export async function commonDir(repository: string): Promise<string> {
  const gitDir = await requireGitDir(repository);
  return canonical(resolve(gitDir, (await readText(join(gitDir, "commondir"))) ?? "."));
}

export async function isSparse(folder: string): Promise<boolean> {
  return exists(join(await requireGitDir(folder), "info", "sparse-checkout"));
}

/** The folder that a record is for. */
export async function recordedPath(record: string): Promise<string | undefined> {
  const link = await readText(join(record, "gitdir"));
  return link ? dirname(resolve(record, link)) : undefined;
}

/** Git reuses ids, so only the path in a record says whose it is. */
export async function findRecords(common: string, path: string): Promise<string[]> {
  const wanted = await canonical(path);
  const records: string[] = [];
  for (const id of (await ifPresent(readdir(join(common, "worktrees")))) ?? []) {
    const record = join(common, "worktrees", id);
    if ((await recordedPath(record)) === wanted) records.push(record);
  }
  return records;
}

/** The full name of a ref, after checking it by the rules of git-check-ref-format(1): it also becomes a file name. */
export function checkedRef(prefix: string, name: string): string {
  if (/^$|^[-/.]|^HEAD$|^@$|[/.]$|\.\.|\/[/.]|@\{|\.lock(\/|$)|[\p{Cc} ~^:?*[\\]/u.test(name)) {
    // Error bad-name: A branch, repository or workflow name is invalid.
    throw new GitError(
      "bad-name",
      `Git does not allow the name ${JSON.stringify(name)}; use letters, digits and dashes`,
    );
  }
  return prefix + name;
}

export function branchRef({ branch }: Worktree): string {
  return checkedRef("refs/heads/", branch);
}
