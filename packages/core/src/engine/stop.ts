import type { SavedError } from "../base/errors.ts";
import type { Ending } from "../journal/entries.ts";

/** The reason with which to abort a run that the user did not stop, so that `interruptedRuns` lists it. */
export const SHUTDOWN = "shutdown";

/** Suspends the whole run. It is never saved as a call's outcome, and never reaches a workflow's code. */
export class Stop extends Error {
  override readonly name = "Stop";
  readonly ending: Ending;
  /** Requests that are already being paid for may end and be saved. */
  readonly drains: boolean;

  constructor(ending: Ending, { drains = false }: { drains?: boolean } = {}) {
    super(`the run is ${ending.status}`);
    this.ending = ending;
    this.drains = drains;
  }

  static failure(error: SavedError): Stop {
    return new Stop({ status: "failed", error }, { drains: true });
  }
}

/** The reason with which calls are aborted when nobody wants their outcome any more. */
export class Cancelled extends Error {
  override readonly name = "Cancelled";
}
