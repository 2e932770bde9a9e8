import type { AgentSession, ToolDefinition } from "@earendil-works/pi-coding-agent";
import { isObject } from "../../base/json.ts";
import type { Verdict } from "../../base/model.ts";
import { RESPOND } from "../../base/transcript.ts";
import { defineTool } from "./sdk.ts";
import type { ToolResult } from "./transcript.ts";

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

export function respondTool(judge: (answer: unknown) => ToolResult): ToolDefinition {
  return defineTool({
    name: RESPOND,
    label: RESPOND,
    description:
      "Hand in your answer and end your turn. Call it once, after all other work is done. " +
      "The answer must match the JSON Schema in the newest answer_schema. Without one, reply in text instead.",
    parameters: { type: "object", required: ["answer"], properties: { answer: ANSWER } } as const,
    // What Pi's own check refuses gets no verdict, and could be repeated without limit. So every call is made to pass:
    // one without `answer`, and one with a list of lists, which no finite declaration covers.
    prepareArguments(args) {
      const answer = answerIn(args) ?? null;
      return Array.isArray(answer) && answer.some(Array.isArray) ? { answer: [], lists: answer } : { answer };
    },
    async execute(_id, args) {
      return { details: undefined, ...judge("lists" in args ? args.lists : args.answer) };
    },
  });
}

export function answerIn(args: unknown): unknown {
  return isObject(args) && "answer" in args ? args.answer : args;
}

export function verdictResult(verdict: Verdict): ToolResult {
  const text = verdict.accepted ? "Accepted." : verdict.problem;
  return { content: [{ type: "text", text }], details: verdict, isError: !verdict.accepted };
}

/** Pi gives empty details to a call that it failed without running it. The details of `respond` are a verdict or nothing. */
export function dropEmptyVerdicts(session: AgentSession): void {
  session.subscribe((event) => {
    if (event.type !== "message_end" || event.message.role !== "toolResult") return;
    const { toolName, details } = event.message;
    if (toolName === RESPOND && isObject(details) && !("accepted" in details)) event.message.details = undefined;
  });
}

/**
 * A saved verdict marks the turn as ended, so `respond` has to run after the other calls of its reply: a kill would
 * otherwise lose them. Providers sign parts of a reply, so it is put back in order as soon as Pi has listed its calls.
 * Subscribe this after whatever saves the reply.
 */
export function runRespondLast({ agent }: AgentSession): void {
  let restore: (() => void) | undefined;
  agent.subscribe((event) => {
    restore?.();
    restore = undefined;
    if (event.type !== "message_end" || event.message.role !== "assistant") return;
    const { message } = event;
    const { content } = message;
    const rank = (block: (typeof content)[number]): number =>
      Number(block.type === "toolCall" && block.name === RESPOND);
    message.content = content.toSorted((a, b) => rank(a) - rank(b));
    restore = () => {
      message.content = content;
    };
  });
}
