// Claude Code's limits on a run: its budget of output tokens, and the number of its agents.
import type { Outcome } from "../../engine/call.ts";
import type { Execution } from "../../engine/execution.ts";
import type { Scope } from "../../engine/scope.ts";
import { Stop } from "../../engine/stop.ts";
import { hasRole } from "../../journal/call-kinds.ts";
import type { CallRecord } from "../../journal/history.ts";
import { detailOf, readEntries, type SavedEntry } from "../../journal/read.ts";
import { readArgs } from "../../journal/saved-run.ts";
import { givesNull } from "./failures.ts";

const AGENTS = 1000;
// Error token-budget-exhausted: A Claude Code script has used its --token-budget.
const EXHAUSTED = "token-budget-exhausted";

/**
 * What `budget.spent()` gives: the output tokens that the journal holds before the outcome that the script got last.
 * A resume hands over the same outcomes at the same places, so it gives the same readings.
 */
export class TokenMeter {
  readonly #scope: Scope;
  /** Newest first. */
  #uncounted: SavedEntry<"usage">[] = [];
  #readUpTo = 0;
  #spent = 0;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** A child shares its caller's budget, so it starts with what was spent before it was called. */
  start(): { total: number | null; spent: number } {
    const { execution, id } = this.#scope;
    return {
      total: execution.service(Limits).total,
      spent: this.#before(execution.journal.calls.get(id)?.startSeq ?? 0),
    };
  }

  /** An outcome as the prelude takes it: a value, or the `null` of a failed agent, with the reading. */
  stamp(call: CallRecord, outcome: Outcome): Outcome {
    if ("error" in outcome && !(hasRole(call, "turn") && givesNull(outcome.error.code))) return outcome;
    return { json: `{"spent":${this.#before(call.place ?? 0)},"value":${"json" in outcome ? outcome.json : null}}` };
  }

  #before(seq: number): number {
    const fresh = this.#scope.execution.journal.read("usage", { after: this.#readUpTo }).reverse();
    if (fresh[0]) {
      this.#readUpTo = fresh[0].seq;
      this.#uncounted = fresh.concat(this.#uncounted);
    }
    while ((this.#uncounted.at(-1)?.seq ?? seq) < seq)
      this.#spent += (this.#uncounted.pop() as SavedEntry<"usage">).data.output;
    return this.#spent;
  }
}

/** What one attempt knows of the limits. It counts in the journal, since a resume does not enter a finished child. */
export class Limits {
  /** The budget in output tokens. A script plans its calls by it, so it never changes. */
  readonly total: number | null;
  readonly #execution: Execution;
  /** After a stop, a resume grants the budget again from here. */
  readonly #grantedAt: number;
  #countedUpTo = 0;
  #agents = 0;

  constructor(execution: Execution) {
    const { store } = execution.host;
    const total = readArgs(store)["token-budget"];
    const stop = readEntries(store, "outcome").findLast((entry) => {
      const ending = detailOf(store, entry);
      return ending.status === "failed" && ending.error.code === EXHAUSTED;
    });
    this.total = typeof total === "number" ? total : null;
    this.#execution = execution;
    this.#grantedAt = stop?.data.totals.output ?? 0;
  }

  /** Stops the run if no further agent may start. */
  checkTokens(): void {
    const { total } = this;
    const { output } = this.#execution.journal.totals;
    if (total === null || output < this.#grantedAt + total) return;
    const message = `the budget of ${total} output tokens is used up, with ${output} spent; a resume allows ${total} more`;
    throw Stop.failure({ code: EXHAUSTED, message });
  }

  /** Stops the run at an agent past its limit. */
  checkAgent({ id }: CallRecord): void {
    while (this.#countedUpTo < id && this.#agents < AGENTS) {
      const call = this.#execution.journal.calls.get(++this.#countedUpTo);
      if (call && hasRole(call, "turn")) this.#agents++;
    }
    if (id <= this.#countedUpTo) return;
    const message = "a run can start at most 1,000 agents, child runs included; split the work over several runs";
    // Error too-many-agents: A Claude Code script started too many agents.
    const stop = Stop.failure({ code: "too-many-agents", message });
    // At once, so that no agent of the same fan-out sends a request first.
    this.#execution.stop(stop);
    throw stop;
  }
}
