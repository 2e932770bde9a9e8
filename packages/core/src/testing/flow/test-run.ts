import { WorkflowError } from "../../base/errors.ts";
import type { Json } from "../../base/json.ts";
import { withBranches, withoutNumbers, withoutRounds } from "../../flow/build/tree.ts";
import type { Questionnaire, WorkflowNode } from "../../flow/build/types.ts";
import type { StepEvent, StepState } from "../../flow/run/events.ts";

export type FlowEvent =
  | StepEvent
  | { type: "run-started"; input: unknown }
  | { type: "run-resumed" | "run-cancelled" }
  | { type: "run-completed"; output: unknown }
  | { type: "run-crashed"; error: string; path?: string };

export interface PendingQuestion {
  path: string;
  /** That of an interactive step has no questions. */
  questionnaire: Questionnaire;
  /** Of an interactive step. */
  request?: Json;
  /** Why the last answer was not taken. */
  violation?: string;
}

export interface PendingInteraction {
  path: string;
  request: Json;
  violation?: string;
}

/** What the agent of a step was sent. */
export interface AgentRecord {
  /** The newest user message of each request: a prompt, a reminder or the user's answers. */
  messages: readonly string[];
  /** The model of each request. */
  models: readonly string[];
  /** The user messages of the last request's whole conversation, those of earlier steps included. */
  conversation: readonly string[];
  /** How often the step began a try, or went on after an answer. A repair is part of its try. */
  sessions: number;
  /** How many scripted replies are unused. */
  remaining: number;
}

/** A run as it stood after one transition. `answer` and `resume` give a new handle, and leave this one as it is. */
export interface TestRun<Output = unknown> extends Readonly<Partial<PendingQuestion>> {
  readonly runId: string;
  readonly status: "completed" | "blocked" | "crashed" | "cancelled";
  readonly output?: Output;
  readonly error?: string;
  readonly code?: string;
  /** Every open question. `questionnaire` and `violation` are those of the first. */
  readonly pendingQuestions: readonly PendingQuestion[];
  /** The step that asks first, that crashed, or that was cancelled. */
  readonly path?: string;
  /** Those of `pendingQuestions` that interactive steps ask. */
  readonly pendingInteractions: readonly PendingInteraction[];
  /** Another name for `request`. */
  readonly interaction?: Json;
  /** What the command would warn of, such as an unknown option. */
  readonly warnings: readonly string[];
  readonly events: readonly FlowEvent[];
  /** The back-offs in milliseconds. None of them was waited for, unless `sleep` did that. */
  readonly sleepCalls: readonly number[];
  eventsOf<Type extends FlowEvent["type"]>(type: Type): (FlowEvent & { type: Type })[];
  questionKeys(): string[];
  stepOutput<T = unknown>(nameOrPath: string): T | undefined;
  stepState(nameOrPath: string): StepState;
  agent(step: string): AgentRecord;
  /** Answers the first open question, or the one of the step `path`. */
  answer(answers: Json, options?: string | { path?: string; cancelAt?: string }): Promise<TestRun<Output>>;
  /** Answers the first open interactive step, or the one at `path`. */
  respond(response: Json, path?: string): Promise<TestRun<Output>>;
  resume(options?: { cancelAt?: string }): Promise<TestRun<Output>>;
}

/** Whether `wanted` is the step's name or its path, with or without the numbers and the names of branches. */
export function names({ nodes }: WorkflowNode, wanted: string, path: string): boolean {
  const spellings = [path, withoutRounds(path), withoutNumbers(path), path.split("/").at(-1)];
  return [wanted, ...withBranches(nodes, wanted)].some((one) => spellings.includes(one));
}

/** The entry with that very path, or else the newest that `wanted` names. */
export function lookUp<T>(workflow: WorkflowNode, byPath: ReadonlyMap<string, T>, wanted: string): T | undefined {
  return byPath.get(wanted) ?? [...byPath].findLast(([path]) => names(workflow, wanted, path))?.[1];
}

export function badTransition(message: string): WorkflowError {
  // Error bad-transition: A test resumed or answered in the wrong state.
  return new WorkflowError("bad-transition", message);
}
