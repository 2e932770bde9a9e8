import type { Json, JsonObject, Question } from "@workflows/core";
import { usageError } from "../flags.ts";
import { fieldsOf } from "../output/question.ts";
import { listOf, pick, textOf, wordsOf } from "../report/format.ts";

interface Choice {
  value: Json;
  label: string;
  description?: string;
}

export interface FormField {
  /** Where its value goes in the answer. Empty when it is the whole answer. */
  place: string[];
  label: string;
  hint?: string;
  /** `lines` is a list with one item a line, and `json` is whatever no other control fits. */
  kind: "text" | "number" | "integer" | "one" | "any" | "lines" | "json";
  choices?: Choice[];
  allowOther?: boolean;
  required: boolean;
  preset?: Json;
}

const YES_NO = [
  { value: true, label: "Yes" },
  { value: false, label: "No" },
];

/** A typed workflow's questionnaire, or else the question's schema. */
export function formOf(question: Question): FormField[] {
  if (!question.questionnaire) return fromSchema(question.schema ?? { type: "string" }, [], true);
  return fieldsOf(question).map(({ key, header, question: asked, kind, options, allowOther, type, ...field }) => ({
    place: [key],
    label: asked || header,
    required: !field.optional && field.default === undefined && kind !== "multi",
    preset: field.default ?? options?.find(({ recommended }) => recommended)?.value,
    ...(options?.length
      ? { kind: kind === "multi" ? "any" : "one", choices: [...options], allowOther }
      : controlFor({ type: type ?? "string" })),
  }));
}

function fromSchema(schema: Json, place: string[], required: boolean): FormField[] {
  const properties = Object.entries(pick(schema, "properties") ?? {});
  if (properties.length > 0) {
    const needed = listOf(pick(schema, "required"));
    return properties.flatMap(([name, inner]) =>
      fromSchema(inner, [...place, name], required && needed.includes(name)),
    );
  }
  const label = wordsOf(pick(schema, "title")) ?? (place.join(" › ") || "Your answer");
  const hint = wordsOf(pick(schema, "description"));
  return [{ place, label, hint, required, preset: pick(schema, "default"), ...controlFor(schema) }];
}

function controlFor(schema: Json): Pick<FormField, "kind" | "choices"> {
  const type = pick(schema, "type");
  const choices = type === "boolean" ? YES_NO : choicesIn(schema);
  if (choices) return { kind: "one", choices };
  if (type === "number" || type === "integer") return { kind: type };
  if (type !== "array") return { kind: type === "string" ? "text" : "json" };
  const items = pick(schema, "items");
  const several = choicesIn(items);
  if (several) return { kind: "any", choices: several };
  return { kind: items === undefined || pick(items, "type") === "string" ? "lines" : "json" };
}

function choicesIn(schema: Json | undefined): Choice[] | undefined {
  const listed = listOf(pick(schema, "enum")).map((value) => ({ const: value }));
  const members = listed.length > 0 ? listed : listOf(pick(schema, "anyOf") ?? pick(schema, "oneOf"));
  if (members.length === 0 || members.some((member) => pick(member, "const") === undefined)) return undefined;
  return members.map((member) => ({
    value: pick(member, "const") as Json,
    label: wordsOf(pick(member, "title")) ?? textOf(pick(member, "const")),
    description: wordsOf(pick(member, "description")),
  }));
}

/** The text for `--answer`. A control is named after the number of its field, and a choice goes by its number too. */
export function answerFrom(question: Question, given: URLSearchParams): string {
  const answer: JsonObject = Object.create(null);
  for (const [index, field] of formOf(question).entries()) {
    const value = valueFrom(field, given, `field-${index}`);
    if (value === undefined && field.required) throw usageError(`${field.label} needs a value`);
    if (value === undefined) continue;
    if (field.place.length === 0) return typeof value === "string" ? value : JSON.stringify(value);
    let object = answer;
    for (const name of field.place.slice(0, -1)) {
      object[name] ??= Object.create(null);
      object = object[name] as JsonObject;
    }
    object[field.place.at(-1) as string] = value;
  }
  return JSON.stringify(answer);
}

function valueFrom(
  { kind, label, choices = [], required, preset }: FormField,
  given: URLSearchParams,
  name: string,
): Json | undefined {
  if (kind === "one" || kind === "any") {
    const other = given.get(`${name}-other`)?.trim();
    const ticked = choices.filter((_, index) => given.getAll(name).includes(String(index)));
    const values = [...ticked.map(({ value }) => value), ...(other ? [other] : [])];
    return kind === "one" ? values.at(-1) : values;
  }
  const text = (given.get(name) ?? "").replaceAll("\r\n", "\n");
  if (kind === "lines")
    return text.trim() || required || preset ? text.split("\n").flatMap((line) => line.trim() || []) : undefined;
  if (text.trim() === "") return undefined;
  if (kind === "text") return text;
  try {
    return kind === "json" ? JSON.parse(text) : Number(text);
  } catch (error) {
    throw usageError(`${label} must be JSON, with quotes around a text: ${(error as Error).message}`);
  }
}
