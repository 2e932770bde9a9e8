import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Past } from "../program/history.ts";
import { PREFIX } from "./protocol.ts";

/** Writes a conversation as the file from which Claude Code resumes, and gives its path. */
export function writeSession(folder: string, past: readonly Past[]): string {
  const sessionId = crypto.randomUUID();
  const timestamp = new Date().toISOString();
  let parentUuid: string | null = null;
  const lines = past.flatMap(messagesOf).map((message) => {
    const line = { type: message.role, uuid: crypto.randomUUID(), parentUuid, sessionId, timestamp, message };
    parentUuid = line.uuid;
    return `${JSON.stringify(line)}\n`;
  });
  const path = join(folder, `${sessionId}.jsonl`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(path, lines.join(""), { mode: 0o600 });
  return path;
}

function messagesOf(item: Past, place: number): ({ role: string } & Record<string, unknown>)[] {
  if (!("reply" in item)) return [{ role: "user", content: "prompt" in item ? item.prompt : item.summary }];
  const { text, calls } = item.reply;
  const content = [
    ...(text.trim() ? [{ type: "text", text }] : []),
    ...calls.map(({ id, name, input }) => ({ type: "tool_use", id, name: PREFIX + name, input })),
  ];
  const results = item.results.map(({ id, text, isError }) => ({
    type: "tool_result",
    tool_use_id: id,
    content: text,
    is_error: isError,
  }));
  return [
    { role: "assistant", id: `msg_saved_${place}`, content, ...(item.own as object | undefined) },
    ...(results.length > 0 ? [{ role: "user", content: results }] : []),
  ];
}
