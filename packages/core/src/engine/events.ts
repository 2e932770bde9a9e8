import type { Question } from "../journal/entries.ts";
import type { Spend } from "../journal/totals.ts";

/** The child run that an event comes from. `id` is its `run` call. */
export interface ChildRun {
  id: number;
  runId: string;
  workflow: string;
}

export type RunEvent =
  /** The run exists and this process holds it. */
  | { type: "run-started"; runId: string; workflow: string; title: string; runDir: string; resumed: boolean }
  /** The lines of a child run have its `run` call as their `parent`. */
  | { type: "phase"; title: string; parent?: number; child?: ChildRun }
  | { type: "log"; text: string; parent?: number; child?: ChildRun }
  /** The `code` `slow` marks the warning that something has run for long. */
  | { type: "warning"; message: string; code?: "slow"; parent?: number; child?: ChildRun }
  /** A call runs. One that gets its saved result has no event. `parent` is the `run` call that it is under, or 0. */
  | {
      type: "call-started";
      id: number;
      parent: number;
      kind: string;
      label: string;
      phase: string | null;
      child?: ChildRun;
    }
  /** An `ask` call has its concurrency slot. Until then it is queued. */
  | { type: "turn-started"; id: number }
  /** `open` is a call that a stop interrupted. */
  | { type: "call-ended"; id: number; state: "succeeded" | "failed" | "cancelled" | "open" }
  | { type: "tool"; id: number; description: string }
  /** A call sleeps, or waits for its provider. `until` is in milliseconds since 1970. A short sleep is not `long`. */
  | { type: "paused"; id: number; until: number; reason: string; long: boolean }
  | { type: "pause-ended"; id: number }
  /** A question can be answered, while the run goes on. With `again`, an earlier attempt has asked just this. */
  | { type: "question"; question: Question; again: boolean }
  /** The turn `id` has been told what the user said. */
  | { type: "steered"; id: number; text: string }
  /** The run has recorded the state of one of its items. A resume goes through the earlier states again. */
  | { type: "item"; name: string; status: string; reason?: string }
  /** What the whole run has used so far. */
  | ({ type: "spend" } & Spend);
