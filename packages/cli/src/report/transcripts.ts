import { hasRole, type Json, type LogEntry } from "@workflows/core";
import { shellWord } from "../output/shell-word.ts";
import { exitCodeOf } from "./call-facts.ts";
import { pick, textOf } from "./format.ts";

/** One message, command or result. */
export interface Part {
  title: string;
  tone: "prompt" | "reply" | "tool" | "error";
  /** Texts by name. A lone text has the name "". */
  texts: [string, string][];
}

/** In characters. Together they keep the page of any run small enough for a browser. */
const TEXT_LIMIT = 100_000;
const PAGE_LIMIT = 30_000_000;
const SHORTEST_TEXT = 200;

/** The length to which each text is cut. */
export function textLimit(entries: readonly LogEntry[]): number {
  const lengths = entries.flatMap((entry) =>
    partsOf(entry).flatMap(({ texts }) => texts.map(([, text]) => text.length)),
  );
  const sizeAt = (limit: number): number => lengths.reduce((total, length) => total + Math.min(length, limit), 0);
  let limit = TEXT_LIMIT;
  while (limit > SHORTEST_TEXT && sizeAt(limit) > PAGE_LIMIT) limit = Math.floor(limit / 2);
  return limit;
}

export function partsOf(entry: LogEntry): Part[] {
  if (hasRole(entry.call, "bookkeeping") && entry.type !== "failed") return [];
  switch (entry.type) {
    case "started":
      return part("Call", "prompt", withCommandLine(entry.args)).filter(({ texts }) => texts.length > 0);
    case "succeeded":
      return part("Result", exitCodeOf({ ...entry.call, result: entry.result }) ? "error" : "reply", entry.result);
    case "prompt":
      return part("Prompt", "prompt", entry.text);
    case "reply":
      return part("Reply", "reply", entry.text);
    case "tool-call":
      if (entry.effect === "answer") return part("Answer", "reply", pick(entry.args, "answer") ?? entry.args);
      return part(`Tool ${entry.name}`, "tool", entry.args);
    case "tool-result":
      if (entry.isError) return part(`${entry.name} failed`, "error", entry.text);
      return entry.accepted ? [] : part(`Result of ${entry.name}`, "tool", entry.text);
    case "provider-error":
      return part("Provider error", "error", entry.message);
    case "answer":
      return part("Answer given", "prompt", entry.answer);
    case "failed":
      return part("Failed", "error", entry.message);
    case "cancelled":
      return part("Cancelled", "error", "Its script had returned.");
    case "paused":
      return part(`Paused until ${entry.until}`, "tool", entry.reason);
    case "steer":
    case "log":
    case "warning":
      return [];
  }
}

function withCommandLine(args: Json): Json {
  const command = pick(args, "command");
  if (!Array.isArray(command)) return args;
  return { ...(args as object), command: command.map((word) => shellWord(String(word))).join(" ") };
}

function part(title: string, tone: Part["tone"], value: Json): Part[] {
  const named = typeof value === "object" && value !== null && !Array.isArray(value);
  const fields = named ? Object.entries(value) : [["", value] as const];
  const texts = fields.map(([name, item]): [string, string] => [name, textOf(item)]).filter(([, text]) => text !== "");
  return [{ title, tone, texts }];
}
