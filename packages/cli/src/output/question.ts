import { type Field, formOf, type Question } from "@workflows/core";
import { shellWord } from "./print.ts";

/** A field, with what a person who types its answer needs to know. */
export function fieldPrompt({ label, expected }: Field): string {
  return `${label}${expected && ` (${expected})`}`;
}

/** An open question, and the command that answers it. */
export function questionLines(runId: string, asked: Question): string[] {
  const { id, question, questionnaire, schema, violation } = asked;
  const fields = formOf(asked);
  const choices =
    fields.length === 1 && fields[0]?.place.length === 0 && fields[0].kind === "one" && fields[0].expected;
  const details = questionnaire
    ? fields.map((field) => `  ${field.place[0]}: ${fieldPrompt(field)}`)
    : schema === undefined
      ? []
      : [`  ${choices || `schema: ${JSON.stringify(schema)}`}`];
  const blank = fields.map(({ place, kind }) => [place[0], kind === "any" ? ["<answer>"] : "<answer>"]);
  const answer = shellWord(questionnaire ? JSON.stringify(Object.fromEntries(blank)) : "<answer>");
  return [
    ...(violation ? [`the answer was not taken: ${violation}`] : []),
    `waiting: ${question}`,
    ...(asked.request === undefined ? [] : [`  request: ${JSON.stringify(asked.request)}`]),
    ...details,
    `answer with: workflows resume ${runId} --question ${id} --answer ${answer}`,
  ];
}
