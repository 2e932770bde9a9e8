import { isObject, type Json } from "./json.ts";

/** The part of Pi's session format that we read. Entries are saved whole, with whatever else Pi puts in them. */
export interface TranscriptEntry {
  type: string;
  message?: Message;
}

export interface Message {
  /** `user`, `assistant` or `toolResult`. Pi has other roles, which readers skip. */
  role: string;
  content?: string | Block[];
  /** Of an assistant message: `stop`, `toolUse`, `length`, `error` or `aborted`. */
  stopReason?: string;
  errorMessage?: string;
  /** Of a user message that is no prompt: the id of the `steer` that it delivers. */
  steer?: string;
  toolCallId?: string;
  toolName?: string;
  isError?: boolean;
  /** Of a tool result: how long the tool ran. */
  durationMs?: number;
  /** Of a `respond` result: its `Verdict`. */
  details?: unknown;
}

export interface ToolCall {
  type: "toolCall";
  id: string;
  name: string;
  arguments: Json;
}

type Block = { type: "text"; text: string } | ToolCall | { type: "thinking" | "image" };

export const RESPOND = "respond";

export const INTERRUPTED: string =
  "The run was interrupted before this call had a result. It may have done all, part or none of its work: " +
  "check before you repeat it.";

export function messageText({ content = "" }: Message): string {
  if (typeof content === "string") return content;
  return content.map((block) => (block.type === "text" ? block.text : "")).join("");
}

/** Whether the entry tells the agent that its answer missed the schema. */
export function isRejectedAnswer({ message }: TranscriptEntry): boolean {
  return message?.toolName === RESPOND && isObject(message.details) && message.details.accepted === false;
}

export function toolCalls({ content }: Message): ToolCall[] {
  return Array.isArray(content) ? content.filter((block) => block.type === "toolCall") : [];
}

/** Whether the model finished the reply. Its stop reason does not tell whether it called tools: some servers always say `stop`. */
export function isComplete({ stopReason }: Message): boolean {
  return stopReason === "stop" || stopReason === "toolUse";
}

/** The tool calls of the last reply that have no result. */
export function openCalls(messages: readonly Message[]): ToolCall[] {
  const [reply, ...later] = fromLastReply(messages);
  // A failed reply is left out of later requests, calls and all.
  if (!reply || reply.stopReason === "error" || reply.stopReason === "aborted") return [];
  // The scripted model, which makes one call at a time, has not always named it in the result.
  const results = later.filter(({ role }) => role === "toolResult");
  return toolCalls(reply).filter(({ id }) => !results.some(({ toolCallId = id }) => toolCallId === id));
}

/** The call of `respond` that a stop left without its verdict, if the rest of that reply's work was done. */
export function unjudgedAnswer(messages: readonly Message[]): ToolCall | undefined {
  const [reply, ...later] = fromLastReply(messages);
  const open = openCalls(messages);
  const done = later.every((message) => message.role !== "user" && messageText(message) !== INTERRUPTED);
  return reply && isComplete(reply) && done && open.every(({ name }) => name === RESPOND) ? open[0] : undefined;
}

function fromLastReply(messages: readonly Message[]): readonly Message[] {
  const position = messages.findLastIndex(({ role }) => role === "assistant");
  return position < 0 ? [] : messages.slice(position);
}
