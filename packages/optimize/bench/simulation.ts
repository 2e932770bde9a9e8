// Compares the strategies at equal budgets on simulated ship runs. No model is involved.
import { greedySearch, paretoSearch } from "../src/index.ts";
import { exceeds, mean } from "../src/search/scores.ts";
import { greedyScore, MAX_SCORE, paretoScore } from "../src/ship/score.ts";
import { SCENARIOS, simulate, type World } from "./world.ts";

const SEEDS = 1000;
const BUDGETS = [
  { items: 12, runs: 72 },
  { items: 30, runs: 300 },
];

interface Trial {
  gain: number;
  claimed: boolean;
}

async function greedy(world: World, runs: number): Promise<Trial> {
  const problem = world.problem(greedyScore);
  const { baseline, best } = await greedySearch(problem, { trials: runs / problem.items.length });
  return { gain: world.trueGain(best.candidate), claimed: best !== baseline };
}

async function pareto(world: World, maxRuns: number, seed: number): Promise<Trial> {
  const { best, heldOut } = await paretoSearch(world.problem(paretoScore), { maxRuns, seed, maxScore: MAX_SCORE });
  return { gain: world.trueGain(best.candidate), claimed: heldOut?.verdict === "better" };
}

const percent = (trials: Trial[], counts: (trial: Trial) => boolean): string =>
  `${((100 * trials.filter(counts).length) / trials.length).toFixed(1)}%`;

console.log(`Simulation, ${SEEDS} seeds a row. Each cell is greedy / pareto.\n`);
console.log("| Items, runs | Rewrites | True gain | False claims | True claims |\n| --- | --- | --- | --- | --- |");
let largestError = 0;
for (const { items, runs } of BUDGETS) {
  for (const scenario of SCENARIOS) {
    const cells: string[][] = [];
    for (const strategy of [greedy, pareto]) {
      const trials: Trial[] = [];
      // The world's seed differs from the search's, so that the split has nothing to do with the items.
      for (let seed = 1; seed <= SEEDS; seed++)
        trials.push(await strategy(simulate(scenario, items, SEEDS + seed), runs, seed));
      const gain = mean(trials.map((trial) => trial.gain));
      largestError = Math.max(
        largestError,
        Math.sqrt(mean(trials.map((trial) => (trial.gain - gain) ** 2)) / (SEEDS - 1)),
      );
      cells.push([
        gain.toFixed(3),
        percent(trials, (trial) => trial.claimed && !exceeds(trial.gain, 0)),
        percent(trials, (trial) => trial.claimed && exceeds(trial.gain, 0)),
      ]);
    }
    const columns = [0, 1, 2].map((column) => cells.map((row) => row[column]).join(" / "));
    console.log(`| ${items}, ${runs} | ${scenario.name} | ${columns.join(" | ")} |`);
  }
}
console.log(`\nThe largest standard error of a true gain is ${largestError.toFixed(3)}.`);
