import { findProfile, type SavedInputs } from "../catalog/inputs.ts";
import { readProfile } from "../catalog/profiles.ts";
import { scanMain } from "../catalog/scan.ts";
import type { Program } from "../engine/execute.ts";
import type { RunHeader, Settings } from "../journal/entries.ts";
import type { JsonObject } from "../json.ts";
import { scriptProgram } from "../script/program.ts";
import type { Models } from "../sessions/models.ts";

export interface Launch {
  header: RunHeader;
  inputs: SavedInputs;
  args: JsonObject;
  settings: Settings;
  models: Models;
  runsDir: string;
}

export interface Launched {
  program: Program;
  /** Called when the attempt is over, or will not start. */
  release?(): void;
}

/** What differs between the kinds of workflow. */
export interface WorkflowKind {
  /** Throws the first problem that can be found without a model or a run. */
  check(name: string, inputs: SavedInputs): Promise<void>;
  /** Runs before each attempt, and for a new run before it exists. Throws what would make the attempt pointless. */
  launch(launch: Launch): Promise<Launched>;
}

const script: WorkflowKind = {
  async check(name, inputs) {
    const { named, used } = scanMain(name, inputs);
    for (const profile of [...named, ...used]) await readProfile(findProfile(inputs, profile));
  },
  async launch({ header, inputs, models }) {
    await models.check(inputs, scanMain(header.workflow, inputs).used);
    return { program: scriptProgram };
  },
};

export async function kindOf(kind: RunHeader["kind"]): Promise<WorkflowKind> {
  return kind === "typed" ? (await import("../flow/load/kind.ts")).typed : script;
}
