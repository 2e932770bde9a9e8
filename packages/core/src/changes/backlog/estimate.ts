import type { RunFacts } from "../facts.ts";

const RECENT = 30;

export interface Estimate {
  /** In US dollars: the mean of the earlier items, the dearest of them, and what tonight's would cost at the mean. */
  each: number;
  most: number;
  total: number;
  /** How many earlier items that rests on. */
  from: number;
}

/** From the latest items that ran in the repository, or else its single ships. `all` has the newest first. */
export function estimateOf(all: RunFacts[], repository: string, count: number): Estimate | undefined {
  const paid = all.filter(({ work, run }) => work?.repository === repository && run.state === "finished" && run.cost);
  const items = paid.filter(({ item }) => item);
  const like =
    items.length > 0 ? items : paid.filter(({ run, result, stamps }) => !run.parent && !stamps && result.rounds);
  const costs = like.slice(0, RECENT).map(({ run }) => run.cost as number);
  if (costs.length === 0 || count === 0) return undefined;
  const each = costs.reduce((sum, cost) => sum + cost) / costs.length;
  return { each, most: Math.max(...costs), total: each * count, from: costs.length };
}

export function describeEstimate({ each, most, total, from }: Estimate, count: number, budget?: number): string {
  const dollars = (amount: number): string => `$${amount.toFixed(2)}`;
  const known =
    from === 1
      ? `the last item here cost ${dollars(each)}`
      : `the last ${from} items here cost ${dollars(each)} on average and ${dollars(most)} at most`;
  const short = budget !== undefined && total > budget ? `, which is over the budget of ${dollars(budget)}` : "";
  return `${known}, so expect about ${dollars(total)} for ${count === 1 ? "this one" : `these ${count}`}${short}`;
}
