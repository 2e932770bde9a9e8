import type { Git } from "@workflows/git";
import type { Store } from "@workflows/store";
import { errorCode, WorkflowError } from "../base/errors.ts";
import { type RunPaths, runPaths } from "../base/paths.ts";
import { hasRole } from "../journal/call-kinds.ts";
import type { Restore, WorktreePlan } from "../journal/entries.ts";
import { History } from "../journal/history.ts";
import { lastEntry, readEntries, saveEntries } from "../journal/read.ts";
import { readWorktreePlan } from "../journal/saved-run.ts";
import { saveHandEdits } from "../workspace/hand-edits.ts";
import { keepUnknownWork, relink } from "../workspace/lost-worktree.ts";
import { type Site, worktreeOwners } from "../workspace/site.ts";
import { snapshotRef, worktreeOf } from "../workspace/worktree-plan.ts";

/** The worktrees that were in use just before the entry `seq`, as they were then. */
export function restoresAt(history: History, { runId }: RunPaths, seq: number): Restore[] {
  const then = new History(history.store, seq);
  const children = [...then.calls.values()].filter((call) => hasRole(call, "child") && call.state !== "succeeded");
  const unchangedUntil = nextUse(history, seq);
  return [{ id: 0, runId }, ...children].flatMap((run) => {
    // A worktree that had no snapshot yet goes back to its first, which was taken before its script began.
    const snapshots = history.read("snapshot", { call: run.id });
    const entry = snapshots.findLast((one) => one.seq < unchangedUntil(run.id)) ?? snapshots[0];
    if (!entry) return [];
    if (entry.data) return [{ call: run.id, runId: run.runId as string, snapshot: entry.data }];
    throw new WorkflowError("snapshot-missing", "no snapshot could be taken at that point; redo from an earlier call");
  });
}

/**
 * For each worktree, the entry from `seq` on at which its files may next change. The snapshot after one worktree's last
 * call can come later than `seq`, since the scripts in other worktrees do not wait for it.
 */
function nextUse(history: History, seq: number): (owner: number) => number {
  const { calls } = history;
  const ownerOf = worktreeOwners(history);
  const uses = new Map<number, number>();
  let end = Infinity;
  for (const entry of history.read(["call-started", "call-running", "attempt", "outcome"], { after: seq - 1 })) {
    const call = calls.get(entry.call);
    if (!call) {
      end = entry.seq;
      break;
    }
    const owner = ownerOf(call.parent);
    if (!uses.has(owner)) uses.set(owner, entry.seq);
  }
  return (owner) => uses.get(owner) ?? end;
}

/** Checks that a worktree can go back, and saves it as it is now. Gives the commit that holds its present files. */
export async function keepPresent(site: Site): Promise<string> {
  const { git, history, worktree, call, runId } = site;
  await requireSnapshots(site);
  const lost = await relink(site);
  if (!lost) await saveHandEdits(site);
  const snapshot = await git.snapshot(worktree.path, { ref: snapshotRef(runId) });
  if (lost) await keepUnknownWork(site, snapshot);
  else saveEntries(history.store, [{ type: "snapshot", call, data: snapshot }]);
  return snapshot.commit;
}

/** Even a redo that restores nothing reopens the run, which would then fail for want of its snapshots. */
export async function refuseIfPruned(git: Git, history: History, paths: RunPaths): Promise<void> {
  if (!lastEntry(history.store, "snapshot", { call: 0 }) || !(await git.isGone(paths.worktree))) return;
  await requireSnapshots(siteOf(git, history, paths, { call: 0, runId: paths.runId }));
}

async function requireSnapshots({ git, worktree, runId }: Site): Promise<void> {
  await git.resolveBase(worktree.repository, snapshotRef(runId)).catch((cause: unknown) => {
    if (errorCode(cause) !== "unknown-base") throw cause;
    // Error snapshot-missing: The files of that moment were not kept.
    throw new WorkflowError("snapshot-missing", "the run's snapshots have been removed; start a new run", { cause });
  });
}

/** Puts back the worktrees of a redo that no attempt has followed yet. So a kill in the middle of this loses nothing. */
export async function finishRedo(git: Git, store: Store, paths: RunPaths): Promise<void> {
  const after = lastEntry(store, "attempt")?.seq ?? 0;
  for (const restore of readEntries(store, "rewind", { after }).flatMap(({ data }) => data.restores)) {
    const site = siteOf(git, new History(store), paths, restore);
    await relink(site);
    await git.restore(site.worktree, restore.snapshot);
  }
}

export function siteOf(
  git: Git,
  history: History,
  { runsDir }: RunPaths,
  { call, runId }: Omit<Restore, "snapshot">,
  warn: Site["warn"] = () => {},
): Site {
  const paths = runPaths(runsDir, runId);
  const worktree = worktreeOf(paths, readWorktreePlan(history.store, call) as WorktreePlan);
  return { git, history, worktree, call, runId, runDir: paths.dir, warn };
}
