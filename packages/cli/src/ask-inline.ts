import { log, multiselect, select, text } from "@clack/prompts";
import type { Json, Question } from "@workflows/core";
import { askValue, given } from "./ask-value.ts";
import { plain } from "./output/print.ts";
import { type Field, fieldsOf } from "./output/question.ts";

const OTHER = "\0other";

/** Gives `undefined` when the person dismisses the question, which leaves the run waiting. */
export async function askInline(question: Question, signal: AbortSignal): Promise<Json | undefined> {
  if (question.violation)
    log.error(plain(`That answer was not taken: ${question.violation.replaceAll("<root>: ", "")}`));
  const fields = fieldsOf(question);
  if (fields.length === 0) return askValue(question.question, question.schema, signal);
  const answers: Record<string, Json> = {};
  for (const field of fields) {
    const answer = await askField(field, signal);
    if (answer === undefined) return undefined;
    answers[field.key] = answer;
  }
  return answers;
}

async function askField(field: Field, signal: AbortSignal): Promise<Json | undefined> {
  const message = plain(field.question || field.header);
  const type = async (): Promise<string | undefined> => given(await text({ message, defaultValue: "", signal }));
  if (!field.options?.length) return type();

  const options = field.options.map(({ value, label, description, recommended }) => ({
    value,
    label: plain(recommended ? `${label} (recommended)` : label),
    hint: description && plain(description),
  }));
  if (field.allowOther) options.push({ value: OTHER, label: "Something else", hint: undefined });
  if (field.kind !== "multi") {
    const initialValue = field.options.find(({ recommended }) => recommended)?.value;
    const choice = given(await select({ message, options, initialValue, signal }));
    return choice === OTHER ? type() : choice;
  }
  const chosen = given(await multiselect({ message, options, required: false, signal }));
  if (!chosen?.includes(OTHER)) return chosen;
  const other = await type();
  return other === undefined ? undefined : chosen.map((value) => (value === OTHER ? other : value));
}
