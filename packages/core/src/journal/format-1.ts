// Format 1 saved each of Pi's entries as it was. They are migrated as they are read, and never on the disk: a secret's
// mark points into an entry's text, and a queue holds the same entries outside any store.

import { isObject, type Json } from "../base/json.ts";
import { hash } from "../base/on-demand.ts";
import { type AgentEvent, effectOf, type ModelReply, type TranscriptEntry, type Verdict } from "../base/transcript.ts";

export interface Format1Entry {
  type: string;
  /** The scripted model's entries had none. */
  id?: string;
  message?: Format1Message;
}

export interface Format1Message {
  role: string;
  content?: string | Block[];
  stopReason?: string;
  errorMessage?: string;
  steer?: string;
  toolCallId?: string;
  toolName?: string;
  isError?: boolean;
  durationMs?: number;
  details?: unknown;
}

type Block =
  | { type: "text"; text: string }
  | { type: "toolCall"; id: string; name: string; arguments: Json }
  | { type: "thinking" | "image" };

/** A reply's stop reason does not tell whether it called tools: some servers always say `stop`. */
const ENDS: Record<string, ModelReply["end"]> = {
  stop: "complete",
  toolUse: "complete",
  length: "length",
  error: "error",
};

export function fromFormat1(entry: Format1Entry): TranscriptEntry {
  const event = entry.message && eventOf(entry.message);
  return { ...(event && { event }), ...(entry.id && { checkpoint: { agent: "pi", state: entry as unknown as Json } }) };
}

/** A message of any other role is nobody's business but Pi's. */
export function eventOf(message: Format1Message): AgentEvent | undefined {
  const { role, content = "", steer, stopReason = "", errorMessage: error, details, durationMs } = message;
  const blocks: Block[] = typeof content === "string" ? [{ type: "text", text: content }] : content;
  if (role === "user") return { type: "prompt", text: textOf(blocks), steer };
  if (role === "assistant") {
    const calls = blocks
      .filter((block) => block.type === "toolCall")
      .map(({ id, name, arguments: input }) => ({ id, name, input, effect: effectOf(name) }));
    return { type: "reply", text: textOf(blocks), calls, end: ENDS[stopReason] ?? "aborted", error };
  }
  if (role !== "toolResult") return undefined;
  // The scripted model has not always named the call.
  const { toolCallId: id = "scripted", toolName: name = "", isError = false } = message;
  const last = textOf(blocks.slice(1).slice(-1));
  const remark = last.startsWith("[You have repeated this same call") ? last : undefined;
  const images = blocks.filter(({ type }) => type === "image");
  const judged = effectOf(name) === "answer" && isObject(details) && "accepted" in details;
  return {
    ...{ type: "result", id, name, text: textOf(remark ? blocks.slice(0, -1) : blocks), isError, durationMs, remark },
    ...(images.length > 0 && { attached: hash("sha256", JSON.stringify(images)) }),
    ...(judged && { verdict: details as Verdict }),
  };
}

function textOf(blocks: readonly Block[]): string {
  return blocks.map((block) => (block.type === "text" ? block.text : "")).join("");
}
