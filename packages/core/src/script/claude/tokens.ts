import type { Outcome } from "../../engine/call.ts";
import type { Execution } from "../../engine/execution.ts";
import type { Scope } from "../../engine/scope.ts";
import { Stop } from "../../engine/stop.ts";
import type { Ending, OutcomeSummary } from "../../journal/entries.ts";
import type { CallRecord } from "../../journal/history.ts";
import type { SavedEntry } from "../../journal/read.ts";
import { readArgs } from "../../journal/saved-run.ts";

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
    return { total: budgetOf(execution).total, spent: this.#before(execution.journal.calls.get(id)?.startSeq ?? 0) };
  }

  stamp({ place = 0 }: CallRecord, outcome: Outcome): Outcome {
    return "json" in outcome ? { json: `{"spent":${this.#before(place)},"value":${outcome.json}}` } : outcome;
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

/** Stops the run if no further agent may start. */
export function checkTokenBudget(execution: Execution): void {
  const { total, grantedAt } = budgetOf(execution);
  const { output } = execution.journal.totals;
  if (total === null || output < grantedAt + total) return;
  const message = `the budget of ${total} output tokens is used up, with ${output} spent; a resume allows ${total} more`;
  throw Stop.failure({ code: EXHAUSTED, message });
}

/** A script plans its calls by `total`, so that never changes. After a stop, a resume grants it again from `grantedAt`. */
type Budget = { total: number | null; grantedAt: number };
const budgets = new WeakMap<Execution, Budget>();

function budgetOf(execution: Execution): Budget {
  const known = budgets.get(execution);
  if (known) return known;
  const { store } = execution.host;
  const total = readArgs(store)["token-budget"];
  const stop = store.read({ types: ["outcome"], details: true }).findLast(({ detail }) => {
    const ending: Ending = JSON.parse(detail as string);
    return ending.status === "failed" && ending.error.code === EXHAUSTED;
  });
  const grantedAt = stop ? (stop.data as OutcomeSummary).totals.output : 0;
  const budget = { total: typeof total === "number" ? total : null, grantedAt };
  budgets.set(execution, budget);
  return budget;
}
