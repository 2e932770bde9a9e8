export { createWorkflow, type WorkflowBuilder } from "./build/builder.ts";
export { createAgentStep, createQuestionnaireStep, createStep } from "./build/steps.ts";
export type {
  InputOf,
  Logger,
  OutputOf,
  Questionnaire,
  RunContext,
  ScopeInfo,
  Step,
  StepArguments,
  WorkflowDefinition,
} from "./build/types.ts";
