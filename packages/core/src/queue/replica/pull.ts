import { resolve } from "node:path";
import { createGit, Transfer } from "@workflows/git";
import { WorkflowError } from "../../base/errors.ts";
import { snapshotRef } from "../../workspace/worktree-plan.ts";
import { type RunVersion, readDisk, type SavedRepository, type SavedWorktree } from "./checkpoints.ts";
import type { Query } from "./query.ts";
import { unpack } from "./repositories.ts";

export interface PulledBranch {
  branch: string;
  start: string;
  head: string;
  /** A ref with the files as the run left them, if those differ from `head`. */
  uncommitted?: string;
}

/** Brings a run's branch, as of its latest checkpoint, into the repository at `cwd`. No checkout changes. */
export async function pullBranch(query: Query, row: RunVersion, cwd: string): Promise<PulledBranch> {
  const { id: runId } = row;
  const git = createGit();
  const transfer = new Transfer();
  const root = await git.findRoot(resolve(cwd));
  if (!root)
    throw new WorkflowError("no-repository", `${resolve(cwd)} is not in a Git repository; run this in a clone`);

  const versions: SavedRepository[] = [];
  let worktree: SavedWorktree | undefined;
  for await (const changes of readDisk(query, runId, row.checkpoint)) {
    worktree = changes.worktrees[`${runId}/worktree`] ?? worktree;
    const { pack, lfs, ...saved } = changes.repositories[`${runId}/repository`] ?? {};
    if (!("bases" in saved)) continue;
    if (versions.length === 0) await transfer.fetch(root, saved.url as string, saved.bases);
    await unpack(transfer, root, { pack, lfs });
    versions.push(saved);
  }
  const ref = `refs/heads/${worktree?.branch}`;
  const head = versions.at(-1)?.refs[ref];
  if (!worktree || !head) {
    throw new WorkflowError(
      "nothing-to-pull",
      `run ${runId} has no branch yet; wait for it with: workflows wait ${runId}`,
    );
  }

  const { branch, start, snapshot } = worktree;
  const local = (await transfer.refs(root))[ref];
  // A squash or a redo rewrites the branch. That may replace what an earlier pull brought, and nothing else.
  const pulledBefore = versions.some(({ refs }) => refs[ref] === local);
  if (local !== head && !(await transfer.moveBranch(root, branch, head, pulledBefore))) {
    const remedy = "switch away from it, rename it if you want to keep it, and pull again";
    throw new WorkflowError("branch-exists", `your ${branch} is checked out or has commits of its own; ${remedy}`);
  }
  const pulled = { branch, start, head };
  if (snapshot.tree === (await transfer.treeOf(root, head))) return pulled;
  await transfer.setRefs(root, { [snapshotRef(runId)]: snapshot.commit });
  return { ...pulled, uncommitted: snapshotRef(runId) };
}
