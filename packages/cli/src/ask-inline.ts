import { log, multiselect, select, text } from "@clack/prompts";
import type { Json, Question } from "@workflows/core";
import { askValue, given } from "./ask-value.ts";
import { plain } from "./output/print.ts";
import { type Field, fieldPrompt, fieldsOf } from "./output/question.ts";

const OTHER = "\0other";

type Answer = string | string[];

/** What was typed so far, by question, so that one refused field does not cost the others. */
const drafts = new Map<number, Map<string, Answer>>();

/** Gives `undefined` when the person dismisses the question, which leaves the run waiting. */
export async function askInline(question: Question, signal: AbortSignal): Promise<Json | undefined> {
  if (question.violation)
    log.error(plain(`That answer was not taken: ${question.violation.replaceAll("<root>: ", "")}`));
  const { request } = question;
  if (request !== undefined) log.info(plain(typeof request === "string" ? request : JSON.stringify(request, null, 2)));
  const fields = fieldsOf(question);
  if (fields.length === 0) return askValue(question.question, question.schema, signal);
  if (question.question !== fields[0]?.question) log.step(plain(question.question));
  const answers = drafts.get(question.id) ?? new Map<string, Answer>();
  drafts.set(question.id, answers);
  for (const field of fields) {
    const answer = await askField(field, answers.get(field.key), signal);
    if (answer === undefined) return undefined;
    answers.set(field.key, answer);
  }
  return Object.fromEntries(answers);
}

async function askField(field: Field, draft: Answer | undefined, signal: AbortSignal): Promise<Answer | undefined> {
  const message = plain(`${field.section ? `${field.section}: ` : ""}${field.question || field.header}`);
  const type = async (message: string, initialValue?: string): Promise<string | undefined> =>
    given(await text({ message, initialValue, defaultValue: "", signal }));
  if (!field.options?.length) return type(plain(fieldPrompt(field)), draft?.toString());

  const options = field.options.map(({ value, label, description, recommended }) => ({
    value,
    label: plain(recommended ? `${label} (recommended)` : label),
    hint: description && plain(description),
  }));
  if (field.allowOther) options.push({ value: OTHER, label: "Something else", hint: undefined });
  const before = [draft ?? field.options.flatMap(({ value, recommended }) => (recommended ? value : []))].flat();
  const own = before.find((one) => one !== "" && !options.some(({ value }) => value === one));
  const initialValues = before.map((one) => (one === own ? OTHER : one));
  if (field.kind !== "multi") {
    if (field.optional && field.default === undefined) options.push({ value: "", label: "Skip", hint: undefined });
    const choice = given(await select({ message, options, initialValue: initialValues[0], signal }));
    return choice === OTHER ? type(message, own) : choice;
  }
  const chosen = given(await multiselect({ message, options, initialValues, required: false, signal }));
  if (!chosen?.includes(OTHER)) return chosen;
  const other = await type(message, own);
  return other === undefined ? undefined : chosen.flatMap((value) => (value === OTHER ? other || [] : value));
}
