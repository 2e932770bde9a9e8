import { join, resolve } from "node:path";
import { checkWorktree } from "./check-worktree.ts";
import { complaint, GitError } from "./errors.ts";
import { exists, isVacant, readText, remove, touch, unfinishedMarker } from "./files.ts";
import { clearLocks } from "./locks.ts";
import { branchRef, commonDir, findRecords, linkedGitDir, readBranch, type Worktree } from "./records.ts";
import { deleteBranch, discardWorktree } from "./remove-worktree.ts";
import type { Runner } from "./runner.ts";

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
  let outcome = await run.attempt(repository, ["update-ref", "-m", "workflows: start", "--", ref, start]);
  if (outcome.code === 0) {
    // With core.ignoreStat, Git would take every file of the new worktree for unchanged from now on.
    const config = { "core.ignoreStat": "false" };
    outcome = await run.attempt(repository, ["worktree", "add", "--quiet", "--", resolve(path), branch], { config });
  }
  if (outcome.code !== 0) {
    await discardWorktree(common, path);
    await deleteBranch(run, worktree);
  }
  await remove(marker);
  if (outcome.code !== 0) {
    const remedy = "fix that, or the repository's post-checkout hook if it is the cause, and try again";
    throw new GitError("worktree-failed", `cannot create the worktree ${path}: ${complaint(outcome)}; ${remedy}`);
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
