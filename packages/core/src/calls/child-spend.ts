// What each child run of a script has spent, and whether the budget has room for another.
import { setTimeout } from "node:timers/promises";
import { isObject } from "../base/json.ts";
import type { CallSpec } from "../engine/call.ts";
import type { Execution } from "../engine/execution.ts";
import type { Scope } from "../engine/scope.ts";
import { hasRole } from "../journal/call-kinds.ts";
import type { Totals } from "../journal/entries.ts";
import type { CallRecord } from "../journal/history.ts";
import type { Journal } from "../journal/journal.ts";
import { readEntries } from "../journal/read.ts";
import { addUsage, NOTHING_SPENT } from "../journal/totals.ts";

interface Spent {
  totals: Totals;
  requests: number;
}

/** What each call has used, together with the calls below it. */
export class CallSpending {
  readonly #journal: Journal;
  readonly #spent = new Map<number, Spent>();
  #seq = 0;

  constructor({ journal }: Execution) {
    this.#journal = journal;
  }

  /** 0 stands for the whole run. */
  of(call: number): Spent {
    const { store, calls } = this.#journal;
    const known = (id: number): Spent => this.#spent.get(id) ?? { totals: NOTHING_SPENT, requests: 0 };
    for (const { seq, call: turn, data } of readEntries(store, "usage", { after: this.#seq })) {
      this.#seq = seq;
      for (let id = turn; ; id = calls.get(id)?.parent ?? 0) {
        const { totals, requests } = known(id);
        this.#spent.set(id, { totals: addUsage(totals, data), requests: requests + (data.refused ? 0 : 1) });
        if (id === 0) break;
      }
    }
    return known(call);
  }
}

/** The turns of a `ship` that takes two rounds, and one to spare. */
const USUAL_TURNS = 12;
/** The share of a whole child that is kept for one which has cost as much as any, and still runs. */
const OVERRUN = 0.25;
const POLL_MS = 100;

/** Waits until the limits have room for one more child run. Gives `false` if they have none and no child runs. */
export function affordCall(scope: Scope): CallSpec {
  const { execution } = scope;
  async function wait(signal: AbortSignal): Promise<boolean> {
    for (;;) {
      const children = [...execution.journal.calls.values()].filter(
        (call) => call.parent === scope.id && hasRole(call, "child"),
      );
      if (hasRoom(execution, children)) return true;
      if (!children.some(isOpen)) return false;
      await setTimeout(POLL_MS, undefined, { signal });
    }
  }
  return { kind: "afford", label: "", args: {}, run: (_call, signal) => execution.idle(wait(signal)) };
}

function isOpen({ state }: CallRecord): boolean {
  return state === "open";
}

/** A child is expected to cost what the dearest has. Until one has shipped, the turns so far have to tell. */
function hasRoom(execution: Execution, children: CallRecord[]): boolean {
  const { journal, settings } = execution;
  if ((settings.budget ?? settings.maxRequests) === undefined) return true;
  const spending = execution.service(CallSpending);
  const ids = new Set(children.map(({ id }) => id));
  const turns = [...journal.calls.values()].filter(
    (call) => ids.has(call.parent) && hasRole(call, "turn") && call.state === "succeeded",
  );
  const hasShipped = children.some((call) => {
    const result = call.state === "succeeded" && JSON.parse(journal.result(call));
    return isObject(result) && result.status === "shipped";
  });
  if (!hasShipped && turns.length === 0) return !children.some(isOpen);

  function fits(limit: number | undefined, measure: (spent: Spent) => number): boolean {
    const used = ({ id }: { id: number }): number => measure(spending.of(id));
    const guess = hasShipped ? 0 : (USUAL_TURNS * sum(turns.map(used))) / turns.length;
    const each = Math.max(guess, ...children.map(used));
    const owed = sum(children.filter(isOpen).map((child) => Math.max(each - used(child), OVERRUN * each)));
    return limit === undefined || used({ id: 0 }) + owed + each <= limit + 1e-9;
  }
  return fits(settings.budget, ({ totals }) => totals.cost) && fits(settings.maxRequests, ({ requests }) => requests);
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
