import type { SavedError } from "../base/errors.ts";
import type { Usage } from "../base/model.ts";
import type { Execution } from "../engine/execution.ts";
import { Stop } from "../engine/stop.ts";
import type { CallRecord } from "../journal/history.ts";
import { readEntries } from "../journal/read.ts";
import { overBudget, overRequests } from "./budget.ts";

/** Decides whether the run may send another model request. */
export class Gate {
  readonly #execution: Execution;
  /** Turns that run together must not each take the last request. */
  readonly #underWay = new Set<CallRecord>();
  #answered = 0;

  constructor(execution: Execution) {
    this.#execution = execution;
    // Redone work counts, as it does for the cost.
    if (execution.settings.maxRequests !== undefined)
      this.#answered = readEntries(execution.journal.store, "usage").filter(({ data }) => !data.refused).length;
  }

  /** Throws a `Stop` unless it may. */
  check(): void {
    const { stopped, journal, settings } = this.#execution;
    if (stopped) throw stopped;
    const problem =
      overBudget(journal.totals, settings.budget) ??
      overRequests(this.#answered + this.#underWay.size, settings.maxRequests ?? Infinity);
    if (problem) throw this.stop(problem);
  }

  enter(call: CallRecord): void {
    this.leave(call);
    this.check();
    this.#underWay.add(call);
  }

  leave(call: CallRecord, usage?: Usage): void {
    this.#underWay.delete(call);
    if (usage && !usage.refused) this.#answered++;
  }

  /** Stops the run at once, and not only when the turn has unwound. */
  stop(error: SavedError): Stop {
    const stop = Stop.failure(error);
    this.#execution.stop(stop);
    return stop;
  }
}
