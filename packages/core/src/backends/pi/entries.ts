// Between Pi's entries and the journal's. Pi's are still those of the first store format, so its migration reads them.
import { isDeepStrictEqual } from "node:util";
import type { FileEntry } from "@earendil-works/pi-coding-agent";
import type { AgentEvent, TranscriptEntry } from "../../base/transcript.ts";
import { eventOf, type Format1Entry, type Format1Message, fromFormat1 } from "../../journal/format-1.ts";

const NOTHING = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

export function eventIn(message: { role: string }): AgentEvent | undefined {
  return eventOf(message);
}

/** The checkpoint leaves out the content where the event has all of it. */
export function fromPi(entry: FileEntry): TranscriptEntry {
  const saved = fromFormat1(entry as Format1Entry);
  const { content, ...message } = (entry as Format1Entry).message ?? { role: "" };
  if (!saved.event || !isDeepStrictEqual(content, contentOf(saved.event))) return saved;
  return { ...saved, checkpoint: fromFormat1({ ...entry, message }).checkpoint };
}

/** What another agent said gets its id from its place, so that Pi's own later entries find their parent each time. */
export function toPi(entries: readonly TranscriptEntry[]): FileEntry[] {
  const all: FileEntry[] = [];
  let parentId: string | null = null;
  for (const [place, { event, checkpoint }] of entries.entries()) {
    const own = checkpoint?.agent === "pi" ? (checkpoint.state as unknown as Format1Entry) : undefined;
    if (own?.type === "session") all.unshift(own as FileEntry);
    if (own?.type === "session" || !(own || event)) continue;
    const timestamp = new Date(0).toISOString();
    const entry = own ?? { type: "message", id: `other-${place}`, parentId, timestamp, message: frameOf(event) };
    const whole = event ? { ...entry, message: { content: contentOf(event), ...entry.message } } : entry;
    all.push(whole as FileEntry);
    parentId = entry.id as string;
  }
  return all;
}

function contentOf(event: AgentEvent): Format1Message["content"] {
  const texts = event.type === "reply" && !event.text ? [] : [event.text];
  if (event.type === "result" && event.remark) texts.push(event.remark);
  const calls = event.type === "reply" ? event.calls : [];
  return [
    ...texts.map((text) => ({ type: "text" as const, text })),
    ...calls.map(({ id, name, input }) => ({ type: "toolCall" as const, id, name, arguments: input })),
  ];
}

/** A message without its content. */
function frameOf(event: AgentEvent | undefined): object {
  if (event?.type === "result") {
    const { id: toolCallId, name: toolName, isError, verdict: details } = event;
    return { role: "toolResult", toolCallId, toolName, isError, details, timestamp: 0 };
  }
  if (event?.type !== "reply") return { role: "user", timestamp: 0 };
  // Pi cannot go on from a reply, so an interim one is left out as an aborted one is.
  const complete = event.calls.length > 0 ? "toolUse" : "stop";
  const stopReason = { complete, interim: "aborted", length: "length", error: "error", aborted: "aborted" }[event.end];
  const usage = { ...NOTHING, totalTokens: 0, cost: { ...NOTHING, total: 0 } };
  return { role: "assistant", api: "other", provider: "other", model: "other", usage, stopReason, timestamp: 0 };
}
