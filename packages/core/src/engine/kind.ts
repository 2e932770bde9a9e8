import type { JsonObject } from "../base/json.ts";
import type { RunHeader, Settings } from "../journal/entries.ts";
import type { SavedInputs } from "../journal/saved-inputs.ts";
import type { Program } from "./execute.ts";
import type { ModelSource } from "./models.ts";

export interface Launch {
  header: RunHeader;
  inputs: SavedInputs;
  args: JsonObject;
  settings: Settings;
  models: ModelSource;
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
