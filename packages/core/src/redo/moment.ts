import type { CallRecord, History } from "../journal/history.ts";

/** These calls change no file themselves. */
const HARMLESS = new Set(["run", "session", "input"]);

/** The worktree of such an agent has no snapshots, so it counts as running across stops and failures, to its last end. */
const isIsolated = ({ kind, runId }: CallRecord): boolean => kind === "ask" && runId !== undefined;

export interface Moment {
  /** The first entry that a redo supersedes. */
  seq: number;
  /** The call that started, or the child run that ended, at that entry. None at the journal's end. */
  call?: CallRecord;
  /** The calls that were running at the moment that was asked for, and so made it unusable. */
  inFlight: CallRecord[];
}

/**
 * The moment to go back to in order to redo everything from the entry `from` on. Files are known only while no call
 * runs, and only once the snapshot after the last outcome is taken, which is by the time that a script acts again.
 */
export function quietMoment(history: History, from: number): Moment {
  const types = ["attempt", "call-started", "call-running", "call-succeeded", "call-failed", "call-cancelled"];
  const running = new Set<CallRecord>();
  let quiet: Omit<Moment, "inFlight"> | undefined;
  for (const { seq, type, call: id } of history.store.read({ types }).filter((entry) => history.counts(entry))) {
    const call = history.calls.get(id);
    if (!call) {
      for (const one of running) if (!isIsolated(one)) running.delete(one);
      continue;
    }
    const starts = type === "call-started" || type === "call-running";
    if (starts || call.kind === "run") {
      if (running.size === 0) quiet = { seq, call };
      if (seq >= from) return { ...(quiet as Moment), inFlight: [...running] };
    }
    if (starts && !HARMLESS.has(call.kind)) running.add(call);
    else if (!isIsolated(call) || seq === call.endSeq) running.delete(call);
  }
  return { seq: (history.store.last()?.seq ?? 0) + 1, inFlight: [] };
}
