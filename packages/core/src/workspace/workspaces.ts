import { existsSync } from "node:fs";
import type { Git, Snapshot, Worktree } from "@workflows/git";
import { errorCode, WorkflowError } from "../base/errors.ts";
import { makeRunDir, runPaths } from "../base/paths.ts";
import type { EnterWorkspace, Workspace, WorkspaceRequest } from "../engine/workspace.ts";
import { readWorktreePlan } from "../journal/saved-run.ts";
import { lastSnapshot, SnapshottedWorktree } from "./snapshots.ts";
import { planWorktree, worktreeOf } from "./worktree-plan.ts";

/** Run directories and worktrees on the disk. */
export function diskWorkspaces(runsDir: string, gitWith: (signal: AbortSignal) => Git): EnterWorkspace {
  return async (request): Promise<Workspace> => {
    const { journal, call, runId, workflow, outer, wanted, signal } = request;
    const git = gitWith(signal);
    const paths = runPaths(runsDir, runId);
    makeRunDir(paths);

    let plan = readWorktreePlan(journal.store, call);
    if (!plan && wanted) {
      plan = await planWorktree(git, paths, { workflow, cwd: outer.cwd, ...wanted });
      journal.add({ type: "worktree", call, data: plan });
    }
    if (!plan) {
      if (existsSync(outer.cwd)) return outer;
      throw new WorkflowError(
        "directory-missing",
        `the run's directory ${outer.cwd} is gone; put it back, then resume`,
      );
    }

    const worktree = worktreeOf(paths, plan);
    await openWorktree(git, worktree, request);
    return new SnapshottedWorktree(git, worktree, request);
  };
}

async function openWorktree(git: Git, worktree: Worktree, request: WorkspaceRequest): Promise<void> {
  const { journal, call, warn } = request;
  const state = journal.store.last({ types: ["worktree-ready", "worktree-lost"], call })?.type;
  if (state) {
    await git.checkWorktree(worktree).catch((error: unknown) => {
      if (errorCode(error) === "worktree-missing") journal.add({ type: "worktree-lost", call });
      throw error;
    });
    await git.clearLocks(worktree);
  } else {
    await git.addWorktree(worktree);
  }
  if (state === "worktree-ready") return;

  if (state === "worktree-lost") await restoreLostWork(git, worktree, lastSnapshot(journal, call));
  for (const warning of (await git.prepareWorktree(worktree)).warnings) warn(warning);
  journal.add({ type: "worktree-ready", call });
}

/** A worktree that was added again has only its commits, but the saved calls also rest on the files that they wrote. */
async function restoreLostWork(git: Git, worktree: Worktree, snapshot: Snapshot | undefined): Promise<void> {
  if (!snapshot || (await git.hasUncommittedWork(worktree.path))) return;
  const head = await git.resolveBase(worktree.path, "HEAD");
  if (head === snapshot.head || head === worktree.start) await git.restore(worktree, snapshot);
}
