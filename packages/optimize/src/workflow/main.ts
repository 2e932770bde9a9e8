import { OptimizeError } from "../errors.ts";
import { greedySearch } from "../search/greedy.ts";
import { type ParetoResult, paretoSearch } from "../search/pareto.ts";
import { MIN_ITEMS, planSearch, tooFewItems } from "../search/plan.ts";
import type { Measured, Problem } from "../search/problem.ts";
import { MAX_SCORE, regression } from "../ship/score.ts";
import { evaluate, type ShipEvaluation } from "./evaluate.ts";
import { type Outcome, writeFiles } from "./files.ts";
import { type Item, loadItems } from "./items.ts";
import { promptsToImprove, type Strategy, strategyFor } from "./options.ts";
import { reflect } from "./reflect.ts";
import { requireSolvable } from "./ship-item.ts";

type ShipProblem = Problem<Item, ShipEvaluation>;

interface Result {
  baseline: number;
  best: number;
  diff: string;
  warning?: string;
  report: string[];
}

const DEFAULT_TRIALS = 3;

/** The body of `workflows/optimize.js`. */
export async function main(): Promise<Result> {
  const names = promptsToImprove(args);
  const items = await loadItems(args.items, (count, read) => shortage(strategyFor(args, read), count));
  const strategy = strategyFor(args, items);
  if (strategy === "pareto") await requireSolvable(items);
  // The start of a run checks the models of each workflow that it sees named like this.
  await run("ship", {}, { dryRun: true });
  const problem: ShipProblem = {
    items,
    baseline: Object.fromEntries(names.map((name) => [name, prompts[name]?.() ?? ""])),
    evaluate: (candidate, item) => evaluate(strategy, candidate, item),
    reflect,
    parallel: args.parallel,
    onStage: phase,
  };
  return strategy === "pareto" ? runPareto(problem) : runGreedy(problem);
}

function shortage(strategy: Strategy, count: number): string | undefined {
  const other = args.strategy ? "" : ", or give --strategy greedy, which confirms nothing";
  if (strategy === "pareto") return count < MIN_ITEMS ? tooFewItems(count) + other : undefined;
  return count < 2 ? `optimize needs at least 2 items, and ${args.items} has ${count}; add <name>.md files` : undefined;
}

async function runGreedy(problem: ShipProblem): Promise<Result & { verdict?: string; warnings?: string[] }> {
  const { items } = problem;
  if (items.some(({ check }) => check)) warn("the items' checks run only with --strategy pareto");
  const { stopped, ...found } = await greedySearch(problem, { trials: args.trials ?? DEFAULT_TRIALS });
  const result = await conclude({ items, ...found });
  if (!stopped && found.best === found.baseline) return result;
  if (!stopped) {
    const doubt = `this gain is not confirmed: the winner was measured on the ${items.length} items that chose it, where luck looks like a gain`;
    const unconfirmed = `${doubt}; --strategy pareto tests its winner on other items`;
    warn(unconfirmed);
    return { ...result, verdict: "unconfirmed", warnings: [...(result.warning ? [result.warning] : []), unconfirmed] };
  }
  const { trial, prompt, reflection } = stopped;
  // Error empty-reflection: The model proposed an empty prompt.
  // Error unchanged-reflection: The model proposed the same prompt.
  throw new OptimizeError(
    `${reflection}-reflection`,
    `reflect returned an ${reflection} ${prompt} prompt in trial ${trial}; the best prompts so far are in ${runDir}/best`,
  );
}

async function runPareto(problem: ShipProblem): Promise<Result & Record<string, unknown>> {
  const {
    feedback,
    selection,
    heldOut: kept,
    maxRuns,
    proposals: bought,
  } = planSearch(problem.items.length, args["max-runs"]);
  log(`${problem.items.length} items: ${feedback} feedback, ${selection} selection, ${kept} held out`);
  const more = bought[1] > bought[0] ? `, or ${bought[1]} if all are rejected` : "";
  log(`${maxRuns} ship runs buy at least ${bought[0]} proposal${bought[0] === 1 ? "" : "s"}${more}`);

  const found = await paretoSearch(problem, { seed: args.seed, maxRuns, maxScore: MAX_SCORE });
  const { sets, heldOut, best, candidates, proposals, runs } = found;
  const { report, ...result } = await conclude(
    heldOut ? { items: sets.heldOut, ...heldOut } : { items: sets.selection, baseline: best, best },
  );
  const scores = ({ evaluations }: Measured<ShipEvaluation>): object =>
    Object.fromEntries(sets.selection.map(({ name }, index) => [name, evaluations[index]?.score]));
  return {
    ...result,
    verdict: heldOut?.verdict ?? "inconclusive",
    gain: heldOut?.gain ?? null,
    interval: heldOut?.interval ?? null,
    runs,
    sets: Object.fromEntries(Object.entries(sets).map(([set, items]) => [set, items.map(({ name }) => name)])),
    candidates: candidates.map(scores),
    proposals,
    report: [...report, verdictLine(found)],
  };
}

function verdictLine({ heldOut, sets }: ParetoResult<Item, ShipEvaluation>): string {
  if (!heldOut) return "inconclusive: no candidate beat the baseline on the selection items, so the baseline stays";
  const [gain, low, high] = [heldOut.gain, ...heldOut.interval].map((value) => {
    const digits = Math.abs(value).toFixed(3);
    return Number(digits) === 0 ? digits : (value < 0 ? "-" : "+") + digits;
  });
  return `${heldOut.verdict}: gain ${gain} on ${sets.heldOut.length} held-out items, 95% interval ${low} to ${high}`;
}

async function conclude(outcome: Outcome): Promise<Result> {
  const { baseline, best } = outcome;
  const diff = await writeFiles(outcome);
  const warning = regression(baseline.evaluations, best.evaluations);
  if (warning) warn(warning);
  const report = [`optimized ship: baseline ${baseline.mean.toFixed(2)}, best ${best.mean.toFixed(2)}, ${diff}`];
  return { baseline: baseline.mean, best: best.mean, diff, ...(warning && { warning }), report };
}
