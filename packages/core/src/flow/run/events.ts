import type { Json } from "../../base/json.ts";
import type { Logger, Questionnaire } from "../build/types.ts";

export type StepState = "todo" | "in_progress" | "blocked" | "completed" | "skipped" | "cancelled" | "crashed";

export type StepEvent = { path: string } & (
  | { type: "step-started"; input: unknown }
  | { type: "step-completed"; output: unknown }
  /** `attempt` is the try that failed, from 1. */
  | { type: "step-retry"; attempt: number; error: string; code?: string }
  | { type: "step-failed"; error: string; code?: string; optional?: true }
  | { type: "step-log"; level: keyof Logger; message: string; data?: unknown }
  | { type: "branch-arm"; taken: boolean }
  | { type: "loop-iteration"; iteration: number }
  | { type: "foreach-item-started"; index: number }
  | { type: "foreach-item-completed"; index: number; output: unknown }
  | { type: "questionnaire-asked"; questionnaire: Questionnaire; violation?: string }
  | { type: "interaction-requested"; request: Json; violation?: string }
  | { type: "answers-provided"; answers: Json }
);

/** What differs between a run on the disk and one in the test kit. */
export interface FlowHooks {
  /** The workflow's file, if it has one. */
  file?: string;
  /** Calls the author's code. */
  guest<T>(code: () => T): T;
  /**
   * Is awaited before what the author's code gave is used. Ctrl+C also ends the child of a `spawnSync`, and the code then
   * gives a wrong result before our own handler has had its turn.
   */
  afterGuest?(): Promise<void> | undefined;
  sleep(ms: number, signal: AbortSignal): Promise<void>;
  /** `file:line` of an error in the author's code. */
  locate?(error: unknown): string | undefined;
  /** Called when a step has its slot and is about to run. */
  beforeStep?(path: string): void;
  /** Called when an agent step begins a try, or goes on after an answer. */
  onTurn?(step: string): void;
  /** The start and the end of a map, which are too small for a line of progress. */
  onMap?(event: StepEvent): void;
  warn(message: string): void;
  /** Constructs report again as a resume passes through them. Saved steps do not. */
  onEvent(event: StepEvent): void;
  onState?(path: string, state: StepState, output?: unknown): void;
}
