// The one reading of what a question asks for. The terminal, the app and Pi only draw its fields.
import { WorkflowError } from "../base/errors.ts";
import { isObject, type Json, type JsonObject } from "../base/json.ts";
import type { Question } from "./entries.ts";

export interface Field {
  /** Where its value goes in the answer. Empty when it is the whole answer. */
  place: string[];
  label: string;
  hint?: string;
  /** The part of the hint that says what the schema allows. */
  limits?: string;
  /** `one` and `any` are among the choices, `lines` is a list of texts, and `json` is whatever nothing else fits. */
  kind: "text" | "number" | "integer" | "one" | "any" | "lines" | "json";
  choices?: { value: Json; label: string; description?: string; recommended?: boolean }[];
  allowOther?: boolean;
  required: boolean;
  preset?: Json;
  /** The objects around it that the answer has to have, even if they stay empty. */
  within?: string[];
  /** The answer has to have this list, even if it stays empty. */
  needsList?: boolean;
  /** What to type, such as `a whole number; optional`. */
  expected: string;
}

const YES_NO = [
  { value: true, label: "Yes" },
  { value: false, label: "No" },
];

const shapeOf = (schema: Json | undefined): JsonObject => (isObject(schema) ? schema : {});
const listOf = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);
const wordsIn = (value: Json | undefined): string | undefined =>
  typeof value === "string" && value.trim() ? value : undefined;

/** A typed workflow's questionnaire, or else the question's schema. */
export function formOf({ questionnaire, schema }: Pick<Question, "questionnaire" | "schema">): Field[] {
  const fields = fromSchema(schema ?? { type: "string" }, [], true);
  if (!questionnaire) return fields;
  return questionnaire.questions.map(({ key, header, question, section, kind, options, allowOther }) => {
    const known = fields.find(({ place }) => place.join(".") === key || (place.length === 0 && schema !== undefined));
    const preset = known?.preset ?? options?.find(({ recommended }) => recommended)?.value;
    const control = options?.length
      ? { kind: kind === "multi" ? ("any" as const) : ("one" as const), choices: [...options], allowOther }
      : known && known.kind !== "json"
        ? { kind: known.kind, choices: known.choices }
        : { kind: "text" as const };
    const required = (known?.required ?? true) && known?.preset === undefined && kind !== "multi";
    const label = `${section ? `${section}: ` : ""}${question || header}`;
    return described(
      { place: [key], label, hint: known?.limits, required, preset, ...control, needsList: known?.required ?? true },
      known?.preset,
    );
  });
}

function fromSchema(schema: Json, place: string[], required: boolean, outer: string[] = []): Field[] {
  const { properties, required: needed, title, description, default: preset } = shapeOf(schema);
  const inner = Object.entries(shapeOf(properties));
  const within = required ? place : outer;
  if (inner.length > 0)
    return inner.flatMap(([name, one]) =>
      fromSchema(one, [...place, name], required && listOf(needed).includes(name), within),
    );
  const limits = limitsOf(shapeOf(schema));
  const label = wordsIn(title) ?? (place.join(" › ") || "Your answer");
  return [
    described(
      {
        place,
        within: outer,
        label,
        hint: [wordsIn(description), limits].filter(Boolean).join(" ") || undefined,
        limits,
        required,
        preset,
        ...controlFor(schema),
      },
      preset,
      schema,
    ),
  ];
}

function limitsOf(schema: JsonObject): string | undefined {
  const words = {
    ...{ minLength: "at least % characters", maxLength: "at most % characters", pattern: "like the pattern %" },
    ...{ minimum: "at least %", maximum: "at most %", exclusiveMinimum: "over %", exclusiveMaximum: "under %" },
    ...{ multipleOf: "a multiple of %", minItems: "at least % of them", maxItems: "at most % of them" },
  };
  const all = Object.entries(words).flatMap(([key, text]) =>
    key in schema ? text.replace("%", () => String(schema[key])) : [],
  );
  return all.length > 0 ? `Give ${all.join(", and ")}.` : undefined;
}

function controlFor(schema: Json): Pick<Field, "kind" | "choices"> {
  const { type, items } = shapeOf(schema);
  const choices = type === "boolean" ? YES_NO : choicesIn(schema);
  if (choices) return { kind: "one", choices };
  if (type === "number" || type === "integer") return { kind: type };
  if (type !== "array") return { kind: type === "string" ? "text" : "json" };
  const several = choicesIn(items);
  if (several) return { kind: "any", choices: several };
  return { kind: items === undefined || shapeOf(items).type === "string" ? "lines" : "json" };
}

function choicesIn(schema: Json | undefined): Field["choices"] {
  const { enum: listed, anyOf, oneOf } = shapeOf(schema);
  const members = listed
    ? listOf(listed).map((value): JsonObject => ({ const: value }))
    : listOf(anyOf ?? oneOf).map(shapeOf);
  if (members.length === 0 || members.some((member) => member.const === undefined)) return undefined;
  return members.map(({ const: value = null, title, description }) => ({
    ...{ value, label: wordsIn(title) ?? (typeof value === "string" ? value : JSON.stringify(value)) },
    description: wordsIn(description),
  }));
}

function described(field: Omit<Field, "expected">, preset: Json | undefined, schema?: Json): Field {
  const { kind, choices, allowOther, required } = field;
  const values = choices?.map(({ value }) => (typeof value === "string" ? value : JSON.stringify(value))).join(", ");
  const among = choices === YES_NO ? "yes or no" : `${kind} of ${values}${allowOther ? ", or your own" : ""}`;
  const json = `JSON that fits ${JSON.stringify(schema)}`;
  const what = {
    text: "",
    number: "a number",
    integer: "a whole number",
    lines: "a list with commas",
    one: among,
    any: among,
    json,
  };
  const blank = preset === undefined ? !required && kind !== "any" && "optional" : `default ${JSON.stringify(preset)}`;
  return { ...field, expected: [what[kind], blank].filter(Boolean).join("; ") };
}

/** What a text that was typed into a field means. A blank one that may be left out has no value. */
export function valueIn(field: Field, text: string, separator: string = ","): Json | undefined {
  const { kind, label, required, expected } = field;
  if (text.trim() === "" && !required) return undefined;
  if (kind === "lines") return text.split(separator).flatMap((entry) => entry.trim() || []);
  if (kind !== "number" && kind !== "integer" && kind !== "json") return text;
  try {
    const value = kind === "json" ? JSON.parse(text) : Number(text.trim() || undefined);
    if (kind === "json" || (kind === "number" ? Number.isFinite(value) : Number.isInteger(value))) return value;
  } catch {
    // The message says what fits.
  }
  throw new WorkflowError("usage", `${label} must be ${expected}`);
}

/** The answer that has these values, one for each field. A field without one is left out. */
export function answerOf(fields: readonly Field[], values: readonly (Json | undefined)[]): Json {
  const answer: JsonObject = Object.create(null);
  const objectAt = (names: string[]): JsonObject =>
    names.reduce(
      (outer, name) => Object.assign(outer, { [name]: outer[name] ?? Object.create(null) })[name] as JsonObject,
      answer,
    );
  for (const [index, { place, within = [], kind, required, needsList }] of fields.entries()) {
    const value = values[index];
    objectAt(within);
    const isUnticked = kind === "any" && Array.isArray(value) && value.length === 0;
    if (value === undefined || (isUnticked && !required && !needsList)) continue;
    if (place.length === 0) return value;
    objectAt(place.slice(0, -1))[place.at(-1) as string] = value;
  }
  return answer;
}
