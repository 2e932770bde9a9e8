import type { Spend } from "../journal/totals.ts";

export type RunEvent =
  /** The run exists and this process holds it. */
  | { type: "run-started"; runId: string; workflow: string; title: string; runDir: string; resumed: boolean }
  /** The lines of a child run have its `run` call as their `parent`. */
  | { type: "phase"; title: string; parent?: number }
  | { type: "log"; text: string; parent?: number }
  | { type: "warning"; message: string; parent?: number }
  /** A call runs. One that gets its saved result has no event. `parent` is the `run` call that it is under, or 0. */
  | { type: "call-started"; id: number; parent: number; kind: string; label: string; phase: string | null }
  /** An `ask` call has its concurrency slot. Until then it is queued. */
  | { type: "turn-started"; id: number }
  /** `open` is a call that a stop interrupted. */
  | { type: "call-ended"; id: number; state: "succeeded" | "failed" | "cancelled" | "open" }
  | { type: "tool"; id: number; description: string }
  /** What the whole run has used so far. */
  | ({ type: "spend" } & Spend);
