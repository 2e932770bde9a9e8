import type { JsonObject } from "../base/json.ts";
import type { SavedInputs } from "../journal/saved-inputs.ts";
import type { Execution } from "./execution.ts";
import type { Workspace } from "./workspace.ts";

/** A run or one of its child runs, during one attempt. */
export interface Scope {
  execution: Execution;
  /** The `run` call of a child, or 0. */
  id: number;
  runId: string;
  runDir: string;
  /** 0 for the run itself. */
  depth: number;
  workspace: Workspace;
  inputs: SavedInputs;
  signal: AbortSignal;
  /** The work that its stages take up, and those of a child that shares its worktree. */
  reopened?: JsonObject;
  /** The folders, from that of all runs, with the files that its item brings. They may be another run's. */
  attached?: string[];
  /** These two pass on to its children. The model wins over every other choice. */
  model?: string;
  /** Of a sealed child run: the checkout that its commit came from, and what its agents may not read. */
  seal?: { source: string; hidden?: string[] };
}
