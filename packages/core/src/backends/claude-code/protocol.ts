// The part of Claude Code's stream-json protocol that we use.
import type { Json } from "../../base/json.ts";
import { NAMESPACE } from "../program/program.ts";

export const PREFIX: string = `mcp__${NAMESPACE}__`;

export type Block = { type: string; text?: string; id?: string; name?: string; input?: Json };

export interface ApiUsage {
  input_tokens?: number | null;
  output_tokens?: number | null;
  cache_read_input_tokens?: number | null;
  cache_creation_input_tokens?: number | null;
}

export interface McpMessage {
  id?: number;
  method: string;
  params?: { protocolVersion?: string; _meta?: Record<string, string> };
}

export interface ControlRequest {
  type: "control_request";
  request_id: string;
  request: { subtype: string; message?: McpMessage };
}

export interface Retry {
  error?: string;
  error_status?: number | null;
  attempt?: number;
  retry_delay_ms?: number;
}

export interface StreamEvent {
  type: string;
  message?: { model: string; usage: ApiUsage };
  delta?: { stop_reason?: string };
  usage?: ApiUsage;
}

export type Message =
  | ControlRequest
  | { type: "control_response"; response: { request_id: string; response?: unknown; error?: string } }
  | ({ type: "system"; subtype: string; tools?: string[] } & Retry)
  | { type: "stream_event"; event: StreamEvent }
  /** One for each block. One with an `error` is the program's own, and no reply. */
  | { type: "assistant"; message: { content: Block[] }; error?: string }
  | { type: "user"; message: { content: string | Block[] } }
  | { type: "rate_limit_event"; rate_limit_info: { status: string; resetsAt?: number } }
  | { type: "result"; is_error: boolean; result?: string; errors?: string[]; api_error_status?: number | null };

export interface Initialized {
  claude_code_version?: string;
  models: { value: string; resolvedModel?: string; description: string }[];
  account: { tokenSource?: string; apiKeySource?: string; apiProvider?: string };
}

export function textOf(content: string | readonly Block[]): string {
  return typeof content === "string" ? content : content.map(({ text = "" }) => text).join("");
}
