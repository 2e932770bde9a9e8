import { openStore, type Store, StoreError } from "@workflows/store";
import { WorkflowError } from "../base/errors.ts";
import type { RunPaths } from "../base/paths.ts";
import type { RunHeader } from "./entries.ts";

/** Reads a run without its lock, on one unchanging view of its store. */
export function readRun<T>(paths: RunPaths, action: (store: Store) => T): T {
  const store = openRun(paths, true);
  try {
    return store.view(() => action(store));
  } finally {
    store.close();
  }
}

export function openRun({ runId, store }: RunPaths, readOnly: boolean): Store {
  try {
    return openStore(store, { readOnly });
  } catch (cause) {
    if (!(cause instanceof StoreError && cause.code === "store-newer")) throw cause;
    const workflow = (cause.first as RunHeader | undefined)?.workflow ?? "workflows";
    const message = `run ${runId} was saved by a later version of ${workflow} and cannot ${readOnly ? "be shown" : "resume"}`;
    throw new WorkflowError(cause.code, message, { cause });
  }
}
