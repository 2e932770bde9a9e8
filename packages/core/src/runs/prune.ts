import { existsSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describeError } from "../base/errors.ts";
import { type RunPaths, type RunsOptions, runsDirOf, runsIn } from "../base/paths.ts";
import { readSummarized } from "../inspect/list.ts";
import { belongingsOf, Inspector, type RunWorktree } from "../workspace/belongings.ts";
import { snapshotRef } from "../workspace/worktree-plan.ts";
import { lockRun } from "./open.ts";

export interface PruneOptions extends RunsOptions {
  /** Without it, nothing changes, and the result says what would. */
  remove?: boolean;
}

export interface Pruning {
  /** `runId` is the run that a listing has, also for a child's worktree. `bytes` is 0 when only snapshots were left. */
  pruned: { runId: string; title: string; path: string; branch: string; bytes: number }[];
  /** What belongs to a finished run and stays, and the runs that cannot be read. */
  kept: { runId: string; reason: string }[];
}

/** Removes the worktrees and snapshots of finished runs and of their children. Branches and journals stay. */
export async function pruneRuns(options: PruneOptions = {}): Promise<Pruning> {
  const pruning: Pruning = { pruned: [], kept: [] };
  const inspector = new Inspector();
  for (const paths of runsIn(runsDirOf(options))) {
    await pruneRun(inspector, paths, options.remove ?? false, pruning).catch((error: unknown) => {
      pruning.kept.push({ runId: paths.runId, reason: describeError(error).message });
    });
  }
  await inspector.close();
  return pruning;
}

async function pruneRun(inspector: Inspector, paths: RunPaths, remove: boolean, pruning: Pruning): Promise<void> {
  const { runId } = paths;
  if (finishedWorktrees(paths).length === 0) return;
  const lock = remove ? lockRun(paths) : undefined;
  try {
    // A redo may have begun before we had the lock, so this reads the run again.
    for (const worktree of finishedWorktrees(paths)) {
      const { repository, path, branch, title } = worktree;
      const ref = snapshotRef(worktree.runId);
      if (!existsSync(path) && !(await inspector.has(repository, ref))) continue;
      const work = await inspector.unsavedWork(worktree);
      if (work) {
        pruning.kept.push({ runId, reason: `the worktree ${path} ${work}` });
        continue;
      }
      const bytes = existsSync(path) ? freedBy(path) : 0;
      if (remove) {
        await inspector.git.removeWorktree(worktree);
        await inspector.git.deleteSnapshots(repository, ref);
      }
      pruning.pruned.push({ runId, title, path, branch, bytes });
    }
  } finally {
    lock?.release();
  }
}

function finishedWorktrees(paths: RunPaths): (RunWorktree & { title: string })[] {
  return readSummarized(paths, (store, { state, title }) =>
    state === "finished" ? belongingsOf(paths, store).worktrees.map((worktree) => ({ ...worktree, title })) : [],
  );
}

/** A file with another hard link, as pnpm makes them, frees nothing. */
function freedBy(path: string): number {
  const stats = lstatSync(path);
  const own = stats.blocks * 512;
  if (!stats.isDirectory()) return stats.nlink === 1 ? own : 0;
  return readdirSync(path).reduce((sum, name) => sum + freedBy(join(path, name)), own);
}
