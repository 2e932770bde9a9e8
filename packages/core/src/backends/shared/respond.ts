// How an agent that has tools hands in an answer, and what it is told about that.
import { isObject } from "../../base/json.ts";
import type { SendRequest } from "../../base/model.ts";
import { RESPOND, type ToolCall, type ToolResult, type Verdict } from "../../base/transcript.ts";

export { RESPOND };

const REMINDER =
  "Your turn ended without an answer. Call the respond tool now, with an answer that fits answer_schema.";

export const NO_SCHEMA = "This turn has no answer_schema. Give your whole reply as text.";
export const ANSWERED = "This turn already has its answer.";

const TYPES = ["object", "string", "number", "boolean", "null"];

/**
 * The same for every schema, since a changed tool would cost the provider's cache. Some providers refuse a parameter
 * without a type, or an array without `items`, so it lists every type.
 */
const ANSWER: object = {
  description: "The answer, as a JSON value",
  type: [...TYPES, "array"],
  items: { type: TYPES },
};

export const RESPOND_TOOL: { name: string; description: string; parameters: object } = {
  name: RESPOND,
  description:
    "Hand in your answer and end your turn. Call it once, after all other work is done. " +
    "The answer must match the JSON Schema in the newest answer_schema. Without one, reply in text instead.",
  parameters: { type: "object", required: ["answer"], properties: { answer: ANSWER } },
};

/** The message with which a send starts, if it has one. */
export function promptOf({ text, remind }: SendRequest): string | undefined {
  return remind ? REMINDER : text;
}

export function answerIn(input: unknown): unknown {
  return isObject(input) && "answer" in input ? input.answer : input;
}

export function verdictText(verdict: Verdict): string {
  return verdict.accepted ? "Accepted." : verdict.problem;
}

export function verdictResult({ id, name }: ToolCall, verdict: Verdict): ToolResult {
  return { type: "result", id, name, text: verdictText(verdict), isError: !verdict.accepted, verdict };
}

export function endsTurn(verdict: Verdict | undefined): boolean {
  return verdict !== undefined && (verdict.accepted || verdict.final);
}
