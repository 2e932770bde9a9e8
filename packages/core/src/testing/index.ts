export {
  type Replier,
  type Replies,
  raw,
  reply,
  type ScriptedModel,
  type ScriptedReply,
  type ScriptedRequest,
  type ScriptedTurn,
  scriptedModel,
  throws,
  usage,
  withSideEffect,
} from "../backends/scripted/scripted-model.ts";
export type { StepEvent, StepState } from "../flow/run/events.ts";
export { ask, createTestRun, type TestRunOptions } from "./flow/create-test-run.ts";
export type { StepOverride, StepOverrides } from "./flow/overrides.ts";
export type { AgentRecord, FlowEvent, PendingInteraction, PendingQuestion, TestRun } from "./flow/test-run.ts";
export { edits } from "./roles.ts";
export { type Commander, type CommandReply, type Commands, real, type ScriptedCommand } from "./scripted-shell.ts";
export { type TestClock, type TestClockOptions, testClock } from "./test-clock.ts";
export {
  type StartedCall,
  type TestAttemptOptions,
  type TestedScript,
  type TestScriptOptions,
  testScript,
} from "./test-script.ts";
