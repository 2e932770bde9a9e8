// The part of the JSON-RPC protocol of `codex app-server` that we use.
import type { Json } from "../../base/json.ts";

/** An item of OpenAI's Responses API. */
export type Item = {
  type: string;
  role?: string;
  content?: { type: string; text?: string }[];
  call_id?: string;
  namespace?: string;
  name?: string;
  arguments?: string;
  input?: string;
  output?: string | { text?: string }[];
};

export interface TurnError {
  message: string;
  codexErrorInfo?: string | Record<string, { httpStatusCode?: number | null }> | null;
}

export interface Used {
  inputTokens?: number;
  cachedInputTokens?: number;
  cacheWriteInputTokens?: number;
  outputTokens?: number;
}

type Window = { usedPercent: number; resetsAt: number | null } | null;

export interface RateLimits {
  primary?: Window;
  secondary?: Window;
}

export interface Message {
  id?: number | string;
  method?: string;
  params?: {
    item?: Item;
    callId?: string;
    usage?: Used | null;
    turn?: { id: string; error: TurnError | null };
    rateLimits?: RateLimits;
  };
  result?: Json;
  error?: { message: string };
}

export function isCall({ type }: Item): boolean {
  return type === "function_call" || type === "custom_tool_call";
}

export function isFromModel(item: Item): boolean {
  if (item.type === "message") return item.role === "assistant";
  return isCall(item) || item.type === "reasoning";
}

export function userMessage(text: string): Item {
  return { type: "message", role: "user", content: [{ type: "input_text", text }] };
}

export function textOf(content: Item["output"] = ""): string {
  return typeof content === "string" ? content : content.map(({ text = "" }) => text).join("");
}
