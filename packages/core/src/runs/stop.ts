import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Store } from "@workflows/store";
import { WorkflowError } from "../base/errors.ts";
import type { RunsOptions } from "../base/paths.ts";
import { type RunState, readSummarized } from "../inspect/list.ts";
import { POLL_MS } from "../inspect/wait.ts";
import { findWholeRun } from "../journal/find.ts";
import { Journal } from "../journal/journal.ts";
import { readEnding } from "../journal/saved-run.ts";
import { holdIfFree, markStopped } from "./open.ts";

export interface StoppedRun {
  runId: string;
  /** The state in which the run was found. */
  was: RunState;
  state: RunState;
}

const PATIENCE_MS = 60_000;

/** Interrupts a live run or cancels a waiting one. Once it resolves, none of the run's processes is alive. */
export async function stopRun(id: string, options: RunsOptions = {}): Promise<StoppedRun> {
  const paths = findWholeRun(id, options);
  const state = (): RunState => readSummarized(paths, (_store, summary) => summary.state);
  const { runId } = paths;
  const was = state();
  const deadline = Date.now() + PATIENCE_MS;
  while (was !== "finished" && !(await holdIfFree(paths, settle))) {
    if (Date.now() > deadline) {
      const remedy = "it stops when its process goes on, so bring that back if it is suspended, or kill it";
      // Error not-stopped: The run did not stop within a minute.
      throw new WorkflowError("not-stopped", `run ${runId} has not stopped after a minute; ${remedy}`);
    }
    // Whoever takes the lock removes old requests, so one that came at that moment has to be made again.
    writeFileSync(paths.stopRequest, "");
    await sleep(POLL_MS);
  }
  return { runId, was, state: state() };
}

function settle(store: Store): void {
  if (readEnding(store)?.status === "waiting" && !store.isBehind())
    new Journal(store).end({ status: "interrupted", cancelledWait: true });
  else markStopped(store);
}
