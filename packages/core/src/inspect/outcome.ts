import type { Remedy } from "../base/errors.ts";
import type { Json } from "../base/json.ts";
import type { Ending, Question, Repeated, RunHeader, Totals } from "../journal/entries.ts";
import { type Spend, spendOf } from "../journal/totals.ts";

export type RunEnding =
  /** `exitCode` is what the workflow's `meta.exit` gives for the result. */
  | { status: "finished"; result: Json; report: string[]; exitCode: number }
  /** `location` is `file:line` in the author's script. `repeated` marks the failure of the attempt before. */
  | { status: "failed"; error: string; code?: string; location?: string; remedies?: Remedy[]; repeated?: Repeated }
  /** `question` is the first of `questions`. */
  | { status: "waiting"; question: Question; questions: Question[] }
  /** `pausedUntil` is when a queued run that has left its worker comes back. */
  | { status: "interrupted"; pausedUntil?: string };

/**
 * How a start or a resume ended. Every run that is not `finished` can be resumed. With `follow`, the `follower` is a
 * run that is ready to follow the pull requests, and `resumeRun` sets it going.
 */
export type RunOutcome = { runId: string; follower?: string } & RunEnding & { workflow: string; title: string } & Spend;

export function publicEnding(ending: Ending): RunEnding {
  if (ending.status === "interrupted") {
    const { status, pausedUntil } = ending;
    return pausedUntil === undefined ? { status } : { status, pausedUntil: new Date(pausedUntil).toISOString() };
  }
  if (ending.status === "waiting") return { ...ending, question: ending.questions[0] as Question };
  if (ending.status === "finished") return ending;
  const { message, ...rest } = ending.error;
  return { status: ending.status, error: message, ...rest, ...(ending.repeated && { repeated: ending.repeated }) };
}

export function outcomeOf({ runId, workflow, title }: RunHeader, ending: Ending, totals: Totals): RunOutcome {
  return { runId, ...publicEnding(ending), workflow, title, ...spendOf(totals) };
}
