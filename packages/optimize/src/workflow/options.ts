import { OptimizeError } from "../errors.ts";
import type { Item } from "./items.ts";
import type { Arguments } from "./meta.ts";

const IMPROVABLE = ["plan", "challenge", "handoff", "implement", "review"];
const OWN_OPTIONS = { greedy: ["trials"], pareto: ["max-runs", "seed"] } as const;

export type Strategy = keyof typeof OWN_OPTIONS;

/** Items with hidden tests deserve the strategy that runs them, and tests its winner on some that it held out. */
export function strategyFor(given: Arguments, items: readonly Item[]): Strategy {
  const isTested = items.some(({ testsFrom }) => testsFrom) && given.trials === undefined;
  const strategy = given.strategy?.toLowerCase() ?? (isTested ? "pareto" : "greedy");
  if (strategy !== "greedy" && strategy !== "pareto")
    throw bad(`unknown strategy ${given.strategy}; use greedy or pareto`);
  const other = strategy === "greedy" ? "pareto" : "greedy";
  const misplaced = OWN_OPTIONS[other].find((name) => given[name] !== undefined);
  if (misplaced) {
    const limit = OWN_OPTIONS[strategy][0];
    throw bad(`--${misplaced} is only for --strategy ${other}; ${strategy} is limited by --${limit}`);
  }
  return strategy;
}

/** The names of the prompts to improve. */
export function promptsToImprove(given: Arguments): string[] {
  if (given.workflow !== "ship") throw bad(`cannot optimize ${given.workflow}; the only workflow to optimize is ship`);
  const names = [...new Set(given.improve.split(",").map((name) => name.trim().toLowerCase()))].filter(Boolean);
  const choices = `--improve takes any of ${IMPROVABLE.join(", ")}`;
  if (names.includes("judge")) throw bad(`cannot improve judge, which gives the score; ${choices}`);
  const unknown = names.filter((name) => !IMPROVABLE.includes(name));
  if (unknown.length > 0) throw bad(`unknown prompt ${unknown.join(", ")}; ${choices}`);
  if (names.length === 0) throw bad(`no prompt to improve; ${choices}`);
  return names;
}

function bad(message: string): OptimizeError {
  return new OptimizeError("bad-option", message);
}
