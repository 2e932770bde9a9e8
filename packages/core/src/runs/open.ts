import { rmSync } from "node:fs";
import { acquireLock, type Lock, openStore, type Store, StoreError } from "@workflows/store";
import { WorkflowError } from "../errors.ts";
import type { RunHeader } from "../journal/entries.ts";
import { endProcesses } from "../shell/processes.ts";
import type { RunPaths } from "./paths.ts";

/** Reads a run without its lock, on one unchanging view of its store. */
export function readRun<T>(paths: RunPaths, action: (store: Store) => T): T {
  const store = open(paths, true);
  try {
    return store.view(() => action(store));
  } finally {
    store.close();
  }
}

export function lockRun(paths: RunPaths): Lock {
  const lock = acquireLock(paths.lock);
  if (!lock) throw new WorkflowError("run-running", `run ${paths.runId} is running`);
  rmSync(paths.stopRequest, { force: true });
  return lock;
}

/** Takes a run's lock, ends what a killed process left running, and opens its store for writing. */
export async function holdRun<T>(paths: RunPaths, action: (store: Store) => T | Promise<T>): Promise<T> {
  const lock = lockRun(paths);
  let store: Store | undefined;
  try {
    await endProcesses(paths.runId);
    store = open(paths, false);
    return await action(store);
  } finally {
    store?.close();
    lock.release();
  }
}

function open({ runId, store }: RunPaths, readOnly: boolean): Store {
  try {
    return openStore(store, { readOnly });
  } catch (cause) {
    if (!(cause instanceof StoreError && cause.code === "store-newer")) throw cause;
    const workflow = (cause.first as RunHeader | undefined)?.workflow ?? "workflows";
    const message = `run ${runId} was saved by a later version of ${workflow} and cannot ${readOnly ? "be shown" : "resume"}`;
    throw new WorkflowError(cause.code, message, { cause });
  }
}
