import { createHash } from "node:crypto";
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { GitError } from "./errors.ts";
import { canonical, exists, isVacant, remove, touch, unfinishedMarker } from "./files.ts";
import { copyInProgress } from "./include.ts";
import { branchRef, commonDir, findGitDir, findRecords, linkedGitDir, readBranch, type Worktree } from "./records.ts";
import type { Runner } from "./runner.ts";

export async function removeWorktree(run: Runner, worktree: Worktree, withBranch: boolean): Promise<void> {
  const { repository, path } = worktree;
  const common = (await findGitDir(repository)) && (await commonDir(repository));
  const marker = unfinishedMarker(path);
  if (!(await isVacant(path)) && !(await exists(marker))) {
    if (!(await isOurs(worktree, common))) {
      throw new GitError(
        "path-taken",
        `${path} is no linked worktree of ${repository}; remove it by hand if you mean to`,
      );
    }
    // Once the `.git` file is gone, nothing else may show a repeated call that the rest is ours.
    await touch(marker);
  }
  if (common) await discardWorktree(common, path);
  else await remove(path);
  await remove(copyInProgress(path));
  await remove(marker);
  if (common && withBranch) await deleteBranch(run, worktree);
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
  const id = createHash("sha256").update(await canonical(path));
  const trash = join(common, `workflows-removed-${id.digest("hex").slice(0, 16)}`);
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
