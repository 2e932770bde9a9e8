import { describeError } from "../../base/errors.ts";
import type { SendRequest } from "../../base/model.ts";
import { hash } from "../../base/on-demand.ts";
import type { ToolCall, ToolResult } from "../../base/transcript.ts";
import type { LentTool, ToolOutput } from "../shared/lent-tool.ts";
import { ANSWERED, answerIn, NO_SCHEMA, verdictResult } from "../shared/respond.ts";

/** The name of a call that the program refuses by itself, so that we never take it for one of our tools. */
export function refusedName(name: string): string {
  return `${name} (refused)`;
}

export function failedCall({ id, name }: ToolCall, text: string): ToolResult {
  return { type: "result", id, name, text, isError: true };
}

/** `answered` says that an earlier call of the same reply has ended the turn. */
export function judgeCall(call: ToolCall, { respond }: SendRequest, answered: boolean): ToolResult {
  if (answered || !respond) return failedCall(call, answered ? ANSWERED : NO_SCHEMA);
  return verdictResult(call, respond.judge(answerIn(call.input)));
}

/** Rejects only after an abort. */
export async function runCall(
  call: ToolCall,
  tools: readonly LentTool[],
  signal: AbortSignal,
): Promise<ToolResult & ToolOutput> {
  const { id, name, input } = call;
  const tool = tools.find((each) => each.name === name);
  if (!tool) return failedCall(call, "A run has no such tool.");
  const start = performance.now();
  try {
    const { text, images = [] } = await tool.run(input, signal);
    const more = images.length > 0 && { images, attached: hash("sha256", JSON.stringify(images)) };
    const durationMs = Math.round(performance.now() - start);
    return { type: "result", id, name, text, isError: false, durationMs, ...more };
  } catch (error) {
    signal.throwIfAborted();
    return failedCall(call, describeError(error).message);
  }
}
