import type { TSchema } from "typebox";
import type { Json } from "../../base/json.ts";
import type { Questionnaire, QuestionnaireQuestion, QuestionnaireStep } from "../build/types.ts";

/** The keywords that a form reads. */
export interface FormSchema {
  type?: string;
  title?: string;
  description?: string;
  /** Marks a question that wants a longer answer. */
  chat?: boolean;
  section?: string;
  allowOther?: boolean;
  /** Of one literal in a union. */
  recommended?: boolean;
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
  /** The heading of the nested object that holds it. */
  section?: string;
}

export function fieldsOf(schema: FormSchema, place: string[] = [], outer?: string): Field[] {
  if (!schema.properties)
    return [{ key: place.join(".") || "answer", place, schema, section: schema.section ?? outer }];
  const section = place.length === 0 ? undefined : (schema.section ?? schema.title ?? place.at(-1));
  return Object.entries(schema.properties).flatMap(([name, inner]) => fieldsOf(inner, [...place, name], section));
}

/** The literals of a schema that allows nothing else. */
export function choicesOf(schema: FormSchema = {}): FormSchema[] | undefined {
  if (schema.enum) return schema.enum.map((value) => ({ const: value }));
  if ("const" in schema) return [{ const: schema.const }];
  return schema.anyOf?.every((member) => "const" in member) ? schema.anyOf : undefined;
}

export function questionnaireOf({ questionnaire, output }: QuestionnaireStep): Questionnaire {
  return questionnaire ?? questionnaireFromSchema(output);
}

/** The questions that a questionnaire step with this `output` asks. */
export function questionnaireFromSchema(output: TSchema): Questionnaire {
  const schema: FormSchema = output;
  return { ...(schema.title && { title: schema.title }), questions: fieldsOf(schema).map(toQuestion) };
}

function toQuestion({ key, schema, section }: Field): QuestionnaireQuestion {
  const header = schema.title ?? key;
  const asked = {
    key,
    header,
    question: schema.description ?? header,
    ...(section && { section }),
    ...(schema.allowOther && { allowOther: true }),
  };
  if (schema.chat) return { ...asked, kind: "chat" };
  const many = schema.type === "array";
  const options = choicesOf(many ? schema.items : schema)?.map(({ const: value, title, description, recommended }) => ({
    value: String(value),
    label: title ?? String(value),
    ...(description && { description }),
    ...((recommended || [schema.default].flat().includes(value)) && { recommended: true }),
  }));
  return options ? { ...asked, kind: many ? "multi" : "single", options } : { ...asked, kind: "text" };
}
