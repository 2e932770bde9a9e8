import { setTimeout as sleep } from "node:timers/promises";
import { findRun, type RunsOptions } from "../base/paths.ts";
import { findWholeRun } from "../journal/find.ts";
import { readEnding, readHeader } from "../journal/saved-run.ts";
import { readSummarized } from "./list.ts";
import { outcomeOf, type RunOutcome } from "./outcome.ts";

export interface WaitOptions extends RunsOptions {
  /** Ends the waiting, and leaves the run alone. */
  signal?: AbortSignal;
}

export const POLL_MS = 200;

/** How the latest attempt ended, or `undefined` while it runs. A run that was killed is `interrupted`. */
export function readOutcome(id: string, options: RunsOptions = {}): RunOutcome | undefined {
  return readSummarized(findRun(id, options), (store, { state, usage }) =>
    state === "running"
      ? undefined
      : outcomeOf(readHeader(store), readEnding(store) ?? { status: "interrupted" }, usage),
  );
}

/** Gives a run's outcome as soon as no process runs it. */
export async function waitForRun(id: string, options: WaitOptions = {}): Promise<RunOutcome> {
  // A prefix may stop being unique while we wait.
  const { runId } = findWholeRun(id, options);
  for (;;) {
    const outcome = readOutcome(runId, options);
    if (outcome) return outcome;
    await sleep(POLL_MS, undefined, { signal: options.signal });
  }
}
