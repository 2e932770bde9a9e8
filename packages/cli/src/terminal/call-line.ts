import { hasRole, type ShownCall } from "@workflows/core";
import { colors, fit, inline } from "./style.ts";

export interface CallLine extends Pick<ShownCall, "id" | "kind" | "label" | "state"> {
  /** Such as the time and the cost. */
  note: string;
  /** It has no concurrency slot yet. */
  queued?: boolean;
}

/** The stages make dozens of these, which would bury the turns and the checks. The piped form of `show` has every call. */
export function isUnremarkable({ kind, state }: Pick<CallLine, "kind" | "state">): boolean {
  return state === "succeeded" && (kind === "git" || hasRole({ kind }, "bookkeeping"));
}

export function callLine({ id, kind, label, state, note, queued }: CallLine, indent: string): string {
  const marks = { succeeded: colors.green("✓"), failed: colors.red("✗"), cancelled: colors.dim("✗") };
  const open = queued ? colors.dim("○") : colors.cyan("◉");
  const mark = state === "open" ? open : marks[state];
  return fit(`${indent}  ${mark} `, `${colors.dim(inline(kind))} ${inline(label)}`, colors.dim(`  ${note}  #${id}`));
}

export function phaseLine(title: string, indent: string): string {
  return fit(indent, colors.bold(inline(title)));
}

export function detailLine(text: string, indent: string): string {
  return fit(`${indent}      `, colors.dim(inline(text)));
}
