// What a conversation consists of, whichever agent held it. These shapes are part of the store format.
import type { Json } from "./json.ts";

export interface TranscriptEntry {
  event?: AgentEvent;
  /** What an agent needs besides the event in order to go on from here. Only that agent reads `state`. */
  checkpoint?: { agent: string; state: Json };
}

export type AgentEvent = Prompt | ModelReply | ToolResult;

interface Prompt {
  type: "prompt";
  text: string;
  /** The id of the `steer` that it delivers. Such a message starts no turn, and is no reminder. */
  steer?: string;
}

/** What one request gave. */
export interface ModelReply {
  type: "reply";
  text: string;
  calls: ToolCall[];
  /** After an `interim` reply the agent goes on by itself, although it has called no tool. */
  end: "complete" | "interim" | "length" | "error" | "aborted";
  error?: string;
}

export interface ToolCall {
  id: string;
  name: string;
  input: Json;
  /** `run` may do anything, and `answer` hands in the turn's answer. */
  effect: "read" | "write" | "run" | "answer";
}

export interface ToolResult {
  type: "result";
  /** These two are the call's. */
  id: string;
  name: string;
  text: string;
  isError: boolean;
  /** A hash of what the result holds besides its text, such as an image. */
  attached?: string;
  durationMs?: number;
  /** Set when the call was an answer, and was judged. */
  verdict?: Verdict;
  /** What the agent was told along with the result. */
  remark?: string;
}

/** An accepted answer ends the send, and so does a `final` rejection. Neither is followed by another request. */
export type Verdict = { accepted: true; answer: Json } | { accepted: false; problem: string; final: boolean };

export const RESPOND = "respond";

export const INTERRUPTED: string =
  "The run was interrupted before this call had a result. It may have done all, part or none of its work: " +
  "check before you repeat it.";

/** By the names of the standard tools, which every agent has. */
export function effectOf(tool: string): ToolCall["effect"] {
  if (["read", "grep", "find", "ls"].includes(tool)) return "read";
  if (tool === "write" || tool === "edit") return "write";
  return tool === RESPOND ? "answer" : "run";
}

/** A failed reply is left out of later requests, calls and all. */
export function hasFailed({ end }: ModelReply): boolean {
  return end === "error" || end === "aborted";
}

/** The tool calls of the last reply that have no result. */
export function openCalls(events: readonly AgentEvent[]): ToolCall[] {
  const [reply, later] = lastReply(events);
  if (!reply || hasFailed(reply)) return [];
  return reply.calls.filter(({ id }) => !later.some((event) => event.type === "result" && event.id === id));
}

/** The answer that a stop left without its verdict, if the rest of that reply's work was done. */
export function unjudgedAnswer(events: readonly AgentEvent[]): ToolCall | undefined {
  const [reply, later] = lastReply(events);
  const open = openCalls(events);
  const done = later.every(({ type, text }) => type === "result" && text !== INTERRUPTED);
  return reply?.end === "complete" && done && open.every(({ effect }) => effect === "answer") ? open[0] : undefined;
}

function lastReply(events: readonly AgentEvent[]): [reply: ModelReply | undefined, later: AgentEvent[]] {
  const position = events.findLastIndex(({ type }) => type === "reply");
  return [events[position] as ModelReply | undefined, events.slice(position + 1)];
}
