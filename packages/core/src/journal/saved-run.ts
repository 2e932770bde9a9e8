import type { Entry, Store } from "@workflows/store";
import type { SavedInputs } from "../catalog/inputs.ts";
import { WorkflowError } from "../errors.ts";
import type { JsonObject } from "../json.ts";
import type { Ending, EntryType, RunHeader, Settings } from "./entries.ts";

export function requiredEntry(store: Store, type: EntryType, details = false): Entry {
  const entry = store.last({ types: [type], details });
  if (entry) return entry;
  throw new WorkflowError("store-damaged", `the run's store has no ${type} entry; restore it from a backup`);
}

export function readHeader(store: Store): RunHeader {
  return requiredEntry(store, "run").data as RunHeader;
}

export function readSettings(store: Store): Settings {
  return requiredEntry(store, "settings").data as Settings;
}

export function readInputs(store: Store): SavedInputs {
  return JSON.parse(requiredEntry(store, "inputs", true).detail as string);
}

export function readArgs(store: Store): JsonObject {
  return JSON.parse(requiredEntry(store, "args", true).detail as string);
}

/** The `outcome` entry of the latest attempt. There is none while it runs, or after it was killed. */
export function lastOutcome(store: Store): Entry | undefined {
  const entry = store.last({ types: ["attempt", "outcome", "rewind"] });
  return entry?.type === "outcome" ? entry : undefined;
}

export function readEnding(store: Store): Ending | undefined {
  const outcome = lastOutcome(store);
  return outcome && JSON.parse(store.detail(outcome.seq) as string);
}
