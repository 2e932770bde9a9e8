import { win32 } from "node:path";
import { GuidedError } from "../base/errors.ts";
import { quoted, WORKFLOW_ID } from "../base/names.ts";
import {
  type Check,
  isFlag,
  isText,
  listOf,
  matching,
  mismatch,
  oneOf,
  oneOrList,
  optional,
  type Shape,
} from "../base/shape.ts";
import type { WorkflowDefinition } from "../base/types.ts";
import { MODEL_LEVELS, MODEL_REFERENCE, THINKING_LEVELS } from "../machine/models.ts";

const flag = [optional(isFlag), "true or false"] as const;
const isModel: Check = (value) => matching(MODEL_REFERENCE)(value) || oneOf(MODEL_LEVELS)(value);
// Windows' rule for an absolute path takes in the POSIX one.
const isInsideFlower: Check = (path) =>
  typeof path === "string" && path !== "" && !win32.isAbsolute(path) && !path.split(/[\\/]/).includes("..");

const SETTINGS: Shape = {
  autoNext: flag,
  model: [optional(oneOrList(isModel)), `"provider/model-id", a tier (${MODEL_LEVELS.join(", ")}) or a list of those`],
  thinkingLevel: [optional(oneOf(THINKING_LEVELS)), `one of ${THINKING_LEVELS.join(", ")}`],
};

const WORKFLOW: Shape = {
  id: [matching(WORKFLOW_ID), 'made of lowercase ASCII letters, digits, "_" and "-"'],
  steps: [(steps) => Array.isArray(steps) && steps.length > 0, "a list of at least one step"],
  userInvocable: flag,
  modelInvocable: flag,
  clearOnStart: flag,
  clearOnCompletion: flag,
  cleanupOnCompletion: flag,
  acceptPollen: flag,
  pollen: [optional(oneOrList(isInsideFlower)), "a relative path inside the flower's folder, or a list of those"],
  ...SETTINGS,
};

const STEP: Shape = {
  id: [matching(/\S/), "a name"],
  command: [isText, "text"],
  outputs: [optional(listOf(isInsideFlower)), "a list of relative paths inside the flower's folder"],
  clearOnNext: flag,
  ...SETTINGS,
};

/** A private copy of the definition, so that later edits by its package cannot change a running garden. */
export function checkedDefinition(definition: WorkflowDefinition): WorkflowDefinition {
  const problem = mismatch(definition, WORKFLOW) ?? stepProblem(definition);
  if (problem) throw new GuidedError("invalid-workflow", `Invalid workflow ${quoted(definition?.id)}: ${problem}.`);
  return JSON.parse(JSON.stringify(definition));
}

function stepProblem({ steps }: WorkflowDefinition): string | undefined {
  const seen = new Set<string>();
  for (const [index, step] of steps.entries()) {
    const problem = mismatch(step, STEP);
    if (problem) return `in step ${index}, ${problem}`;
    if (seen.has(step.id)) return `two steps have the id ${quoted(step.id)}`;
    seen.add(step.id);
  }
  return undefined;
}
