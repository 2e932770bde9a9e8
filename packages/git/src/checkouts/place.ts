import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { BOOKKEEPING } from "../base/bookkeeping.ts";
import { GitError, shellCommand } from "../base/errors.ts";
import { exists, ifPresent } from "../base/files.ts";
import { FULL_ID } from "../base/head.ts";
import { requireGitDir } from "../base/records.ts";
import type { Runner, RunOptions } from "../base/runner.ts";
import { currentBranch } from "../repository/repository.ts";
import { copiedList } from "../worktrees/include.ts";

export interface CheckoutPlace {
  /** The top level. */
  path: string;
  /** The branch that the work is on. Without it, HEAD is detached. */
  branch?: string;
  /** The commit that the work started from. */
  start?: string;
}

export interface Place extends CheckoutPlace {
  run: Runner;
}

/** Runs Git without hooks, and without the settings that would change its result. */
export function quietly({ run, path }: Place, args: string[], options: RunOptions = {}): Promise<string> {
  return run.git(path, args, { ...options, config: { ...BOOKKEEPING, ...options.config } });
}

export async function listQuietly(place: Place, args: string[], options?: RunOptions): Promise<string[]> {
  return (await quietly(place, args, options)).split("\0").filter(Boolean);
}

type Kind = "commit" | "tree";
type Wanted = [revision: string, kind: Kind];
type Ids<T> = { [K in keyof T]: string };

/** The full ids of revisions. An id is the only form in which one goes onto a command line. */
export function idsOf<const T extends string[]>(place: Place, kind: Kind, revisions: T): Promise<Ids<T>> {
  const wanted = revisions.map((revision): Wanted => [revision, kind]);
  return idsOfEach(place, wanted) as Promise<Ids<T>>;
}

/** As `idsOf`, for commits and trees at once. */
export async function idsOfEach<const T extends Wanted[]>(place: Place, wanted: T): Promise<Ids<T>> {
  const revisions = wanted.map(([revision, kind]) => `${revision}^{${kind}}`);
  const ids = await place.run.resolve(place.path, revisions);
  const missing = wanted.find((_, index) => !ids[index]);
  if (missing === undefined) return ids as Ids<T>;
  throw unknownRevision(place, missing[1], missing[0]);
}

export async function commitAndTree(place: Place, revision: string): Promise<{ commit: string; tree: string }> {
  const [commit, tree] = await place.run.resolve(place.path, [`${revision}^{commit}`, `${revision}^{commit}^{tree}`]);
  if (commit && tree) return { commit, tree };
  throw unknownRevision(place, "commit", revision);
}

/** Gives `compare` the trees at both ends of a range. Full ids are looked up only to say which one is missing. */
export async function withTrees<T>(
  place: Place,
  { from, to }: { from: string; to: string },
  compare: (trees: [from: string, to: string]) => Promise<T>,
): Promise<T> {
  if (!FULL_ID.test(from) || !FULL_ID.test(to)) return compare(await idsOf(place, "tree", [from, to]));
  try {
    return await compare([`${from}^{tree}`, `${to}^{tree}`]);
  } catch (error) {
    await idsOf(place, "tree", [from, to]);
    throw error;
  }
}

function unknownRevision({ path }: Place, kind: Kind, revision: string): GitError {
  return new GitError("unknown-base", `there is no ${kind} ${JSON.stringify(revision)} in ${path}`);
}

/** The paths that were copied into the worktree and must never be committed, each ended by NUL. */
export async function copiedPaths({ path }: Place): Promise<string> {
  return (await ifPresent(readFile(copiedList(await requireGitDir(path)), "utf8"))) ?? "";
}

export async function isRebasing({ path }: Place): Promise<boolean> {
  const gitDir = await requireGitDir(path);
  return (await exists(join(gitDir, "rebase-merge"))) || exists(join(gitDir, "rebase-apply"));
}

/** With `mayDetach`, a detached HEAD passes, for a step that is about to discard it anyway. */
export async function requireBranch({ run, path, branch }: Place, { mayDetach = false } = {}): Promise<void> {
  const now = await currentBranch(run, path);
  if (now === branch || (mayDetach && now === undefined)) return;
  const back = shellCommand("git", "-C", path, "switch", branch ?? "--detach");
  const problem = `an agent switched the worktree from ${branch ?? "a detached HEAD"} to ${now ?? "a detached HEAD"}`;
  // Error branch-switched: The worktree was switched to another branch.
  throw new GitError("branch-switched", `${problem}. Bring over any commits that you want, after: ${back}`);
}
