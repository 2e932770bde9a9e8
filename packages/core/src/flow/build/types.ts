import type { Static, TSchema } from "typebox";
import type { Questionnaire, QuestionnaireQuestion } from "../../journal/questionnaire.ts";

export type { Questionnaire, QuestionnaireQuestion };

/** A construct that encloses the running code. */
export interface ScopeInfo {
  /** A `branch` is found only by its name, since one of its arms is always nearer. */
  kind: "workflow" | "parallel" | "branch" | "branch-arm" | "loop" | "foreach";
  name: string;
  /** From 1. */
  iteration?: number;
  /** From 0. */
  itemIndex?: number;
  itemCount?: number;
  /** What the construct, or this round of it, was given. In a `foreach`, the item. */
  input: unknown;
}

export interface RunContext {
  runId: string;
  workflowName: string;
  /** Such as `audit/lint`, `until-valid#3/design` or `batch@7/review`. */
  path: string;
  /** The run's input. */
  getInitData<T = unknown>(): T | undefined;
  /** The newest output of a step, or `undefined` if it has none. Throws for a step that may be running right now. */
  getStepResult<T = unknown>(nameOrPath: string): T | undefined;
  /** The nearest enclosing construct, or the nearest with this name. */
  scope(name?: string): ScopeInfo | undefined;
}

export type Logger = Record<"debug" | "info" | "warn" | "error", (message: string, data?: unknown) => void>;

export interface StepArguments<Input = unknown> {
  input: Input;
  ctx: RunContext;
  abortSignal: AbortSignal;
  logger: Logger;
}

export interface StepOptions<I = TSchema, O = TSchema, Optional = boolean> {
  name: string;
  description?: string;
  input?: I;
  output?: O;
  retry?: { maxRetry: number; backoffMs?: number };
  /** For each try. Time spent waiting for an answer does not count. */
  maxDurationMs?: number | ((args: { ctx: RunContext }) => number | Promise<number>);
  /** When the step fails, its output is `undefined` and the run goes on. */
  optional?: Optional;
}

export interface AgentOptions {
  /** `<provider>/<id>`. */
  model?: string;
  /** Lets the agent ask the user questions before it answers. */
  asks?: boolean;
  /** Gives the step a conversation of its own. */
  background?: boolean;
  maxOutputRepairs?: number;
  /** For each try: input, output and cached tokens together. */
  maxTokens?: number;
  /** Keeps one conversation across the step's executions, or across all steps with the same key. */
  resumable?: boolean | string | ((args: { ctx: RunContext }) => string | Promise<string>);
}

export interface FunctionStep extends StepOptions {
  kind: "function";
  run(args: StepArguments): unknown;
}

export interface AgentStep extends StepOptions, AgentOptions {
  kind: "agent";
  prompt(args: Pick<StepArguments, "input" | "ctx">): string | Promise<string>;
}

export interface QuestionnaireStep {
  kind: "questionnaire";
  name: string;
  description?: string;
  output: TSchema;
  questionnaire?: Questionnaire;
}

export interface RenderArguments<Request = unknown> {
  request: Request;
  /** Pi's `ctx.ui`. */
  // biome-ignore lint/suspicious/noExplicitAny: its type is Pi's, and depends on the version that the user runs.
  ui: any;
  mode: "tui" | "rpc" | "json" | "print";
  hasUI: boolean;
  /** Shows a line, also where there is no UI. */
  write(text: string): void;
}

export interface InteractiveStep {
  kind: "interactive";
  name: string;
  description?: string;
  input?: TSchema;
  request: TSchema;
  output: TSchema;
  buildRequest(args: Pick<StepArguments, "input" | "ctx">): unknown;
  render(args: RenderArguments): unknown;
}

export interface WorkflowNode {
  kind: "workflow";
  name: string;
  description?: string;
  input?: TSchema;
  defaultModel?: string;
  maxConcurrency: number;
  nodes: readonly FlowNode[];
}

export type StepNode = FunctionStep | AgentStep | QuestionnaireStep | InteractiveStep;
export type Body = StepNode | WorkflowNode;
export type Condition = (ctx: RunContext, last?: unknown) => unknown;

export type FlowNode =
  | Body
  | { kind: "map"; name: string; map(ctx: RunContext): unknown }
  | { kind: "parallel"; name: string; arms: readonly Body[] }
  | { kind: "branch"; name: string; arms: readonly Body[]; conditions: readonly Condition[] }
  | { kind: "loop"; name: string; body: Body; condition: Condition; repeatsOn: boolean; maxIterations: number }
  | {
      kind: "foreach";
      name: string;
      body: Body;
      selector?(ctx: RunContext): unknown;
      concurrency: number;
      feedback?: true;
    };

/** What a step or a workflow takes and gives. `~types` exists for the compiler alone. */
export interface Typed<Input = unknown, Output = unknown, Name extends string = string> {
  name: Name;
  readonly "~types"?: { input: Input; output: Output };
}

export type Step<Input = unknown, Output = unknown, Name extends string = string> = StepNode &
  Typed<Input, Output, Name>;
export type WorkflowDefinition<Input = unknown, Output = unknown, Name extends string = string> = WorkflowNode &
  Typed<Input, Output, Name>;

export type InputOf<T extends Typed> = NonNullable<T["~types"]>["input"];
export type OutputOf<T extends Typed> = NonNullable<T["~types"]>["output"];
export type StaticOr<Schema, Otherwise> = Schema extends TSchema ? Static<Schema> : Otherwise;
