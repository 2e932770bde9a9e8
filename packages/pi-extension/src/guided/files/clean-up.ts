import { existsSync, rmdirSync, rmSync } from "node:fs";
import { GuidedError, toFailure } from "../base/errors.ts";
import type { WorkflowDefinition } from "../base/types.ts";
import { findWorkflow } from "../catalog/registry.ts";
import { readState, statePath } from "./garden-state.ts";
import { entries, type Layout } from "./layout.ts";
import { checkUnowned } from "./owners.ts";
import { readActive, readFlower, resumePath, type Session } from "./records.ts";

export interface Remains {
  /** The garden's folder, if anything is left in it. */
  keptAt?: string;
  warnings: string[];
}

/** Whatever cannot be read is kept. `rmSync` unlinks a symbolic link without following it. */
export function cleanUpCompleted(layout: Layout, gardenName: string, last: WorkflowDefinition): Remains {
  const warnings: string[] = [];
  const attempt = (removal: () => void): void => {
    try {
      removal();
    } catch (error) {
      warnings.push(toFailure(error).message);
    }
  };
  for (const name of layout.flowerNames(gardenName))
    attempt(() => {
      const { workflowId, flowerPath } = readFlower(layout, gardenName, name);
      const workflow = findWorkflow(workflowId);
      if (!workflow) warnings.push(`Kept ${name}, because its workflow is not registered.`);
      else if (workflow.cleanupOnCompletion !== false) rmSync(flowerPath, { recursive: true });
    });
  if (last.cleanupOnCompletion !== false)
    attempt(() => {
      readState(layout, gardenName);
      rmSync(statePath(layout, gardenName), { force: true });
    });
  const garden = layout.garden(gardenName);
  if (entries(garden).some(({ name }) => name !== "resume.json")) return { keptAt: garden, warnings };
  rmSync(resumePath(layout, gardenName), { force: true });
  rmdirSync(garden);
  return { warnings };
}

export function removeGarden(layout: Layout, gardenName: string, session: Session): void {
  const garden = layout.garden(gardenName);
  if (readActive(layout.session(session.sessionId))?.gardenName.toLowerCase() === gardenName.toLowerCase())
    // Error garden-in-use: A Pi session has the garden.
    throw new GuidedError("garden-in-use", `Garden ${gardenName} is active in this session. Run /wf stop first.`);
  checkUnowned(layout, gardenName, session);
  if (!existsSync(garden)) throw unknownGarden(layout, gardenName);
  rmSync(garden, { recursive: true });
}

export function unknownGarden(layout: Layout, gardenName: string): GuidedError {
  const known = layout.gardenNames().join(", ") || "none";
  // Error unknown-garden: No garden has that name.
  return new GuidedError("unknown-garden", `There is no garden ${gardenName}. Gardens in this project: ${known}.`);
}
