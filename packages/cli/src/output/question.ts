import type { Json, Question } from "@workflows/core";
import { shellWord } from "./print.ts";

/** One question of a typed workflow's questionnaire. */
export interface Field {
  key: string;
  header: string;
  question: string;
  kind: "single" | "multi" | "text" | "chat";
  options?: { value: string; label: string; description?: string; recommended?: boolean }[];
  allowOther?: boolean;
}

export function fieldsOf({ questionnaire }: Question): Field[] {
  return (questionnaire?.questions ?? []) as unknown as Field[];
}

export function choicesOf(schema: Json | undefined): Json[] | undefined {
  const choices = (schema as { enum?: Json[] } | undefined)?.enum;
  return Array.isArray(choices) && choices.every((choice) => typeof choice !== "object") ? choices : undefined;
}

/** An open question, and the command that answers it. */
export function questionLines(runId: string, asked: Question): string[] {
  const { id, question, schema, violation } = asked;
  const fields = fieldsOf(asked);
  const details = fields.length > 0 ? fields.map(fieldLine) : schema === undefined ? [] : [`  ${expectation(schema)}`];
  const blank = Object.fromEntries(fields.map(({ key, kind }) => [key, kind === "multi" ? ["<answer>"] : "<answer>"]));
  const answer = shellWord(fields.length > 0 ? JSON.stringify(blank) : "<answer>");
  return [
    ...(violation ? [`the answer was not taken: ${violation}`] : []),
    `waiting: ${question}`,
    ...details,
    `answer with: workflows resume ${runId} --question ${id} --answer ${answer}`,
  ];
}

function fieldLine({ key, header, question, kind, options }: Field): string {
  const choices = options?.length
    ? ` (${kind === "multi" ? "any" : "one"} of ${options.map(({ value }) => value).join(", ")})`
    : "";
  return `  ${key}: ${question || header}${choices}`;
}

function expectation(schema: Json): string {
  const choices = choicesOf(schema);
  if (choices) return `one of ${choices.join(", ")}`;
  return (schema as { type?: string }).type === "boolean" ? "yes or no" : `schema: ${JSON.stringify(schema)}`;
}
