import { resolve } from "node:path";
import type { WorkflowDefinition } from "../base/types.ts";
import { currentStep, MAX_ATTEMPTS, type Position } from "./moves.ts";

/** `instructions` is what the step's command expanded to, if anything. */
export function kickoffPrompt(
  workflow: WorkflowDefinition,
  position: Position,
  workdir: string,
  instructions: string | undefined,
): string {
  const step = currentStep(workflow, position);
  const index = position.currentStepIndex;
  const earlier = workflow.steps.slice(0, index).flatMap(({ outputs }) => outputs ?? []);
  const list = (title: string, paths: readonly string[] = []): string | undefined =>
    paths.length > 0 ? [title, ...new Set(paths.map((path) => `- ${resolve(workdir, path)}`))].join("\n") : undefined;
  const ending =
    (step.autoNext ?? workflow.autoNext)
      ? "The workflow moves on by itself when you end your turn, so end it only once the step is done."
      : "When it is done, say so and stop: the user decides when to move on.";
  return [
    `Workflow: ${workflow.id}\nGarden: ${position.gardenName}\nWorkdir: ${workdir}\nStep ${index}: ${step.id}`,
    list("Outputs of earlier steps:", earlier),
    list("Incoming pollen (files from the previous workflow):", position.incomingPollen),
    list("Expected outputs (write these files):", step.outputs),
    `Do this step only. ${ending} A slash command in your reply is plain text and runs nothing.`,
    instructions,
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function retryPrompt(kickoff: string, { failedAttempts = 0 }: Position): string {
  const attempt = `This is attempt ${failedAttempts + 1} of ${MAX_ATTEMPTS} at this step`;
  return `${attempt}: the last one ended in an error. Check what is already done before you repeat it.\n\n${kickoff}`;
}

/** What the user sees in place of the prompt. */
export function kickoffLabel(workflow: WorkflowDefinition, position: Position): string {
  const step = `Step: ${currentStep(workflow, position).id}`;
  if (position.failedAttempts) return `${step} (attempt ${position.failedAttempts + 1} of ${MAX_ATTEMPTS})`;
  return position.currentStepIndex === 0 ? `Workflow: ${workflow.id} — ${position.gardenName}` : step;
}
