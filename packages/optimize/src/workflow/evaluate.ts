import type { Candidate } from "../search/problem.ts";
import { greedyScore, paretoScore, type ShipResult, shippedWrong } from "../ship/score.ts";
import type { Item } from "./items.ts";
import type { Strategy } from "./options.ts";

export interface ShipEvaluation extends ShipResult {
  score: number;
}

const CHECK_TIMEOUT_MS = 30 * 60_000;

/** Whatever a score does not depend on, or would change what it means, is off, whatever the project's settings say. */
const BARE_SHIP = { fresh: false, quick: false, minScore: null, message: "item" };

/** Ships one item with a candidate's prompts, scores the result, and leaves nothing in the repository. */
export async function evaluate(strategy: Strategy, candidate: Candidate, item: Item): Promise<ShipEvaluation> {
  const strict = strategy === "pareto";
  const given = { item: item.text, repo: item.repo, base: item.start, prompts: candidate, ...BARE_SHIP };
  const { runId, status, rounds, answers, findings, memory } = await run(
    "ship",
    strict ? { ...given, "require-judge": true } : given,
  );
  const result: ShipResult = { status, rounds, answers, findings, memory };
  const logFile = `${runDir.slice(0, runDir.lastIndexOf("/"))}/${runId}/check.log`;

  if (strict && item.check && status === "shipped" && !shippedWrong(result)) {
    const { code } = await git.check(item.check, { run: runId, timeoutMs: CHECK_TIMEOUT_MS, logFile });
    result.check = code === 0 ? "passed" : "failed";
  }
  const score = strict ? paretoScore(result) : greedyScore(result);
  record("trial", { runId, score });
  await git.discard(runId);
  log(
    `${item.name}: ${status}, score ${score.toFixed(2)}${result.check === "failed" ? `, check failed: ${logFile}` : ""}`,
  );
  return { ...result, score };
}
