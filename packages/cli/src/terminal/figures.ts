import type { RunSummary, Spend } from "@workflows/core";
import { colors, inline } from "./style.ts";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

/** With a model of unknown price in it, the sum is only a lower bound. */
export function dollars({ cost, usage }: Pick<Spend, "cost" | "usage">): string {
  const amount = usage.cost > 0 && usage.cost < 0.005 ? "<$0.01" : `$${usage.cost.toFixed(2)}`;
  return cost !== null ? amount : usage.cost > 0 ? `${amount}+?` : "$?";
}

export function spending(spend: Spend): string[] {
  return spend.tokens === 0 && spend.cost === 0 ? [] : [`${compact.format(spend.tokens)} tokens`, dollars(spend)];
}

/** Such as `40s`, `5m`, `3h` or `12d`. */
export function age(since: string): string {
  const seconds = Math.max(0, (Date.now() - Date.parse(since)) / 1000);
  const units = { d: 86_400, h: 3600, m: 60 };
  const [unit, size] = Object.entries(units).find(([, size]) => seconds >= size) ?? ["s", 1];
  return `${Math.floor(seconds / size)}${unit}`;
}

export function stateWord({ state, status, queue, pausedUntil }: RunSummary): string {
  if (state === "running" && pausedUntil) return "paused";
  if (state === "running" && queue && !queue.worker) return "queued";
  return state === "finished" ? inline(status) : state;
}

export function stateColor({ state, succeeded, doubts = [] }: RunSummary): (text: string) => string {
  if (doubts.some(({ blocks }) => blocks)) return colors.red;
  if (state === "finished") return succeeded === false || doubts.length > 0 ? colors.yellow : colors.green;
  return { running: colors.cyan, waiting: colors.magenta, failed: colors.red, interrupted: colors.yellow }[state];
}
/** The end of an id, which every command accepts. */
export function shortId(runId: string): string {
  return runId.slice(-8);
}
