import { requireCount } from "../errors.ts";
import {
  checkProblem,
  type Evaluation,
  type Measured,
  measure,
  type Problem,
  promptInTurn,
  propose,
} from "./problem.ts";
import { exceeds } from "./scores.ts";

export interface GreedyOptions {
  /** The candidates to evaluate, the baseline included. */
  trials: number;
}

export interface GreedyResult<E extends Evaluation> {
  baseline: Measured<E>;
  /** It was chosen for its scores on these same items, so its mean is too high on average. */
  best: Measured<E>;
  /** Set when a reflection gave nothing to try, which ends the search. */
  stopped?: { trial: number; prompt: string; reflection: "empty" | "unchanged" };
}

/** Rewrites one prompt of the best candidate in each trial, and keeps the new one if its mean over all items is higher. */
export async function greedySearch<Item, E extends Evaluation>(
  problem: Problem<Item, E>,
  { trials }: GreedyOptions,
): Promise<GreedyResult<E>> {
  checkProblem(problem);
  requireCount("trials", trials);
  problem.onStage?.(`trial 1 of ${trials}: baseline`);
  const baseline = await measure(problem, problem.baseline, problem.items);
  let best = baseline;
  for (let trial = 2; trial <= trials; trial++) {
    const prompt = promptInTurn(problem.baseline, trial - 2);
    problem.onStage?.(`trial ${trial} of ${trials}: ${prompt}`);
    const child = await propose(problem, best, problem.items, prompt);
    if (typeof child === "string") return { baseline, best, stopped: { trial, prompt, reflection: child } };
    const measured = await measure(problem, child, problem.items);
    if (exceeds(measured.mean, best.mean)) best = measured;
  }
  return { baseline, best };
}
