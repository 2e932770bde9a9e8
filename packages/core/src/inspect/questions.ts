import { openQuestions } from "../engine/questions.ts";
import type { Question } from "../journal/entries.ts";
import type { History } from "../journal/history.ts";

/** The questions of a running run that a person can answer now. */
export function liveQuestions(history: History): Question[] {
  return openQuestions(history).filter(({ id }) => awaitsAnswer(history, id));
}

/** A question stays open until the run has looked at its answer, which in the queue can take a while. */
export function awaitsAnswer(history: History, call: number): boolean {
  return history.read(["question", "answer"], { call }).at(-1)?.type !== "answer";
}
