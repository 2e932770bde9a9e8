// The names by which files that were written for Kimchi annotate their code.
import type { Arm } from "./builder.ts";
import type {
  Logger,
  QuestionnaireQuestion,
  RenderArguments,
  RunContext,
  ScopeInfo,
  Step,
  StepArguments,
  StepOptions,
} from "./types.ts";

export type Question = QuestionnaireQuestion;
export type QuestionKind = Question["kind"];
export type QuestionOption = NonNullable<Question["options"]>[number];
export type RetryPolicy = NonNullable<StepOptions["retry"]>;
export type ScopeFrame = ScopeInfo;
export type StepDefinition = Step;
export type StepLogger = Logger;
export type StepRunArgs<Input = unknown> = StepArguments<Input>;
export type StepRunFn<Input = unknown, Output = unknown> = (args: StepArguments<Input>) => Output | Promise<Output>;
export type AgentPromptArgs<Input = unknown> = Pick<StepArguments<Input>, "input" | "ctx">;
export type InteractionRequestArgs<Input = unknown> = AgentPromptArgs<Input>;
export type InteractionRenderArgs<Request = unknown> = RenderArguments<Request>;
export type MapFn<Output = unknown> = (ctx: RunContext) => Output;
export type BranchCondition = (ctx: RunContext) => boolean;
export type BranchArmSpec = Arm;
export type LoopCondition = (ctx: RunContext, last: unknown) => boolean;
export type ForeachSelector = (ctx: RunContext) => readonly unknown[];
