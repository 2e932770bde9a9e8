import { existsSync, rmSync } from "node:fs";
import { acquireLock, type Lock, type Store } from "@workflows/store";
import { errorCode, WorkflowError } from "../base/errors.ts";
import type { RunPaths } from "../base/paths.ts";
import { Journal } from "../journal/journal.ts";
import { openRun } from "../journal/open.ts";
import { readEnding } from "../journal/saved-run.ts";
import { endProcesses } from "../shell/processes.ts";

export function lockRun(paths: RunPaths): Lock {
  const lock = acquireLock(paths.lock);
  if (!lock) throw new WorkflowError("run-running", `run ${paths.runId} is running`);
  rmSync(paths.stopRequest, { force: true });
  return lock;
}

/** Takes a run's lock, ends what a killed process left running, and opens its store for writing. */
export async function holdRun<T>(paths: RunPaths, action: (store: Store) => T | Promise<T>): Promise<T> {
  const stopRequested = existsSync(paths.stopRequest);
  const lock = lockRun(paths);
  let store: Store | undefined;
  try {
    await endProcesses(paths.runId, paths.processes);
    store = openRun(paths, false);
    if (stopRequested) markStopped(store);
    return await action(store);
  } finally {
    store?.close();
    lock.release();
  }
}

/** Like `holdRun`, but gives false while another process holds the run. */
export async function holdIfFree(paths: RunPaths, action: (store: Store) => void): Promise<boolean> {
  try {
    await holdRun(paths, action);
    return true;
  } catch (error) {
    if (errorCode(error) === "run-running") return false;
    throw error;
  }
}

/** Saves that the user wants a run that was cut off to stay stopped. */
export function markStopped(store: Store): void {
  const ending = readEnding(store);
  const cutOff = !ending || (ending.status === "interrupted" && ending.shutdown);
  // Writing would keep the lost entries from being put back, and a resume refuses such a store anyway.
  if (cutOff && !store.isBehind()) new Journal(store).end({ status: "interrupted" });
}
