import { hasRole, type ShownCall, traitsOf } from "@workflows/core";
import { numberIn, pick } from "./format.ts";

export interface Spent {
  tokens: number;
  cost: number | null;
}

/** Of a command that gives its exit code to the script, and so succeeds as a call whatever that is. */
export function exitCodeOf(call: Pick<ShownCall, "kind" | "result">): number | undefined {
  return traitsOf(call).result === "outcome" ? numberIn(pick(call.result, "code")) : undefined;
}

export function hasFailed(call: ShownCall): boolean {
  return call.state === "failed" || Boolean(exitCodeOf(call));
}

/** The class that colours a call's bar. */
export function toneOf(call: ShownCall): string {
  if (hasFailed(call)) return "failed";
  if (call.state !== "succeeded") return "unfinished";
  return hasRole(call, "turn") ? "turn" : hasRole(call, "child") ? "child" : "command";
}

export function spentBy(calls: readonly ShownCall[]): Spent {
  const known = calls.every(({ cost }) => cost !== null);
  return {
    tokens: calls.reduce((total, { tokens = 0 }) => total + tokens, 0),
    cost: known ? calls.reduce((total, { cost }) => total + (cost ?? 0), 0) : null,
  };
}
