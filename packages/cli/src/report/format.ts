import { hasRole, type Json, type RunSummary, type ShownCall, type ShownRecord, subjectOf } from "@workflows/core";
import { duration } from "../output/amounts.ts";

/** Finer than the terminal's, because most commands take less than a second. */
export function elapsed(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)}ms`;
  return milliseconds < 10_000 ? `${(milliseconds / 1000).toFixed(1)}s` : duration(milliseconds);
}

export function money(cost: number | null): string {
  return cost === null ? "unknown" : `$${cost.toFixed(cost > 0 && cost < 0.01 ? 4 : 2)}`;
}

export function percent(part: number, whole: number): string {
  return `${whole > 0 ? Number(((100 * part) / whole).toFixed(3)) : 0}%`;
}

/** The value at `path`. Scripts return what they like, so nothing about a shape is assumed. */
export function pick(value: Json | undefined, ...path: string[]): Json | undefined {
  return path.reduce((outer, key) => (outer as Record<string, Json> | null | undefined)?.[key], value);
}

export function textOf(value: Json | undefined): string {
  return typeof value === "string" ? value : (JSON.stringify(value, null, 2) ?? "");
}

export function listOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

/** The value if it is a text with something in it. */
export function wordsOf(value: Json | undefined): string | undefined {
  return typeof value === "string" && value.trim() !== "" ? value : undefined;
}

export function numberIn(value: Json | undefined): number | undefined {
  return typeof value === "number" ? value : undefined;
}

export function dataOf(records: readonly Pick<ShownRecord, "kind" | "data">[] | undefined, kind: string): Json[] {
  return (records ?? []).filter((record) => record.kind === kind).map(({ data }) => data);
}

export function titleOf(text: string): string {
  return subjectOf(text.slice(0, 20_000)).slice(0, 120);
}

/** What tells a call from others of its label: a turn's prompt, or the item of a child run. */
export function topicOf(call: ShownCall): string {
  if (hasRole(call, "child")) return titleOf(textOf(pick(call.args, "args", "item")));
  return hasRole(call, "turn") ? titleOf(withoutNotes(textOf(pick(call.args, "prompt")))) : "";
}

/** `ship` puts the same notes at the top of most of its prompts. */
export function withoutNotes(prompt: string): string {
  return prompt.replace(/^## memory\n.*?\n\n/s, "");
}

/** The id that commands other than `show` and `log` take, which for a child run is that of its run. */
export function resumable({ runId, parent }: RunSummary): string {
  return parent?.runId ?? runId;
}
