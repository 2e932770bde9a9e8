import { confirm, isCancel, log, multiselect, select, text } from "@clack/prompts";
import { answerOf, type Field, formOf, type Json, type Question, valueIn } from "@workflows/core";
import { plain } from "../output/print.ts";
import { fieldPrompt } from "../output/question.ts";

const [OTHER, SKIP] = [-1, -2];

/** It has no `value` when the field is left out. */
type Given = { value?: Json };

/** What was given so far, by question, so that one refused field does not cost the others. */
const drafts = new Map<number, (Json | undefined)[]>();

/** Gives `undefined` when the person dismisses the question, which leaves the run waiting. */
export async function askInline(question: Question, signal: AbortSignal): Promise<Json | undefined> {
  const { id, violation, request } = question;
  if (violation) log.error(plain(`That answer was not taken: ${violation.replaceAll("<root>: ", "")}`));
  if (request !== undefined) log.info(plain(typeof request === "string" ? request : JSON.stringify(request, null, 2)));
  const fields = formOf(question).map((field) => ({
    ...field,
    label: field.place.length === 0 ? question.question : [field.label, field.hint].filter(Boolean).join(": "),
  }));
  if (question.question !== fields[0]?.label) log.step(plain(question.question));

  const values = drafts.get(id) ?? [];
  if (fields.length > 1) drafts.set(id, values);
  for (const [index, field] of fields.entries()) {
    const given = await (field.choices ? choose : type)(field, values[index], signal);
    if (!given) return undefined;
    values[index] = given.value;
  }
  return answerOf(fields, values);
}

async function type(field: Field, draft: Json | undefined, signal: AbortSignal): Promise<Given | undefined> {
  function validate(typed = ""): string | undefined {
    try {
      return void valueIn(field, typed);
    } catch {
      return plain(`Type ${field.expected}`);
    }
  }
  const initialValue = field.kind === "json" ? JSON.stringify(draft) : draft?.toString();
  const typed = await text({ message: plain(fieldPrompt(field)), initialValue, defaultValue: "", validate, signal });
  return isCancel(typed) ? undefined : { value: valueIn(field, typed) };
}

async function choose(field: Field, draft: Json | undefined, signal: AbortSignal): Promise<Given | undefined> {
  const { kind, choices = [], allowOther, required, preset } = field;
  const message = plain(field.label);
  if (required && choices[0]?.value === true && choices[1]?.value === false && choices.length === 2) {
    const value = await confirm({ message, initialValue: (draft ?? preset) !== false, signal });
    return isCancel(value) ? undefined : { value };
  }
  const options = choices.map(({ label, description, recommended }, value) => ({
    ...{ value, label: plain(recommended ? `${label} (recommended)` : label) },
    hint: description && plain(description),
  }));
  if (allowOther) options.push({ value: OTHER, label: "Something else", hint: undefined });
  if (kind === "one" && !required && preset === undefined)
    options.push({ value: SKIP, label: "Skip", hint: undefined });
  const before = [draft ?? preset ?? []].flat();
  const initialValues = before.map((one) => choices.findIndex(({ value }) => value === one));

  const picked = await (kind === "one"
    ? select({ message, options, initialValue: initialValues[0], signal })
    : multiselect({ message, options, initialValues, required: false, signal }));
  if (isCancel(picked)) return undefined;
  const own = { ...field, kind: "text", expected: "", required: kind === "one" } as const;
  const other = [picked].flat().includes(OTHER) ? await type(own, before[initialValues.indexOf(OTHER)], signal) : {};
  const values = [picked].flat().map((index) => (index === OTHER ? other?.value : choices[index]?.value));
  return other && { value: kind === "one" ? values[0] : values.filter((value) => value !== undefined) };
}
