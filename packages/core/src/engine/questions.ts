import { hasRole } from "../journal/call-kinds.ts";
import type { Question } from "../journal/entries.ts";
import type { History } from "../journal/history.ts";

/** The questions that have no answer yet, also while other branches of the run still work. */
export function openQuestions(history: History): Question[] {
  return [...history.calls.values()]
    .filter((call) => hasRole(call, "question") && call.state === "open")
    .map((call) => ({
      id: call.id,
      ...(history.args(call) as Omit<Question, "id">),
      ...history.read("question", { call: call.id }).at(-1)?.data,
    }));
}
