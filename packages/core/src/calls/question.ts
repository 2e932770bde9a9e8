import type { Json, JsonObject } from "../base/json.ts";
import { oneLine } from "../base/text.ts";
import type { CallSpec } from "../engine/call.ts";
import type { Scope } from "../engine/scope.ts";
import type { Question } from "../journal/entries.ts";
import { type AnswerCheck, answerCheck } from "../sessions/answer.ts";
import { readOptions, requireText } from "./arguments.ts";

/** A call that ends when the newest answer saved for it passes `check`, and until then leaves the run waiting. */
export function questionCall(
  { execution }: Scope,
  question: Omit<Question, "id" | "violation">,
  loadCheck: () => Promise<AnswerCheck>,
): CallSpec {
  return {
    kind: "input",
    label: oneLine(question.question, 80),
    args: { ...question },
    async run(call, signal) {
      const check = await loadCheck();
      const saved = execution.journal.read("answer", { call: call.id, details: true }).at(-1);
      const verdict = saved && check(JSON.parse(saved.detail as string));
      if (verdict?.accepted) return verdict.answer;
      return execution.leaveOpen({ id: call.id, ...question, ...(verdict && { violation: verdict.problem }) }, signal);
    },
  };
}

export function inputCall(scope: Scope, given: Json | undefined, options?: Json): CallSpec {
  const question = requireText(given, "a question");
  const { schema } = readOptions<{ schema?: JsonObject }>("input", options, { schema: "object" });
  return questionCall(scope, { question, ...(schema && { schema }) }, async () => {
    const check = await answerCheck(schema ?? { type: "string" });
    return (answer) => {
      const asGiven = check(answer);
      if (asGiven.accepted || typeof answer !== "string") return asGiven;
      const converted = typedValue(answer);
      return converted === undefined ? asGiven : check(converted);
    };
  });
}

/** What a person means by text typed where something else is wanted: a number, yes or no, or JSON. */
export function typedValue(text: string): Json | undefined {
  if (/^\s*(y|yes|true)\s*$/i.test(text)) return true;
  if (/^\s*(n|no|false)\s*$/i.test(text)) return false;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
