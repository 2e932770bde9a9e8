import type { Json, Question, QuestionnaireQuestion } from "@workflows/core";
import { shellWord } from "./print.ts";

export interface Field extends QuestionnaireQuestion {
  /** These come from the step's output schema, if it has one. */
  type?: string;
  default?: Json;
  optional?: boolean;
}

interface Shape extends Pick<Field, "type" | "default"> {
  properties?: Record<string, Shape>;
  required?: string[];
}

const EXPECTED: Record<string, string> = {
  boolean: "yes or no",
  integer: "a whole number",
  number: "a number",
  array: "a list with commas",
};

export function fieldsOf({ questionnaire, schema }: Question): Field[] {
  return (questionnaire?.questions ?? []).map((field) => {
    let shape = schema as Shape | undefined;
    let optional = false;
    for (const name of shape?.properties ? field.key.split(".") : []) {
      optional ||= !shape?.required?.includes(name);
      shape = shape?.properties?.[name];
    }
    return { ...field, type: shape?.type, default: shape?.default, optional: shape && optional };
  });
}

/** The question, with what a person who types its answer needs to know. */
export function fieldPrompt({ header, question, kind, options, allowOther, type = "", ...rest }: Field): string {
  const values = options?.map(({ value }) => value).join(", ");
  const choices = values && `${kind === "multi" ? "any" : "one"} of ${values}${allowOther ? ", or your own" : ""}`;
  const blank = rest.default === undefined ? rest.optional && "optional" : `default ${JSON.stringify(rest.default)}`;
  const hints = [choices || EXPECTED[type], blank].filter(Boolean).join("; ");
  return `${rest.section ? `${rest.section}: ` : ""}${question || header}${hints && ` (${hints})`}`;
}

export function choicesOf(schema: Json | undefined): Json[] | undefined {
  const choices = (schema as { enum?: Json[] } | undefined)?.enum;
  return Array.isArray(choices) && choices.every((choice) => typeof choice !== "object") ? choices : undefined;
}

/** An open question, and the command that answers it. */
export function questionLines(runId: string, asked: Question): string[] {
  const { id, question, schema, violation } = asked;
  const fields = fieldsOf(asked);
  const details =
    fields.length > 0
      ? fields.map((field) => `  ${field.key}: ${fieldPrompt(field)}`)
      : schema === undefined
        ? []
        : [`  ${expectation(schema)}`];
  const blank = Object.fromEntries(fields.map(({ key, kind }) => [key, kind === "multi" ? ["<answer>"] : "<answer>"]));
  const answer = shellWord(fields.length > 0 ? JSON.stringify(blank) : "<answer>");
  return [
    ...(violation ? [`the answer was not taken: ${violation}`] : []),
    `waiting: ${question}`,
    ...(asked.request === undefined ? [] : [`  request: ${JSON.stringify(asked.request)}`]),
    ...details,
    `answer with: workflows resume ${runId} --question ${id} --answer ${answer}`,
  ];
}

function expectation(schema: Json): string {
  const choices = choicesOf(schema);
  if (choices) return `one of ${choices.join(", ")}`;
  return (schema as { type?: string }).type === "boolean" ? "yes or no" : `schema: ${JSON.stringify(schema)}`;
}
