import type { Json, JsonObject } from "../base/json.ts";
import { oneLine } from "../base/text.ts";
import type { CallSpec } from "../engine/call.ts";
import type { Scope } from "../engine/scope.ts";
import type { Question } from "../journal/entries.ts";
import { detailOf } from "../journal/read.ts";
import { type AnswerCheck, answerCheck } from "../sessions/answer.ts";
import { readOptions, requireText } from "./arguments.ts";

/** A call that ends when the newest answer saved for it passes `check`, which may come in this attempt or a later one. */
export function questionCall(
  { execution }: Scope,
  question: Pick<Question, "question" | "schema" | "request" | "renderer"> & { questionnaire?: JsonObject },
  loadCheck: () => Promise<AnswerCheck>,
): CallSpec {
  return {
    kind: "input",
    label: oneLine(question.question, 80),
    args: { ...question },
    async run(call, signal) {
      const check = await loadCheck();
      const { journal } = execution;
      for (;;) {
        const saved = journal.read("answer", { call: call.id }).at(-1);
        const verdict = saved && check(detailOf(journal.store, saved));
        if (verdict?.accepted) return verdict.answer;
        const data = verdict ? { violation: verdict.problem } : {};
        const asked = { id: call.id, ...question, ...data } as Question;
        const again = journal.read("question", { call: call.id, after: saved?.seq }).length > 0;
        if (!again) journal.add({ type: "question", call: call.id, data });
        execution.emit({ type: "question", question: asked, again });
        await execution.leaveOpen(asked, signal);
      }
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
