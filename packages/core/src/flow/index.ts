export {
  type Arm,
  createWorkflow,
  DEFAULT_MAX_ITERATIONS,
  type ForeachOptions,
  type LoopOptions,
  type Named,
  type Part,
  type Predicate,
  type WorkflowBuilder,
} from "./build/builder.ts";
export { createAgentStep, createInteractiveStep, createQuestionnaireStep, createStep } from "./build/steps.ts";
export { forEachNode, nodeName } from "./build/tree.ts";
export type {
  AgentOptions,
  AgentStep,
  Body,
  Condition,
  FlowNode,
  FunctionStep,
  InputOf,
  InteractiveStep,
  Logger,
  OutputOf,
  Questionnaire,
  QuestionnaireQuestion,
  QuestionnaireStep,
  RenderArguments,
  RunContext,
  ScopeInfo,
  Step,
  StepArguments,
  StepNode,
  StepOptions,
  Typed,
  WorkflowDefinition,
  WorkflowNode,
} from "./build/types.ts";
export { QuestionnaireSchema } from "./questions/schema.ts";
