import { rename } from "node:fs/promises";
import { join } from "node:path";
import { readBranch } from "../base/branch.ts";
import { GitError } from "../base/errors.ts";
import { canonical, exists, isGone, remove, sideFolder, touch, unfinishedMarker } from "../base/files.ts";
import { branchRef, commonDir, findGitDir, findRecords, linkedGitDir, type Worktree } from "../base/records.ts";
import type { Runner } from "../base/runner.ts";
import { sha256 } from "../base/text.ts";
import { copyInProgress } from "./include.ts";

export interface RemoveOptions {
  deleteBranch?: boolean;
  /** Also removes a folder that Git no longer knows as this worktree. */
  force?: boolean;
}

export async function removeWorktree(run: Runner, worktree: Worktree, options: RemoveOptions = {}): Promise<void> {
  const { repository, path } = worktree;
  const common = (await findGitDir(repository)) && (await commonDir(repository));
  if (!options.force && !(await isGone(path)) && !(await isOurs(worktree, common))) {
    throw new GitError(
      "path-taken",
      `${path} is no linked worktree of ${repository}; remove it by hand if you mean to`,
    );
  }
  await removeFolder(path, repository);
  if (common && options.deleteBranch) await deleteBranch(run, worktree);
}

/** Removes a clone, or a worktree of `repository` with its record, whatever it holds. */
export async function removeFolder(path: string, repository?: string): Promise<void> {
  const marker = unfinishedMarker(path);
  // Once `.git` is gone, nothing else may show a repeated call that the rest is ours, and holds no work.
  if (await exists(path)) await touch(marker);
  if (repository && (await findGitDir(repository))) await discardWorktree(await commonDir(repository), path);
  else await remove(path);
  for (const beside of [copyInProgress(path), sideFolder(path)]) await remove(beside);
  await remove(marker);
}

async function isOurs({ repository, path }: Worktree, common: string | undefined): Promise<boolean> {
  if ((await canonical(path)) === (await canonical(repository))) return false;
  if (common && (await findRecords(common, path)).length > 0) return true;
  const link = await linkedGitDir(path);
  if (!link) return false;
  return !(await exists(link)) || (common !== undefined && link.startsWith(join(common, "worktrees/")));
}

/** Removes the folder and its records, in whatever state they are. */
export async function discardWorktree(common: string, path: string): Promise<void> {
  await remove(path);
  // A record leaves in one step, so that neither another Git nor a later try meets half of it.
  const id = sha256(await canonical(path));
  const trash = join(common, `workflows-removed-${id.slice(0, 16)}`);
  await remove(trash);
  for (const record of await findRecords(common, path)) {
    await rename(record, trash);
    await remove(trash);
  }
}

/** A branch that the user has checked out since is theirs, and stays. */
export async function deleteBranch(run: Runner, worktree: Worktree): Promise<void> {
  const found = await readBranch(run, worktree);
  if (found && !found.checkedOutAt) await deleteRef(run, worktree.repository, branchRef(worktree));
}

export async function deleteRef(run: Runner, repository: string, ref: string): Promise<void> {
  // Every deletion locks packed-refs, and Git's default wait of a second is short for many runs that end together.
  await run.git(repository, ["update-ref", "--no-deref", "-d", ref], { config: { "core.packedRefsTimeout": "10000" } });
}
