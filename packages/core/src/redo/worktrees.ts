import { existsSync } from "node:fs";
import type { Git, Snapshot, Worktree } from "@workflows/git";
import type { Store } from "@workflows/store";
import { WorkflowError } from "../base/errors.ts";
import { type RunPaths, runPaths } from "../base/paths.ts";
import type { Restore, WorktreePlan } from "../journal/entries.ts";
import { History } from "../journal/history.ts";
import { readWorktreePlan } from "../journal/saved-run.ts";
import { snapshotRef, worktreeOf } from "../workspace/worktree-plan.ts";

/** The worktrees that were in use just before the entry `seq`, as they were then. */
export function restoresAt(history: History, { runId }: RunPaths, seq: number): Restore[] {
  const then = new History(history.store, seq);
  const children = [...then.calls.values()].filter(({ kind, state }) => kind === "run" && state !== "succeeded");
  const unchangedUntil = nextUse(history, seq);
  return [{ id: 0, runId }, ...children].flatMap((run) => {
    // A worktree that had no snapshot yet goes back to its first, which was taken before its script began.
    const snapshots = history.read("snapshot", { call: run.id });
    const entry = snapshots.findLast((one) => one.seq < unchangedUntil(run.id)) ?? snapshots[0];
    if (!entry) return [];
    if (entry.data) return [{ call: run.id, runId: run.runId as string, snapshot: entry.data as Snapshot }];
    throw new WorkflowError("snapshot-missing", "no snapshot could be taken at that point; redo from an earlier call");
  });
}

/**
 * For each worktree, the entry from `seq` on at which its files may next change. The snapshot after one worktree's last
 * call can come later than `seq`, since the scripts in other worktrees do not wait for it.
 */
function nextUse(history: History, seq: number): (owner: number) => number {
  const { store, calls } = history;
  const owners = new Set(store.read({ types: ["worktree"] }).map(({ call }) => call));
  const ownerOf = (id: number): number => (id === 0 || owners.has(id) ? id : ownerOf(calls.get(id)?.parent ?? 0));
  const uses = new Map<number, number>();
  let end = Infinity;
  for (const entry of store.read({ types: ["call-started", "call-running", "attempt", "outcome"], after: seq - 1 })) {
    if (!history.counts(entry)) continue;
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
export async function keepPresent(git: Git, store: Store, { runsDir }: RunPaths, restore: Restore): Promise<string> {
  const worktree = worktreeFor(store, runsDir, restore);
  await requireSnapshots(git, worktree, restore.runId);
  await git.checkWorktree(worktree);
  await git.clearLocks(worktree);
  const snapshot = await git.snapshot(worktree.path, { ref: snapshotRef(restore.runId) });
  store.append([{ type: "snapshot", call: restore.call, data: snapshot }]);
  return snapshot.commit;
}

/** Even a redo that restores nothing reopens the run, which would then fail for want of its worktree. */
export async function refuseIfPruned(git: Git, store: Store, { runsDir, runId, worktree }: RunPaths): Promise<void> {
  if (existsSync(worktree) || !store.last({ types: ["snapshot"], call: 0 })) return;
  await requireSnapshots(git, worktreeFor(store, runsDir, { call: 0, runId }), runId);
}

async function requireSnapshots(git: Git, { repository }: Worktree, runId: string): Promise<void> {
  await git.resolveBase(repository, snapshotRef(runId)).catch((cause: unknown) => {
    if ((cause as { code?: string }).code !== "unknown-base") throw cause;
    throw new WorkflowError("snapshot-missing", "the run's snapshots have been removed; start a new run", { cause });
  });
}

/** Puts back the worktrees of a redo that no attempt has followed yet. So a kill in the middle of this loses nothing. */
export async function finishRedo(git: Git, store: Store, { runsDir }: RunPaths): Promise<void> {
  const after = store.last({ types: ["attempt"] })?.seq ?? 0;
  for (const { data } of store.read({ types: ["rewind"], after })) {
    for (const restore of (data as { restores: Restore[] }).restores) {
      const worktree = worktreeFor(store, runsDir, restore);
      await git.clearLocks(worktree);
      await git.restore(worktree, restore.snapshot);
    }
  }
}

function worktreeFor(store: Store, runsDir: string, { call, runId }: Omit<Restore, "snapshot">): Worktree {
  return worktreeOf(runPaths(runsDir, runId), readWorktreePlan(store, call) as WorktreePlan);
}
