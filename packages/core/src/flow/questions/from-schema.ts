import type { Json } from "../../base/json.ts";
import type { Questionnaire, QuestionnaireQuestion, QuestionnaireStep } from "../build/types.ts";

/** The keywords that a form reads. */
export interface FormSchema {
  type?: string;
  title?: string;
  description?: string;
  default?: Json;
  const?: Json;
  enum?: Json[];
  anyOf?: FormSchema[];
  items?: FormSchema;
  properties?: Record<string, FormSchema>;
  required?: string[];
}

export interface Field {
  key: string;
  /** Where the answer goes in the output. Empty when the output is not an object. */
  place: string[];
  schema: FormSchema;
}

export function fieldsOf(schema: FormSchema, place: string[] = []): Field[] {
  if (!schema.properties) return [{ key: place.join(".") || "answer", place, schema }];
  return Object.entries(schema.properties).flatMap(([name, inner]) => fieldsOf(inner, [...place, name]));
}

/** The literals of a schema that allows nothing else. */
export function choicesOf(schema: FormSchema = {}): FormSchema[] | undefined {
  if (schema.enum) return schema.enum.map((value) => ({ const: value }));
  if ("const" in schema) return [{ const: schema.const }];
  return schema.anyOf?.every((member) => "const" in member) ? schema.anyOf : undefined;
}

export function questionnaireOf({ questionnaire, output }: QuestionnaireStep): Questionnaire {
  const schema: FormSchema = output;
  return questionnaire ?? { ...(schema.title && { title: schema.title }), questions: fieldsOf(schema).map(toQuestion) };
}

function toQuestion({ key, schema }: Field): QuestionnaireQuestion {
  const header = schema.title ?? key;
  const asked = { key, header, question: schema.description ?? header };
  const many = schema.type === "array";
  const options = choicesOf(many ? schema.items : schema)?.map(({ const: value, title, description }) => ({
    value: String(value),
    label: title ?? String(value),
    ...(description && { description }),
    ...([schema.default].flat().includes(value) && { recommended: true }),
  }));
  return options ? { ...asked, kind: many ? "multi" : "single", options } : { ...asked, kind: "text" };
}
