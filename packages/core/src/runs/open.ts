import { rmSync } from "node:fs";
import { acquireLock, type Lock, type Store } from "@workflows/store";
import { WorkflowError } from "../base/errors.ts";
import type { RunPaths } from "../base/paths.ts";
import { openRun } from "../journal/open.ts";
import { endProcesses } from "../shell/processes.ts";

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
    store = openRun(paths, false);
    return await action(store);
  } finally {
    store?.close();
    lock.release();
  }
}
