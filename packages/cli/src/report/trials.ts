import { hasRole, type ShownCall, type ShownRun } from "@workflows/core";
import { plural } from "../output/amounts.ts";
import { dataOf, listOf, numberIn, pick, textOf } from "./format.ts";

/** One candidate in one stage of a search. */
export interface Trial {
  name: string;
  prompts: string;
  /** `baseline`, `winner`, both or neither. */
  roles: string[];
  scores: { call: ShownCall; score: number }[];
  mean: number;
}

const ROUND_COST = 0.1;

/** From the child runs that the search has scored. */
export function trialsOf(run: ShownRun): Trial[] {
  const recorded = new Map(dataOf(run.records, "trial").map((data) => [pick(data, "runId"), pick(data, "score")]));
  const scoreOf = ({ result }: ShownCall): number => Number(recorded.get(textOf(pick(result, "runId"))));
  const promptsOf = ({ args }: ShownCall): string => textOf(pick(args, "args", "prompts"));
  const scored = run.calls.filter((call) => hasRole(call, "child") && !Number.isNaN(scoreOf(call)));
  const roles = { baseline: scored[0] && promptsOf(scored[0]), winner: winnerAmong(run, scored) };
  return [...Map.groupBy(scored, ({ phase }) => phase)].flatMap(([phase, stage]) =>
    [...Map.groupBy(stage, promptsOf)].map(([prompts, runs]) => {
      const scores = runs.map((call) => ({ call, score: scoreOf(call) }));
      return {
        name: phase ?? "trial",
        prompts,
        roles: Object.entries(roles).flatMap(([role, own]) => (own === prompts ? role : [])),
        scores,
        mean: scores.reduce((total, { score }) => total + score, 0) / scores.length,
      };
    }),
  );
}

/** The prompts that the search wrote into its folder `best`. */
function winnerAmong({ calls }: ShownRun, scored: readonly ShownCall[]): string | undefined {
  const written = calls.flatMap(({ label, args }) => {
    const name = /^write best\/(.+)\.md$/.exec(label)?.[1];
    return name ? [{ name, text: pick(args, "input") }] : [];
  });
  const candidates = written.length > 0 ? scored.map(({ args }) => pick(args, "args", "prompts")) : [];
  const winner = candidates.find((one) => written.every(({ name, text }) => `${pick(one, name)}\n` === text));
  return winner === undefined ? undefined : textOf(winner);
}

/** How a score came about. It is not the judge's, which the same page shows too. */
export function scoreParts({ call, score }: Trial["scores"][number]): string {
  const result = pick(call.result, "result");
  const status = textOf(pick(result, "status"));
  if (status !== "shipped") return `${status}, which scores 0`;
  const answers = listOf(pick(result, "answers"));
  const passes = answers.filter((answer) => answer === "PASS").length;
  const extra = (numberIn(pick(result, "rounds")) ?? 1) - 1;
  const judged =
    answers.length > 0 ? `${(passes / 8).toFixed(3)} for ${passes} of 8 answers` : "0 since the judge failed";
  const sum =
    extra > 0 ? `${judged}, less ${(ROUND_COST * extra).toFixed(1)} for ${plural(extra, "extra round")}` : judged;
  const plain = passes / 8 - ROUND_COST * extra;
  if (score !== 0 || Math.abs(plain) < 1e-9) return sum;
  if (answers.slice(0, 2).includes("FAIL")) return "judged incomplete or incorrect, which scores 0";
  return plain < 0 ? `${sum}, and never below 0` : "the item's own check failed, which scores 0";
}
