import type { AgentSession, ToolDefinition } from "@earendil-works/pi-coding-agent";
import { isObject } from "../../base/json.ts";
import type { Verdict } from "../../base/transcript.ts";
import { answerIn, RESPOND, RESPOND_TOOL, verdictText } from "../shared/respond.ts";
import { defineTool } from "./sdk.ts";
import type { ToolResult } from "./transcript.ts";

export function respondTool(judge: (answer: unknown) => ToolResult): ToolDefinition {
  return defineTool({
    ...RESPOND_TOOL,
    label: RESPOND,
    parameters: RESPOND_TOOL.parameters as { type: "object"; required: ["answer"]; properties: { answer: object } },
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

export function verdictResult(verdict: Verdict): ToolResult {
  return { content: [{ type: "text", text: verdictText(verdict) }], details: verdict, isError: !verdict.accepted };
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
