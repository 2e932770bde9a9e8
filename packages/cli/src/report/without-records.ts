// The first release had no records, and its runs resume with their saved scripts. This reads the same facts from the
// commands and phases of those scripts, which will never change. Nothing else in the report may look at them.
import { join } from "node:path";
import { hasRole, type Json, type ShownCall, type ShownRecord, type ShownRun, traitsOf } from "@workflows/core";
import { listOf, pick, textOf } from "./format.ts";
import { checkReason, type Round, reviewReason, type ShipFacts } from "./ship-facts.ts";

const envOf = ({ args }: ShownCall, name: string): Json | undefined => pick(args, "env", name);

export function releasedShip(workflow: string, calls: readonly ShownCall[], result?: Json): ShipFacts | undefined {
  const phases = Map.groupBy(calls, ({ phase }) => /^round (\d+): /.exec(phase ?? "")?.[1]);
  const rounds = [...phases].flatMap(([number, own]) => (number && releasedRound(number, own)) || []);
  if (rounds.length === 0 && workflow !== "ship") return undefined;
  const call = calls.findLast((one) => hasRole(one, "turn") && one.label === "judge");
  const ran = calls.findLast((one) => /^round \d+: check$/.test(one.phase ?? "") && traitsOf(one).result === "outcome");
  const code = pick(ran?.result, "code");
  const check = ran && code !== undefined ? { command: ran.label, passed: code === 0, call: ran } : undefined;
  if (!call || call.state === "open") return { check, rounds, judgements: [] };
  const [answers, findings] = [listOf(pick(call.result, "answers")), listOf(pick(call.result, "findings"))];
  return { check, rounds, judgements: [{ score: pick(result, "score"), answers, findings, error: call.error, call }] };
}

function releasedRound(number: string, calls: ShownCall[]): Round | undefined {
  const succeeded = calls.filter(({ state }) => state === "succeeded");
  const commit = succeeded.find((call) => envOf(call, "ROUND") !== undefined);
  if (!commit) return undefined;
  const files = succeeded.map((call) => textOf(envOf(call, "FILE")));
  const review = calls.find((call) => hasRole(call, "turn") && (call.result === "SHIP" || call.result === "FIX"));
  const check = calls.find((call) => !review && traitsOf(call).result === "outcome" && pick(call.result, "code"));
  const handoff = calls.find(({ id, result }) => review && id > review.id && pick(result, "text"));
  // The last round has no handoff, so the review itself says why it stopped.
  const written = review?.result === "FIX" ? calls.find(({ label }) => label === review.label)?.result : undefined;
  const asked = pick(handoff?.result, "text") ?? written;
  const call = review ?? check;
  const reason = check
    ? checkReason(pick(check.result, "code"), pick(check.result, "stdout"))
    : asked && reviewReason(asked);
  return {
    number,
    from: textOf(envOf(commit, "START")),
    to: textOf(commit.result),
    file: files.find((file) => file.endsWith(`/round-${number}.patch`)),
    fixFile: files.find((file) => file.endsWith(`/round-${number}-fix.patch`)),
    verdicts: call ? [{ word: review ? textOf(review.result) : "check failed", call }] : [],
    reasons: reason ? [reason] : [],
  };
}

/** The records that `optimize` would have made. */
export function releasedSearch({ calls, runDir }: ShownRun): Pick<ShownRecord, "kind" | "data">[] {
  return calls.flatMap((call): Pick<ShownRecord, "kind" | "data">[] => {
    const [runId, score] = [envOf(call, "SHIP_RUN"), envOf(call, "SHIP_SCORE")];
    if (runId !== undefined) return [{ kind: "trial", data: { runId, score: Number(score) } }];
    const written = call.label === "write prompts.diff" && call.state === "succeeded";
    return written ? [{ kind: "prompt-diff", data: { file: join(runDir, "prompts.diff") } }] : [];
  });
}

/** The `reason` that a `ship` or a `campaign` would have given for not finishing its work. */
export function releasedReason(result: Json | undefined, ship: ShipFacts | undefined): string | undefined {
  const status = pick(result, "status");
  if (status === "blocked" && ship)
    return `the implementer left the files as they were: ${textOf(pick(result, "reply"))}`;
  if (status !== "stopped") return undefined;
  const round = ship?.rounds.at(-1);
  if (round) {
    const by = round.verdicts[0]?.word === "FIX" ? "reviewer" : "check";
    return `the ${by} stopped round ${round.number}: ${round.reasons[0]?.text ?? ""}`;
  }
  const items = listOf(pick(result, "items"));
  const queue = listOf(pick(result, "queue"));
  if (queue.length > 0) return `--max-items ${items.length} is reached, with ${queue.length} more in the queue`;
  const last = pick(items.at(-1), "result");
  if (pick(last, "score") === 0) return `the judge scored item ${items.length} 0.00`;
  return last === undefined ? undefined : `item ${items.length} is ${textOf(pick(last, "status"))}`;
}
