import type { Store } from "@workflows/store";
import type { Json } from "../base/json.ts";
import type { AgentEvent, ToolCall } from "../base/transcript.ts";
import type { CallStart } from "../journal/entries.ts";
import { detailOf, type SavedEntry } from "../journal/read.ts";
import { transcriptOf } from "../journal/transcript.ts";

export type LogEvent =
  | { type: "started"; args: Json }
  | { type: "prompt" | "reply"; text: string }
  | { type: "tool-call"; name: string; args: Json; effect?: ToolCall["effect"] }
  /** `accepted` is set on the result of an answer that was judged. */
  | { type: "tool-result"; name: string; text: string; isError: boolean; accepted?: boolean }
  /** A request that failed. The agent may have retried it. */
  | { type: "provider-error"; message: string }
  /** What a person gave to a question, whether or not it was taken. */
  | { type: "answer"; answer: Json }
  | { type: "succeeded"; result: Json }
  | { type: "failed"; message: string }
  | { type: "cancelled" }
  /** A line of the script's `log`, or a warning. Its `call` is the child run that said it, or the run itself. */
  | { type: "log" | "warning"; text: string }
  /** What a person sent with `steer`. The turn that gets it has it as a `prompt`. */
  | { type: "steer"; text: string }
  /** The call waits for its provider, or sleeps for long. */
  | { type: "paused"; until: string; reason: string };

export type LogEntry = LogEvent & {
  /** The place in the journal. The parts of one reply share theirs. */
  seq: number;
  at: string;
  /** `id` is the number that `showRun` gives the call, or 0 for the run itself. */
  call: { id: number } & Pick<CallStart, "parent" | "kind" | "label" | "phase">;
  /** A redo has gone back to before this. */
  superseded: boolean;
};

/** The entries of a call that have something to say to a person. */
export const LOGGED = [
  "call-started",
  "transcript",
  "answer",
  "call-succeeded",
  "call-failed",
  "call-cancelled",
  "steer",
  "pause",
] as const;

export function eventsOf(store: Store, entry: SavedEntry<(typeof LOGGED)[number]>): LogEvent[] {
  switch (entry.type) {
    case "call-started":
      return [{ type: "started", args: detailOf(store, entry) }];
    case "transcript":
      return agentEvents(transcriptOf(store, entry).event);
    case "answer":
      return [{ type: "answer", answer: detailOf(store, entry) }];
    case "call-succeeded":
      return [{ type: "succeeded", result: detailOf(store, entry) }];
    case "call-failed":
      return [{ type: "failed", message: entry.data.message }];
    case "call-cancelled":
      return [{ type: "cancelled" }];
    case "steer":
      return [{ type: "steer", text: detailOf(store, entry) }];
    case "pause": {
      const { until, reason, long } = entry.data;
      return long ? [{ type: "paused", until: new Date(until).toISOString(), reason }] : [];
    }
  }
}

function agentEvents(event: AgentEvent | undefined): LogEvent[] {
  if (!event) return [];
  const { text } = event;
  if (event.type === "prompt") return [{ type: "prompt", text }];
  if (event.type === "result") {
    const { name, remark = "", isError, verdict } = event;
    const judged = verdict && { accepted: verdict.accepted };
    return [{ type: "tool-result", name, text: text + remark, isError, ...judged }];
  }
  const events: LogEvent[] = text.trim() ? [{ type: "reply", text }] : [];
  for (const { name, input, effect } of event.calls) events.push({ type: "tool-call", name, args: input, effect });
  if (event.end === "error") events.push({ type: "provider-error", message: event.error ?? "" });
  return events;
}
