import type { AgentSession, ToolDefinition } from "@earendil-works/pi-coding-agent";
import { isObject } from "../../base/json.ts";
import type { Verdict } from "../../base/model.ts";
import { defineTool } from "./sdk.ts";

export const RESPOND = "respond";

/** Its declaration is the same for every schema, since a changed tool would cost the provider's cache. */
export function respondTool(judge: (answer: unknown) => Verdict): ToolDefinition {
  return defineTool({
    name: RESPOND,
    label: RESPOND,
    description:
      "Hand in your answer and end your turn. Call it once, after all other work is done. " +
      "The answer must match the JSON Schema in the answer_schema section of the system prompt.",
    parameters: {
      type: "object",
      required: ["answer"],
      properties: { answer: { description: "The answer, as a JSON value" } },
    } as const,
    // Left to Pi's own check, a call without `answer` would get no verdict, and could be repeated without limit.
    prepareArguments: (args) => ({ answer: isObject(args) && "answer" in args ? args.answer : args }),
    async execute(_id, { answer }) {
      const verdict = judge(answer);
      const text = verdict.accepted ? "Accepted." : verdict.problem;
      return { content: [{ type: "text", text }], details: verdict, isError: !verdict.accepted };
    },
  });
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
