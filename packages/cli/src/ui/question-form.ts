import { answerOf, type Field, formOf, type Json, type Question, valueIn } from "@workflows/core";
import { usageError } from "../input/flags.ts";
/** The text for `--answer`. A control is named after the number of its field, and a choice goes by its number too. */
export function answerFrom(question: Question, given: URLSearchParams): string {
  const fields = formOf(question);
  const values = fields.map((field, index) => {
    const value = valueFrom(field, given, `field-${index}`);
    if (value === undefined && field.required) throw usageError(`${field.label} needs a value`);
    return value;
  });
  const answer = answerOf(fields, values);
  return typeof answer === "string" ? answer : JSON.stringify(answer);
}

function valueFrom(field: Field, given: URLSearchParams, name: string): Json | undefined {
  const { kind, choices } = field;
  const text = (given.get(choices ? `${name}-other` : name) ?? "").replaceAll("\r\n", "\n").replace(/\n+$/, "");
  if (!choices) return text.trim() || kind === "lines" ? valueIn(field, text, "\n") : undefined;
  const ticked = choices.filter((_, index) => given.getAll(name).includes(String(index)));
  const values = [...ticked.map(({ value }) => value), ...(text.trim() ? [text.trim()] : [])];
  return kind === "one" ? values.at(-1) : values;
}
