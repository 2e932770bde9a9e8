// The JSON files that say where a garden stands.
import { join } from "node:path";
import { GuidedError } from "../base/errors.ts";
import { FLOWER_NAME, GARDEN_NAME, WORKFLOW_ID } from "../base/names.ts";
import {
  isCount,
  isFlag,
  isRecord,
  isText,
  listOf,
  matching,
  mismatch,
  oneOf,
  oneOrList,
  optional,
  type Shape,
} from "../base/shape.ts";
import { MODEL_LEVELS, MODEL_REFERENCE, type ModelConfig, type ModelLevels, withFallbacks } from "../machine/models.ts";
import type { Flower, Position } from "../machine/moves.ts";
import { readJson } from "./json-file.ts";
import type { Layout } from "./layout.ts";

export interface Session {
  sessionId: string;
  sessionFile?: string;
}

export type ActiveState = Position & Session;

type ResumeStatus = "active" | "paused" | "completed";

const workflowId = [matching(WORKFLOW_ID), "a workflow id"] as const;
const text = [optional(isText), "text"] as const;
const PROGRESS: Shape = {
  gardenName: [matching(GARDEN_NAME), "a garden name"],
  activeFlowerName: [matching(FLOWER_NAME), "the name of a flower's folder"],
  currentStepIndex: [isCount, "a whole number from 0"],
  queuedWorkflowIds: [optional(listOf(matching(WORKFLOW_ID))), "a list of workflow ids"],
  incomingPollen: [optional(listOf(isText)), "a list of paths"],
  contextBoundaryEntryId: text,
  failedAttempts: [optional(isCount), "a whole number from 0"],
  runtimeDefaults: [
    optional((it) => !mismatch(it, { model: text, thinkingLevel: text })),
    "a model and a thinking level",
  ],
};

export function readActive(path: string): ActiveState | undefined {
  return readJson(path, { id: workflowId, sessionId: [isText, "text"], ...PROGRESS });
}

export function writeActive(layout: Layout, { sessionId, sessionFile }: Session, position: Position): void {
  const paths = pathsOf(layout, position);
  const state = { ...position, ...paths, name: position.gardenName, workdir: paths.activeFlowerPath };
  layout.writeJson(layout.session(sessionId), { ...state, sessionId, sessionFile, updatedAt: now() });
}

export function resumePath(layout: Layout, gardenName: string): string {
  return join(layout.garden(gardenName), "resume.json");
}

export function readResume(
  layout: Layout,
  gardenName: string,
): { status: ResumeStatus; position: Position } | undefined {
  const saved = readJson<Position & { status: ResumeStatus; workflowId: string }>(resumePath(layout, gardenName), {
    version: [oneOf([1]), "1"],
    status: [oneOf(["active", "paused", "completed"]), "active, paused or completed"],
    workflowId,
    ...PROGRESS,
  });
  // The folder's name wins, so that a copied garden never resumes into its original.
  return saved && { status: saved.status, position: { ...progressOf(saved), gardenName, id: saved.workflowId } };
}

export function writeResume(layout: Layout, position: Position, status: ResumeStatus): void {
  const saved = { version: 1, status, workflowId: position.id, ...progressOf(position), ...pathsOf(layout, position) };
  layout.writeJson(resumePath(layout, position.gardenName), { ...saved, updatedAt: now() });
}

export function readFlower(layout: Layout, gardenName: string, flowerName: string): Flower {
  const flowerPath = layout.flower(gardenName, flowerName);
  const path = join(flowerPath, "index.json");
  const flower = readJson<Flower>(path, {
    status: [oneOf(["active", "handedOff", "completed"]), "active, handedOff or completed"],
    workflowId,
    pollen: [listOf(isText), "a list of paths"],
    pollenPinned: [isFlag, "true or false"],
  });
  if (flower) return { ...flower, flowerPath };
  // Error flower-missing: A folder of the garden is gone.
  throw new GuidedError(
    "flower-missing",
    `${path} is gone. Restore it, or give up the garden with /wf stop and /wf clean ${gardenName}.`,
  );
}

export function writeFlower(layout: Layout, flower: Flower): void {
  layout.writeJson(join(flower.flowerPath, "index.json"), flower);
}

export function plantFlower(layout: Layout, { id, gardenName, activeFlowerName }: Position): void {
  const flowerPath = layout.flower(gardenName, activeFlowerName);
  writeFlower(layout, { status: "active", workflowId: id, flowerPath, pollen: [], pollenPinned: false });
}

export function readModelLevels(layout: Layout): ModelLevels {
  const isLevels = (levels: unknown): boolean =>
    isRecord(levels) &&
    Object.entries(levels).every(([tier, it]) => oneOf(MODEL_LEVELS)(tier) && oneOrList(matching(MODEL_REFERENCE))(it));
  const expected = `an object that maps tiers (${MODEL_LEVELS.join(", ")}) to "provider/model-id" or a list of those`;
  const isModel = (it: unknown): boolean => !it || oneOf(MODEL_LEVELS)(it) || matching(MODEL_REFERENCE)(it);
  const shape: Shape = {
    modelLevels: [optional(isLevels), expected],
    fallbackStrategy: [(it) => !it || oneOf(["down", "up", "default"])(it), '"down", "up" or "default"'],
    defaultModel: [isModel, 'a tier or "provider/model-id"'],
  };
  return withFallbacks(readJson<ModelConfig>(layout.config, shape) ?? {});
}

function progressOf(position: Position): Omit<Position, "id"> {
  const { gardenName, activeFlowerName, currentStepIndex, startedAt } = position;
  const { queuedWorkflowIds, incomingPollen, runtimeDefaults, contextBoundaryEntryId } = position;
  return {
    gardenName,
    activeFlowerName,
    currentStepIndex,
    queuedWorkflowIds,
    incomingPollen,
    runtimeDefaults,
    contextBoundaryEntryId,
    startedAt,
  };
}

function pathsOf(layout: Layout, position: Position): { gardenPath: string; activeFlowerPath: string } {
  const { gardenName, activeFlowerName } = position;
  return { gardenPath: layout.garden(gardenName), activeFlowerPath: layout.flower(gardenName, activeFlowerName) };
}

export function now(): string {
  return new Date().toISOString();
}
