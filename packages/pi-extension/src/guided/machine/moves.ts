// The state machine. It reads no file, clock or Pi state: each function maps a position to the next one.
import { resolve } from "node:path";
import { GuidedError } from "../base/errors.ts";
import { flowerName, quoted } from "../base/names.ts";
import type { WorkflowDefinition, WorkflowStep, WorkflowThinkingLevel } from "../base/types.ts";

export interface RuntimeDefaults {
  /** `provider/model-id` */
  model?: string;
  thinkingLevel?: WorkflowThinkingLevel;
}

/** Where a garden stands. The field names are those of the active state file. */
export interface Position {
  /** The workflow's id. */
  id: string;
  gardenName: string;
  activeFlowerName: string;
  currentStepIndex: number;
  startedAt: string;
  queuedWorkflowIds?: string[];
  incomingPollen?: string[];
  runtimeDefaults?: RuntimeDefaults;
  contextBoundaryEntryId?: string;
  failedAttempts?: number;
}

export interface Flower {
  status: "active" | "handedOff" | "completed";
  workflowId: string;
  flowerPath: string;
  pollen: string[];
  pollenPinned: boolean;
}

/** A step that is about to be kicked off. */
export interface Arrival {
  position: Position;
  clearContext: boolean;
}

export function currentStep(workflow: WorkflowDefinition, position: Position): WorkflowStep {
  const step = workflow.steps[position.currentStepIndex];
  if (step) return step;
  throw new GuidedError(
    "unknown-step",
    `Workflow ${workflow.id} has no step ${position.currentStepIndex} any more. Stop the garden if it is active, then pick a step: /wf resume ${position.gardenName} --step <step-id|index>`,
  );
}

export function start(
  workflow: WorkflowDefinition,
  garden: Pick<Position, "gardenName" | "startedAt" | "queuedWorkflowIds" | "runtimeDefaults">,
): Arrival {
  return {
    position: { ...garden, id: workflow.id, activeFlowerName: flowerName(1, workflow.id), currentStepIndex: 0 },
    clearContext: workflow.clearOnStart !== false,
  };
}

export type Advance = { flower: Flower } & (
  | ({ kind: "step" } & Arrival)
  | { kind: "pipe"; workflowId: string; position: Position; clearContext: boolean }
  | { kind: "complete" }
);

export function advance(workflow: WorkflowDefinition, from: Position, before: Flower): Advance {
  const step = currentStep(workflow, from);
  const flower = withPollen(workflow, step, before);
  const clearContext = step.clearOnNext !== false;
  if (from.currentStepIndex + 1 < workflow.steps.length) {
    const position = { ...from, currentStepIndex: from.currentStepIndex + 1, failedAttempts: undefined };
    return { kind: "step", flower, position, clearContext };
  }
  const [workflowId, ...queuedWorkflowIds] = from.queuedWorkflowIds ?? [];
  if (workflowId) return { kind: "pipe", flower, workflowId, position: { ...from, queuedWorkflowIds }, clearContext };
  return { kind: "complete", flower: { ...flower, status: "completed" } };
}

function withPollen(workflow: WorkflowDefinition, step: WorkflowStep, flower: Flower): Flower {
  const inFlower = (path: string): string => resolve(flower.flowerPath, path);
  const outputs = (step.outputs ?? []).map(inFlower);
  if (flower.pollenPinned || outputs.length === 0) return flower;
  const chosen = [workflow.pollen ?? []].flat().map(inFlower);
  const pollenPinned = chosen.some((path) => outputs.includes(path));
  return { ...flower, pollen: pollenPinned ? chosen : outputs, pollenPinned };
}

/** The first step of a new flower. The queue, the boundary and the starting model belong to the garden, and stay. */
export function handOff(target: WorkflowDefinition, from: Position, source: Flower, sequence: number): Position {
  return {
    ...from,
    id: target.id,
    activeFlowerName: flowerName(sequence, target.id),
    currentStepIndex: 0,
    incomingPollen: target.acceptPollen === false ? [] : source.pollen,
    failedAttempts: undefined,
  };
}

/** The step begins with the context that it would have had without the stop. */
export function resume(workflow: WorkflowDefinition, saved: Position, step?: string): Arrival {
  const currentStepIndex = step === undefined ? saved.currentStepIndex : stepIndex(workflow, step);
  const position = { ...saved, currentStepIndex, failedAttempts: undefined };
  currentStep(workflow, position);
  const clears = currentStepIndex === 0 ? workflow.clearOnStart : workflow.steps[currentStepIndex - 1]?.clearOnNext;
  return { position, clearContext: clears !== false };
}

function stepIndex({ id, steps }: WorkflowDefinition, step: string): number {
  const index = /^\d+$/.test(step) && steps[Number(step)] ? Number(step) : steps.findIndex(({ id }) => id === step);
  if (index >= 0) return index;
  const known = steps.map(({ id }, at) => `${at} ${id}`).join(", ");
  throw new GuidedError("unknown-step", `Workflow ${id} has no step ${quoted(step)}. Its steps: ${known}.`);
}

export const MAX_ATTEMPTS = 3;

export type TurnOutcome = "clean" | "failed" | "aborted";

export type Reaction = { kind: "wait" | "advance" } | { kind: "retry" | "give-up"; position: Position };

/** What auto-next does when the agent stops. */
export function afterTurn(workflow: WorkflowDefinition, position: Position, outcome: TurnOutcome): Reaction {
  const automatic = currentStep(workflow, position).autoNext ?? workflow.autoNext;
  if (!automatic || outcome === "aborted") return { kind: "wait" };
  if (outcome === "clean") return { kind: "advance" };
  const failedAttempts = (position.failedAttempts ?? 0) + 1;
  return failedAttempts < MAX_ATTEMPTS
    ? { kind: "retry", position: { ...position, failedAttempts } }
    : { kind: "give-up", position: { ...position, failedAttempts: undefined } };
}
