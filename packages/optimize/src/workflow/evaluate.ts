import type { Candidate } from "../search/problem.ts";
import { greedyScore, paretoScore, type ShipResult, shippedWrong } from "../ship/score.ts";
import type { Item } from "./items.ts";
import type { Strategy } from "./options.ts";
import { program } from "./shell.ts";

export interface ShipEvaluation extends ShipResult {
  score: number;
}

const CHECK_TIMEOUT_MS = 30 * 60_000;

// The reset is part of the same command, so that a check that a kill cut short starts again from the commit.
const CHECK = `cd "$1/worktree"
[ -f .git ]
rm -f "$(git rev-parse --git-path index.lock)"
git reset --quiet --hard
git clean --quiet --force --force -d
exec 3> "$1/check.log"
if sh -c "$2" >&3 2>&3 3>&-; then echo passed; else echo failed; fi`;

// `git worktree remove` cannot finish a removal that was cut short, and deletes the record file by file, which fails a
// `git worktree add` that reads it meanwhile. Here the record leaves in one step.
const CLEAN_UP = `cd "$1"
common=$(git rev-parse --git-common-dir)
trash="$common/workflows-removed-$3"
rm -rf "$2/worktree" 2> /dev/null || { chmod -R u+rwX "$2/worktree"; rm -rf "$2/worktree"; }
for link in "$common"/worktrees/*/gitdir; do
  if grep -qsF "/$3/worktree/.git" "$link"; then mv "\${link%/gitdir}" "$trash"; fi
done
rm -rf "$trash"
for ref in "refs/heads/ship/$3" "refs/workflows/$3"; do
  rm -f "$common/$ref.lock" 2> /dev/null || true
  git -c core.packedRefsTimeout=10000 update-ref --no-deref -d "$ref"
done`;

/** Ships one item with a candidate's prompts, scores the result, and leaves nothing in the repository. */
export async function evaluate(strategy: Strategy, candidate: Candidate, item: Item): Promise<ShipEvaluation> {
  const strict = strategy === "pareto";
  const given = { item: item.text, repo: item.repo, base: item.start, prompts: candidate };
  const { runId, status, rounds, answers, findings, memory } = await run(
    "ship",
    strict ? { ...given, "require-judge": true } : given,
  );
  const result: ShipResult = { status, rounds, answers, findings, memory };
  const childDir = runDir.slice(0, runDir.lastIndexOf("/") + 1) + runId;

  if (strict && item.check && status === "shipped" && !shippedWrong(result)) {
    result.check = await runCheck(item.name, item.check, childDir);
  }
  const score = strict ? paretoScore(result) : greedyScore(result);
  // The journal saves a call's `env`, and the HTML report plots the scores that it finds there.
  const env = { SHIP_RUN: runId, SHIP_SCORE: String(score) };
  await sh(program(CLEAN_UP, item.repo, childDir, runId), { label: `remove ship/${runId}`, env });
  log(
    `${item.name}: ${status}, score ${score.toFixed(2)}${result.check === "failed" ? `, check failed: ${childDir}/check.log` : ""}`,
  );
  return { ...result, score };
}

async function runCheck(name: string, check: string, childDir: string): Promise<ShipResult["check"]> {
  const options = { label: `check ${name}`, timeoutMs: CHECK_TIMEOUT_MS };
  try {
    return (await sh(program(CHECK, childDir, check), options)) as ShipResult["check"];
  } catch (error) {
    // A resume tries this call again. With the worktree gone it fails at once, and the engine gives this same error.
    if ((error as { code?: string }).code === "command-timeout") return "failed";
    throw error;
  }
}
