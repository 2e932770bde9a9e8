import { confirm, isCancel, log, multiselect, select, text } from "@clack/prompts";
import type { Json, Question } from "@workflows/core";
import { plain } from "./output/print.ts";
import { choicesOf, type Field, fieldsOf } from "./output/question.ts";

const OTHER = "\0other";

/** Gives `undefined` when the person dismisses the question, which leaves the run waiting. */
export async function askInline(question: Question, signal: AbortSignal): Promise<Json | undefined> {
  if (question.violation) log.error(plain(question.violation));
  const fields = fieldsOf(question);
  if (fields.length === 0) return askOne(question, signal);
  const answers: Record<string, Json> = {};
  for (const field of fields) {
    const answer = await askField(field, signal);
    if (answer === undefined) return undefined;
    answers[field.key] = answer;
  }
  return answers;
}

async function askOne({ question, schema }: Question, signal: AbortSignal): Promise<Json | undefined> {
  const message = plain(question);
  const { type } = (schema ?? {}) as { type?: string };
  const choices = choicesOf(schema);
  if (type === "boolean") return given(await confirm({ message, signal }));
  if (!choices) {
    const placeholder =
      type === "object" || type === "array" ? plain(`JSON that fits ${JSON.stringify(schema)}`) : undefined;
    return given(await text({ message, placeholder, defaultValue: "", signal }));
  }
  const options = choices.map((choice, value) => ({ value, label: plain(String(choice)) }));
  const index = given(await select({ message, options, signal }));
  return index === undefined ? undefined : choices[index];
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

function given<T>(answer: T): Exclude<T, symbol> | undefined {
  return isCancel(answer) ? undefined : (answer as Exclude<T, symbol>);
}
