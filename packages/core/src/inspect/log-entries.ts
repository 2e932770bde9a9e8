import type { Entry } from "@workflows/store";
import type { SavedError } from "../base/errors.ts";
import type { Json } from "../base/json.ts";
import { type Message, messageText, type TranscriptEntry } from "../base/transcript.ts";
import type { CallStart } from "../journal/entries.ts";

type LogEvent =
  | { type: "started"; args: Json }
  | { type: "prompt" | "reply"; text: string }
  | { type: "tool-call"; name: string; args: Json }
  | { type: "tool-result"; name: string; text: string; isError: boolean }
  /** A request that failed. Pi may have retried it. */
  | { type: "provider-error"; message: string }
  /** What a person gave to a question, whether or not it was taken. */
  | { type: "answer"; answer: Json }
  | { type: "succeeded"; result: Json }
  | { type: "failed"; message: string }
  | { type: "cancelled" };

export type LogEntry = LogEvent & {
  /** The place in the journal. The parts of one reply share theirs. */
  seq: number;
  at: string;
  /** `id` is the number that `showRun` gives the call. */
  call: { id: number } & Pick<CallStart, "parent" | "kind" | "label" | "phase">;
  /** A redo has gone back to before this. */
  superseded: boolean;
};

type Reader = (entry: Entry, detail: () => Json) => LogEvent[];

/** What each type of journal entry has to say to a person. */
export const READERS: Readonly<Record<string, Reader>> = {
  "call-started": (_, detail) => [{ type: "started", args: detail() }],
  transcript: (_, detail) => messageEvents((detail() as unknown as TranscriptEntry).message),
  answer: (_, detail) => [{ type: "answer", answer: detail() }],
  "call-succeeded": (_, detail) => [{ type: "succeeded", result: detail() }],
  "call-failed": ({ data }) => [{ type: "failed", message: (data as SavedError).message }],
  "call-cancelled": () => [{ type: "cancelled" }],
};

function messageEvents(message: Message | undefined): LogEvent[] {
  if (!message) return [];
  const { role, content, toolName = "", isError = false, errorMessage } = message;
  const text = messageText(message);
  if (role === "user") return [{ type: "prompt", text }];
  if (role === "toolResult") return [{ type: "tool-result", name: toolName, text, isError }];
  if (role !== "assistant") return [];
  const events: LogEvent[] = text.trim() ? [{ type: "reply", text }] : [];
  for (const block of Array.isArray(content) ? content : []) {
    if (block.type === "toolCall") events.push({ type: "tool-call", name: block.name, args: block.arguments });
  }
  if (message.stopReason === "error") events.push({ type: "provider-error", message: errorMessage ?? "" });
  return events;
}
