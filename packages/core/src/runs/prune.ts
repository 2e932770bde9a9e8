import { existsSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { createGit, type Git } from "@workflows/git";
import { describeError, WorkflowError } from "../base/errors.ts";
import { type RunPaths, type RunsOptions, runsDirOf, runsIn } from "../base/paths.ts";
import { readSummarized } from "../inspect/list.ts";
import { findWholeRun } from "../journal/find.ts";
import { type Belongings, belongingsOf, hasRef, unsavedWork } from "../workspace/belongings.ts";
import { leftCheckouts, removeCheckout } from "../workspace/fresh-checkout.ts";
import { Cache } from "../workspace/reuse/cache.ts";
import { withStoredGit } from "../workspace/stored-git.ts";
import { snapshotRef } from "../workspace/worktree-plan.ts";
import { lockRun } from "./open.ts";

export interface PruneOptions extends RunsOptions {
  /** Without it, nothing changes, and the result says what would. */
  remove?: boolean;
  /** Only these runs, each given as for `resumeRun`. Nothing changes unless all of them have finished. */
  runs?: readonly string[];
}

export interface Pruning {
  /** `runId` is the run that a listing has, also for a child's worktree. `bytes` is 0 when only snapshots were left. */
  pruned: { runId: string; title: string; path: string; branch: string; bytes: number }[];
  /** What belongs to a finished run and stays, and the runs that cannot be read. */
  kept: { runId: string; reason: string }[];
  /** The installs and the passed checks that runs reuse. Only without `runs`. */
  cache?: { installs: number; passes: number; bytes: number };
}

/** Removes the worktrees and snapshots of finished runs and of their children. Branches and journals stay. */
export async function pruneRuns(options: PruneOptions = {}): Promise<Pruning> {
  const pruning: Pruning = { pruned: [], kept: [] };
  const git = createGit();
  for (const paths of options.runs ? namedRuns(options.runs, options) : runsIn(runsDirOf(options))) {
    await pruneRun(git, paths, options.remove ?? false, pruning).catch((error: unknown) => {
      pruning.kept.push({ runId: paths.runId, reason: describeError(error).message });
    });
  }
  const cache = new Cache(runsDirOf(options));
  const summary = options.runs ? undefined : cache.summary();
  if (summary && summary.installs + summary.passes > 0) pruning.cache = summary;
  if (summary && options.remove) await cache.clear();
  return pruning;
}

function namedRuns(ids: readonly string[], options: RunsOptions): Iterable<RunPaths> {
  const runs = new Map(ids.map((id) => findWholeRun(id, options)).map((paths) => [paths.runId, paths]));
  for (const [runId, paths] of runs) {
    const state = readSummarized(paths, (_store, summary) => summary.state);
    if (state === "finished") continue;
    const remedy = `let it finish, or give it up with: workflows delete ${runId}`;
    // Error run-unfinished: The run has not finished yet.
    throw new WorkflowError("run-unfinished", `run ${runId} is ${state}, and still needs its worktree; ${remedy}`);
  }
  return runs.values();
}

async function pruneRun(git: Git, paths: RunPaths, remove: boolean, pruning: Pruning): Promise<void> {
  const { runId } = paths;
  const seen = finishedRun(paths);
  if (!seen || (seen.worktrees.length === 0 && checkoutsOf(seen).length === 0)) return;
  const lock = remove ? lockRun(paths) : undefined;
  try {
    // A redo may have begun before we had the lock, so this reads the run again.
    const run = finishedRun(paths);
    if (!run) return;
    if (remove) for (const folder of checkoutsOf(run)) await removeCheckout(git, folder);
    for (const worktree of run.worktrees) {
      const { repository, path, branch } = worktree;
      const ref = snapshotRef(worktree.runId);
      if (!existsSync(path) && !(await hasRef(git, repository, ref))) continue;
      const work = await withStoredGit(paths, (guarded) => unsavedWork(guarded, worktree));
      if (work) {
        pruning.kept.push({ runId, reason: `the worktree ${path} ${work}` });
        continue;
      }
      const bytes = existsSync(path) ? freedBy(path) : 0;
      if (remove) {
        await git.removeWorktree(worktree);
        await git.deleteSnapshots(repository, ref);
      }
      pruning.pruned.push({ runId, title: run.title, path, branch, bytes });
    }
    if (remove) await git.removeFolder(paths.confinement);
  } finally {
    lock?.release();
  }
}

function finishedRun(paths: RunPaths): (Belongings & { title: string }) | undefined {
  return readSummarized(paths, (store, { state, title }) =>
    state === "finished" ? { ...belongingsOf(paths, store), title } : undefined,
  );
}

function checkoutsOf({ dirs }: Belongings): string[] {
  return dirs.flatMap(({ dir }) => leftCheckouts(dir));
}

/** A file with another hard link, as pnpm makes them, frees nothing. */
function freedBy(path: string): number {
  const stats = lstatSync(path);
  const own = stats.blocks * 512;
  if (!stats.isDirectory()) return stats.nlink === 1 ? own : 0;
  return readdirSync(path).reduce((sum, name) => sum + freedBy(join(path, name)), own);
}
