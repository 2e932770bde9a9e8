import type { Candidate } from "../search/problem.ts";
import { greedyScore, paretoScore, type ShipResult, shippedWrong } from "../ship/score.ts";
import type { Item } from "./items.ts";
import type { Strategy } from "./options.ts";
import { hiddenCheck, shipItem } from "./ship-item.ts";

export interface ShipEvaluation extends ShipResult {
  score: number;
}

/** Whatever a score does not depend on, or would change what it means, is off, whatever the project's settings say. */
const BARE_SHIP = { fresh: false, quick: false, minScore: null, message: "item" };

/** Ships one item with a candidate's prompts, scores the result, and leaves nothing in the repository. */
export async function evaluate(strategy: Strategy, candidate: Candidate, item: Item): Promise<ShipEvaluation> {
  const strict = strategy === "pareto";
  const given = { prompts: candidate, ...BARE_SHIP, ...(strict && { "require-judge": true }) };
  const { runId, status, rounds, answers, findings, memory } = await shipItem("ship", item, given);
  const result: ShipResult = { status: status as ShipResult["status"], rounds, answers, findings, memory };
  const isChecked = strict && item.check && status === "shipped" && !shippedWrong(result);
  const checked = isChecked ? await hiddenCheck(item, runId) : undefined;
  if (checked) result.check = checked.passed ? "passed" : "failed";
  const score = strict ? paretoScore(result) : greedyScore(result);
  record("trial", { runId, score });
  await git.discard(runId);
  log(
    `${item.name}: ${status}, score ${score.toFixed(2)}${result.check === "failed" ? `, check failed: ${checked?.logFile}` : ""}`,
  );
  return { ...result, score };
}
