import type { Store } from "@workflows/store";
import type { Usage } from "../base/model.ts";
import type { Totals } from "./entries.ts";
import { lastEntry, readEntries } from "./read.ts";

export interface Spend {
  /** Input, output and cached tokens together. */
  tokens: number;
  /** In US dollars. `null` when a model with no known price was used. */
  cost: number | null;
  /** The share of the input tokens that the provider read from its cache, from 0 to 1. `null` when there were none. */
  cacheShare: number | null;
  usage: Totals;
}

export const NOTHING_SPENT: Totals = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, cost: 0, unpriced: [] };

export function addUsage(totals: Totals, usage: Usage): Totals {
  const newlyUnpriced = usage.cost === null && !totals.unpriced.includes(usage.model);
  return {
    input: totals.input + usage.input,
    output: totals.output + usage.output,
    cacheRead: totals.cacheRead + usage.cacheRead,
    cacheWrite: totals.cacheWrite + usage.cacheWrite,
    cost: totals.cost + (usage.cost ?? 0),
    unpriced: newlyUnpriced ? [...totals.unpriced, usage.model] : totals.unpriced,
  };
}

/** All that the run and its children have used, in every attempt, redone work included. */
export function readTotals(store: Store): Totals {
  const outcome = lastEntry(store, "outcome");
  const before = outcome?.data.totals ?? NOTHING_SPENT;
  const since = readEntries(store, "usage", { after: outcome?.seq ?? 0 });
  return since.reduce((totals, { data }) => addUsage(totals, data), before);
}

export function spendOf(usage: Totals): Spend {
  const input = usage.input + usage.cacheRead + usage.cacheWrite;
  const cacheShare = input > 0 ? usage.cacheRead / input : null;
  // Sums of binary fractions end in noise, such as 0.018000000000000002.
  const cost = Number(usage.cost.toPrecision(12));
  return {
    tokens: input + usage.output,
    cost: usage.unpriced.length > 0 ? null : cost,
    cacheShare,
    usage: { ...usage, cost },
  };
}
