import type { Store } from "@workflows/store";
import { WorkflowError } from "../base/errors.ts";
import type { JsonObject } from "../base/json.ts";
import type { Ending, EntryType, RunHeader, Settings, WorktreePlan } from "./entries.ts";
import { detailOf, lastEntry, type SavedEntry } from "./read.ts";
import type { SavedInputs } from "./saved-inputs.ts";

export function requiredEntry<T extends EntryType>(store: Store, type: T): SavedEntry<T> {
  const entry = lastEntry(store, type);
  if (entry) return entry;
  throw new WorkflowError("store-damaged", `the run's store has no ${type} entry; restore it from a backup`);
}

export function readHeader(store: Store): RunHeader {
  return requiredEntry(store, "run").data;
}

export function readSettings(store: Store): Settings {
  return requiredEntry(store, "settings").data;
}

export function readInputs(store: Store): SavedInputs {
  return detailOf(store, requiredEntry(store, "inputs"));
}

export function readArgs(store: Store): JsonObject {
  return detailOf(store, requiredEntry(store, "args"));
}

/** The worktree of the run, or of the child that the `run` call `call` started, if it has one of its own. */
export function readWorktreePlan(store: Store, call = 0): WorktreePlan | undefined {
  return lastEntry(store, "worktree", { call })?.data;
}

/** The `outcome` entry of the latest attempt. There is none while it runs, or after it was killed. */
export function lastOutcome(store: Store): SavedEntry<"outcome"> | undefined {
  const entry = lastEntry(store, ["attempt", "outcome", "rewind"]);
  return entry?.type === "outcome" ? entry : undefined;
}

export function readEnding(store: Store): Ending | undefined {
  const outcome = lastOutcome(store);
  return outcome && detailOf(store, outcome);
}
