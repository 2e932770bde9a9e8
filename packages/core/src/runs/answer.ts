import type { NewEntry, Store } from "@workflows/store";
import { WorkflowError } from "../base/errors.ts";
import type { Json } from "../base/json.ts";
import { hasRole } from "../journal/call-kinds.ts";
import { History } from "../journal/history.ts";
import { toEntry } from "../journal/read.ts";

export interface AnswerOptions {
  /** Answers an open question. Text is converted when the question wants a number, yes or no, or JSON. */
  answer?: Json;
  /** The `id` of that question. It may be left out when only one is open. */
  question?: number;
}

/** The entry that gives a question its answer. The call that asked checks it when the run goes on. */
export function answerEntry(store: Store, { answer, question }: AnswerOptions): NewEntry | undefined {
  if (answer === undefined && question === undefined) return undefined;
  if (answer === undefined) throw new WorkflowError("usage", "--question needs --answer");
  return toEntry({ type: "answer", call: questionToAnswer(store, question), detail: answer });
}

/** The number of the open question that `question` names, or of the only one. */
export function questionToAnswer(store: Store, question: number | undefined): number {
  const asked = [...new History(store).calls.values()].filter((call) => hasRole(call, "question"));
  const open = asked.filter((call) => call.state === "open");
  const list = open.map(({ id, label }) => `${id} (${label})`).join(", ");

  if (question === undefined && open.length > 1) {
    // Error ambiguous-question: Several questions are open.
    throw new WorkflowError(
      "ambiguous-question",
      `${open.length} questions are open; add --question with one of ${list}`,
    );
  }
  const target = open.find(({ id }) => question === undefined || id === question);
  if (target) return target.id;

  const answered = asked.some(({ id, state }) => id === question && state === "succeeded");
  const problem = answered
    ? `question ${question} has its answer already`
    : `there is no open question ${question ?? "to answer"}`;
  throw new WorkflowError(
    "no-question",
    `${problem}; ${open.length > 0 ? `open now: ${list}` : "resume without --answer"}`,
  );
}
