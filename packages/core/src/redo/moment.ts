import { hasRole } from "../journal/call-kinds.ts";
import type { CallRecord, History } from "../journal/history.ts";

const STEPS = ["attempt", "call-started", "call-running", "call-succeeded", "call-failed", "call-cancelled"] as const;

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
  const entries = history.read(STEPS);
  const lastEntry = new Map(entries.map(({ call, seq }) => [call, seq]));
  const running = new Set<CallRecord>();
  const end = (call: CallRecord, seq: number): void => {
    // The worktree of an isolated agent has no snapshots, so it counts as running for as long as it will go on later.
    const goesOn = hasRole(call, "turn") && call.runId !== undefined && (lastEntry.get(call.id) as number) > seq;
    if (!goesOn) running.delete(call);
  };
  const isUnder = (call: CallRecord | undefined, id: number): boolean =>
    call !== undefined && (call.parent === id || isUnder(history.calls.get(call.parent), id));

  let quiet: Omit<Moment, "inFlight"> | undefined;
  for (const { seq, type, call: id } of entries) {
    const call = history.calls.get(id);
    if (!call) {
      for (const one of running) end(one, seq);
      continue;
    }
    const starts = type === "call-started" || type === "call-running";
    if (starts || hasRole(call, "child")) {
      if (running.size === 0) quiet = { seq, call };
      if (seq >= from) return { ...(quiet as Moment), inFlight: [...running] };
    }
    if (!starts) end(call, seq);
    // The other calls change no file themselves.
    else if (hasRole(call, "turn", "command", "step")) running.add(call);
    // A child that fails aborts its other calls, which stay open in the journal.
    if (type === "call-failed" && hasRole(call, "child"))
      for (const one of running) if (isUnder(one, id)) end(one, seq);
  }
  return { seq: (history.store.last()?.seq ?? 0) + 1, inFlight: [] };
}
