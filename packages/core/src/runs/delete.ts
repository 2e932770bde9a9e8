import { existsSync, rmSync } from "node:fs";
import type { Lock } from "@workflows/store";
import { errorCode, WorkflowError } from "../base/errors.ts";
import { findRun, type RunPaths, type RunsOptions } from "../base/paths.ts";
import { readRun } from "../journal/open.ts";
import { readEnding } from "../journal/saved-run.ts";
import { endProcesses } from "../shell/processes.ts";
import { type Belongings, belongingsOf, Inspector, type RunWorktree } from "../workspace/belongings.ts";
import { snapshotRef } from "../workspace/worktree-plan.ts";
import { lockRun } from "./open.ts";

export interface DeleteOptions extends RunsOptions {
  /** Also deletes a waiting run, uncommitted work, and commits that only the run's clone has. Never a live run. */
  force?: boolean;
}

export interface DeletedRun {
  runId: string;
  /** The branches that stay, because they have commits that are not merged or are checked out elsewhere. */
  keptBranches: { repository: string; branch: string; merged: boolean }[];
  /** The store could not be read, so the folders of any child runs were not found. */
  damaged: boolean;
}

/** Removes a run, its child runs, and their worktrees, snapshots and merged branches. A refusal removes nothing. */
export async function deleteRun(id: string, options: DeleteOptions = {}): Promise<DeletedRun> {
  const paths = findRun(id, options);
  const { runId } = paths;
  const { force = false } = options;
  const lock = lockStopped(paths);
  const inspector = new Inspector();
  try {
    await endProcesses(runId);
    const saved = readBelongings(paths, force);
    const belongings = saved ?? (await inspector.belongingsOnDisk(paths));
    if (!force) await refuseLoss(inspector, runId, belongings);

    const keptBranches: DeletedRun["keptBranches"] = [];
    const clones = new Set(belongings.dirs.map(({ clone }) => clone));
    for (const worktree of belongings.worktrees.filter(({ repository }) => !clones.has(repository))) {
      keptBranches.push(...(await removeFromRepository(inspector, worktree)));
    }
    // The store goes last, so that a delete that was killed can be repeated.
    for (const { worktree, clone, dir } of belongings.dirs) {
      for (const path of [worktree, clone, dir]) rmSync(path, { recursive: true, force: true });
    }
    return { runId, keptBranches, damaged: !saved };
  } finally {
    await inspector.close();
    lock.release();
  }
}

function lockStopped(paths: RunPaths): Lock {
  try {
    return lockRun(paths);
  } catch (error) {
    if (errorCode(error) === "run-running") throw stopFirst("run-running", paths.runId, "is running");
    if (errorCode(error) !== "store-damaged") throw error;
    rmSync(paths.lock);
    return lockRun(paths);
  }
}

/** `undefined` when the store cannot be read. */
function readBelongings(paths: RunPaths, force: boolean): Belongings | undefined {
  try {
    return readRun(paths, (store) => {
      const waiting = readEnding(store)?.status === "waiting";
      if (waiting && !force) throw stopFirst("run-waiting", paths.runId, "waits for an answer");
      return belongingsOf(paths, store);
    });
  } catch (error) {
    const code = errorCode(error);
    if (code === "store-damaged" || error instanceof SyntaxError || (code === "store-newer" && force)) return undefined;
    if (code !== "store-newer") throw error;
    throw refusal(code, paths.runId, `run ${paths.runId} was saved by a later version; delete it with that version`);
  }
}

async function refuseLoss(inspector: Inspector, runId: string, { dirs, worktrees }: Belongings): Promise<void> {
  for (const worktree of worktrees) {
    const work = await inspector.unsavedWork(worktree);
    if (work) throw refusal("unsaved-work", runId, `the worktree ${worktree.path} ${work}; save what you want first`);
  }
  for (const { clone } of dirs.filter(({ clone }) => existsSync(clone))) {
    const branch = await inspector.unpushedBranch(clone).catch(() => "its branches, which Git cannot read");
    if (branch) throw refusal("only-copy", runId, `the clone ${clone} has the only copy of ${branch}; push it first`);
  }
}

async function removeFromRepository(inspector: Inspector, worktree: RunWorktree): Promise<DeletedRun["keptBranches"]> {
  const { git } = inspector;
  const { repository, branch, runId } = worktree;
  const hasBranch = (): Promise<boolean> => inspector.has(repository, `refs/heads/${branch}`);
  const merged = (await hasBranch()) && (await git.isMerged(worktree));
  // The folder is inside the run directory, so it is ours even when Git no longer knows it.
  rmSync(worktree.path, { recursive: true, force: true });
  await git.removeWorktree(worktree, { deleteBranch: merged });
  await git.deleteSnapshots(repository, snapshotRef(runId));
  return (await hasBranch()) ? [{ repository, branch, merged }] : [];
}

function stopFirst(code: string, runId: string, state: string): WorkflowError {
  return new WorkflowError(code, `run ${runId} ${state}; stop it first with: workflows stop ${runId}`);
}

function refusal(code: string, runId: string, problem: string): WorkflowError {
  return new WorkflowError(code, `${problem}\nor delete it all the same with: workflows delete ${runId} --force`);
}
