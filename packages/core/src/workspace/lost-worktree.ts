// A worktree is lost when its files no longer are what the journal's calls made of them.
import type { Snapshot } from "@workflows/git";
import type { Store } from "@workflows/store";
import { errorCode, WorkflowError } from "../base/errors.ts";
import type { RunPaths } from "../base/paths.ts";
import { hasRole } from "../journal/call-kinds.ts";
import type { CallRecord } from "../journal/history.ts";
import { type Draft, lastEntry, readEntries, saveEntries } from "../journal/read.ts";
import { keepWork } from "./hand-edits.ts";
import { callsAt, knownState, type Site } from "./site.ts";
import { snapshotRef } from "./worktree-plan.ts";

/**
 * Refuses a store that has lost its last entries, since its calls would run again on the later files. With `accept`,
 * each worktree goes back to what the store knows instead.
 */
export function checkJournal(store: Store, paths: RunPaths, { accept }: { accept: boolean }): void {
  if (!store.isBehind()) return;
  const worktrees = readEntries(store, "worktree");
  if (accept) {
    const lost = worktrees.map(({ call }): Draft => ({ type: "worktree-lost", call }));
    if (lost.length > 0) saveEntries(store, lost);
    return;
  }
  const files =
    worktrees.length > 0
      ? "The later files of the worktree are then saved under a ref, and taken back"
      : "This run has no worktree, so first take back what those calls did to your files";
  // Error store-behind: The store has lost its last entries.
  throw new WorkflowError(
    "store-behind",
    `the store of run ${paths.runId} has lost its last entries, as happens without ${paths.store}-wal\n` +
      `put that file back if you have it, or pay for the lost calls again with: workflows resume ${paths.runId} --reload\n` +
      files,
  );
}

/** Makes sure that Git can work in a worktree that was once made. Gives whether it is lost. */
export async function relink({ git, history: { store }, worktree, call, runId }: Site): Promise<boolean> {
  const state = lastEntry(store, ["worktree-ready", "worktree-lost"], { call });
  let lost = state?.type === "worktree-lost";
  const markLost = (): void => {
    if (!lost) saveEntries(store, [{ type: "worktree-lost", call }], { sync: true });
    lost = true;
  };
  if (await git.isGone(worktree.path)) {
    markLost();
    await git.rebuildWorktree(worktree);
  }
  await git.checkWorktree(worktree).catch((error: unknown) => {
    if (errorCode(error) === "worktree-missing") markLost();
    throw error;
  });
  // Somebody has removed it and added it again.
  if (state?.data?.marked && !(await git.isPrepared(worktree.path))) markLost();
  await git.clearLocks(worktree, snapshotRef(runId));
  return lost;
}

/** Gives a lost worktree the files that the saved calls rest on, and has the turns that it interrupted start again. */
export async function recover(site: Site): Promise<void> {
  const { git, history, worktree, runId, warn } = site;
  const { target, turns } = recoveryPlan(site);
  await keepUnknownWork(site, await git.snapshot(worktree.path, { ref: snapshotRef(runId) }), target);
  if (target) await git.restore(worktree, target);
  else await git.resetTo(worktree.path, { commit: worktree.start, branch: worktree.branch });
  if (turns.length > 0)
    saveEntries(
      history.store,
      turns.map(({ id }): Draft => ({ type: "call-restarted", call: id })),
    );
  const again = turns.length === 1 ? "the interrupted turn starts" : `the ${turns.length} interrupted turns start`;
  const from = target ? "the last snapshot" : "its start";
  warn(
    `the worktree ${worktree.path} was removed, or no longer fitted the journal, so it is rebuilt from ${from}` +
      (turns.length > 0 ? `, and ${again} again` : ""),
  );
}

/** Saves what a lost worktree or its branch has beyond the state that the journal knows, or that it goes back to. */
export async function keepUnknownWork(site: Site, present: Snapshot, target?: Snapshot): Promise<void> {
  const { git, history, worktree, call } = site;
  const known = knownState(history.store, call)?.snapshot;
  const ours = target ?? known;
  const hasFiles = present.tree !== ours?.tree && (await git.hasUncommittedWork(worktree.path));
  const hasCommits =
    present.head !== known?.head &&
    (await git.countCommits(worktree.path, ours?.head ?? worktree.start, present.head)) > 0;
  if (!hasFiles && !hasCommits) return;
  await keepWork(site, present, `the run takes back work on ${worktree.branch} that its journal has no record of`);
}

/** The state to go back to, and the turns whose edits it may lack. */
function recoveryPlan(site: Site): { target?: Snapshot; turns: CallRecord[] } {
  const { history, call } = site;
  const known = knownState(history.store, call);
  const calls = callsAt(site);
  const lastSuccess = calls.reduce((last, one) => Math.max(last, (one.state === "succeeded" && one.endSeq) || 0), 0);
  const turns = calls.filter(
    (one) =>
      hasRole(one, "turn") &&
      one.state !== "succeeded" &&
      (one.endSeq ?? Infinity) > lastSuccess &&
      history.read("transcript", { call: one.id }).length > 0,
  );
  const begun = turns[0]?.startSeq ?? 0;
  // A call that ended beside the turns has its edits only in the newer state.
  if (begun < lastSuccess || turns.length === 0) {
    if (!known && lastEntry(history.store, "snapshot", { call })) throw noSnapshot(site);
    const unsaved = (one: CallRecord): boolean =>
      known?.type !== "worktree-left" || history.read("transcript", { call: one.id, after: known.seq }).length > 0;
    return { target: known?.snapshot, turns: turns.filter(unsaved) };
  }
  const before = history.read("snapshot", { call }).findLast(({ seq }) => seq < begun);
  if (before?.data === null) throw noSnapshot(site);
  return { target: before?.data, turns };
}

function noSnapshot({ worktree }: Site): WorkflowError {
  const problem = `the files of the worktree ${worktree.path} are lost, and their last snapshot had failed`;
  return new WorkflowError("snapshot-missing", `${problem}; go back to an earlier call with --from`);
}
