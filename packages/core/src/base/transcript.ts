import type { Json } from "./json.ts";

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
  toolName?: string;
  isError?: boolean;
  /** Of a `respond` result: its `Verdict`. */
  details?: unknown;
}

type Block =
  | { type: "text"; text: string }
  | { type: "toolCall"; id: string; name: string; arguments: Json }
  | { type: "thinking" | "image" };

export function messageText({ content = "" }: Message): string {
  if (typeof content === "string") return content;
  return content.map((block) => (block.type === "text" ? block.text : "")).join("");
}
