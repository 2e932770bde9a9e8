import { join, resolve } from "node:path";
import { readBranch } from "../base/branch.ts";
import { complaint, GitError } from "../base/errors.ts";
import { exists, isGone, isVacant, readText, remove, touch, unfinishedMarker } from "../base/files.ts";
import { branchRef, commonDir, findRecords, isSparse, linkedGitDir, type Worktree } from "../base/records.ts";
import type { Runner } from "../base/runner.ts";
import { checkWorktree } from "./check-worktree.ts";
import { clearLocks } from "./locks.ts";
import { deleteBranch, discardWorktree } from "./remove-worktree.ts";
import { resetTo } from "./restore.ts";

export async function addWorktree(run: Runner, worktree: Worktree): Promise<void> {
  const { repository, path, branch, start } = worktree;
  const ref = branchRef(worktree);
  const common = await commonDir(repository);
  const marker = unfinishedMarker(path);

  if (!(await exists(marker))) {
    const [record] = await findRecords(common, path);
    const halfMade = record && (await readText(join(record, "locked"))) === "initializing";
    if (!halfMade && (record || (await linkedGitDir(path)))) return checkWorktree(run, worktree);
    if (!record) await checkUnused(run, worktree);
    await touch(marker);
  } else {
    // A removal that was cut short leaves the marker too, beside a branch that may have commits.
    const [tip = start] = await run.resolve(repository, [ref]);
    if (tip !== start) throw branchInUse(worktree);
  }
  await clearLocks(worktree);
  await discardWorktree(common, path);

  // `worktree add -b` would follow branch.autoSetupMerge, and take the lock of the shared config to do so.
  const failure =
    (await tryStep(run, worktree, ["update-ref", "-m", "workflows: start", "--", ref, start])) ??
    (await tryCheckOut(run, worktree, [], branch));
  if (failure) {
    await discardWorktree(common, path);
    await deleteBranch(run, worktree);
  }
  await remove(marker);
  if (failure) throw failure;
}

/** Brings back a worktree that is gone, at its branch's tip, or at its start if the branch is gone too. */
export async function rebuildWorktree(run: Runner, worktree: Worktree): Promise<void> {
  const { repository, path, branch, start } = worktree;
  if (!(await isGone(path))) return checkWorktree(run, worktree);
  const common = await commonDir(repository);
  await touch(unfinishedMarker(path));
  await clearLocks(worktree);
  await discardWorktree(common, path);
  const found = await readBranch(run, worktree);
  // A record for a folder that is gone is this worktree's own, from before its run was moved.
  if (found?.checkedOutAt && (await exists(found.checkedOutAt))) {
    const problem = `cannot bring back the worktree ${path}, because ${found.checkedOutAt} has its branch ${branch}`;
    throw new GitError("branch-exists", `${problem} checked out; switch to another branch there, and try again`);
  }
  const recreate = ["update-ref", "-m", "workflows: start", "--", branchRef(worktree), start];
  const failure =
    (found ? undefined : await tryStep(run, worktree, recreate)) ??
    (await tryCheckOut(run, worktree, ["--force"], branch));
  if (failure) throw failure;
  await remove(unfinishedMarker(path));
}

export interface DetachedWorktree extends Omit<Worktree, "branch"> {
  commit: string;
}

export async function addDetached(run: Runner, worktree: DetachedWorktree): Promise<void> {
  const { path, commit, start } = worktree;
  const failure = await tryCheckOut(run, worktree, ["--detach"], commit);
  if (failure) throw failure;
  // Git writes nothing outside a sparse checkout, where the commit may have work.
  if (await isSparse(path)) await resetTo(run, path, { commit, start });
}

type Place = Pick<Worktree, "repository" | "path">;

function tryCheckOut(run: Runner, place: Place, flags: string[], revision: string): Promise<GitError | undefined> {
  return tryStep(run, place, ["worktree", "add", "--quiet", ...flags, "--", resolve(place.path), revision]);
}

async function tryStep(run: Runner, { repository, path }: Place, args: string[]): Promise<GitError | undefined> {
  // With core.ignoreStat, Git would take every file of the new worktree for unchanged from now on.
  const options = { config: { "core.ignoreStat": "false" }, timeoutMs: run.hookTimeoutMs };
  try {
    const outcome = await run.attempt(repository, args, options);
    if (outcome.code === 0) return undefined;
    const remedy = "fix that, or the repository's post-checkout hook if it is the cause, and try again";
    // Error worktree-failed: Git could not make the worktree.
    return new GitError("worktree-failed", `cannot create the worktree ${path}: ${complaint(outcome)}; ${remedy}`);
  } catch (cause) {
    if (!(cause instanceof GitError && cause.code === "git-timeout")) throw cause;
    const remedy = "fix the repository's post-checkout hook, or allow more time, and try again";
    return new GitError("git-timeout", `cannot create the worktree ${path}: ${cause.message}; ${remedy}`, { cause });
  }
}

/** A failed or repeated try discards the folder and the branch, so neither may hold anything beforehand. */
async function checkUnused(run: Runner, worktree: Worktree): Promise<void> {
  const { path } = worktree;
  if (!(await isVacant(path))) {
    throw new GitError("path-taken", `cannot create a worktree at ${path}, which is not empty; move it away`);
  }
  const found = await readBranch(run, worktree);
  if (found && (found.tip !== worktree.start || found.checkedOutAt)) throw branchInUse(worktree);
}

function branchInUse({ repository, branch }: Worktree): GitError {
  return new GitError("branch-exists", `the branch ${branch} is already in use in ${repository}; rename it`);
}
