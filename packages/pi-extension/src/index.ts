export type {
  CommonProvider,
  GardenStateEntry,
  JsonValue,
  ModelChoice,
  WorkflowDefinition,
  WorkflowerCommandContext,
  WorkflowerCommandDefinition,
  WorkflowerCommandResult,
  WorkflowerFailure,
  WorkflowerRuntime,
  WorkflowerRuntimeOptions,
  WorkflowerSetupOptions,
  WorkflowModelLevel,
  WorkflowModelReference,
  WorkflowModelSetting,
  WorkflowStep,
  WorkflowThinkingLevel,
} from "./guided/base/types.ts";
export { registerWorkflow, registerWorkflowerCommand, registerWorkflows } from "./guided/catalog/registry.ts";
export { createWorkflowerRuntime } from "./guided/pi/runtime.ts";
export { setupWorkflower, setupWorkflower as default } from "./guided/pi/setup.ts";
export { piWorkflowsExtension } from "./host.ts";
