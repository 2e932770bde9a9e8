import { existsSync } from "node:fs";
import { type RunsOptions, runPaths, runsDirOf } from "../base/paths.ts";
import { listRuns, type RunSummary } from "../inspect/list.ts";
import { readRun } from "../journal/open.ts";
import { lastEntry } from "../journal/read.ts";
import { readEnding } from "../journal/saved-run.ts";

/** The runs that a kill or a shutdown has interrupted, oldest first. A run that the user stopped is not among them. */
export function interruptedRuns(options: RunsOptions = {}): RunSummary[] {
  const wasCutOff = ({ runId }: RunSummary): boolean => {
    const paths = runPaths(runsDirOf(options), runId);
    // The process died while it was stopping for the user.
    if (existsSync(paths.stopRequest)) return false;
    return readRun(paths, (store) => {
      const ending = readEnding(store);
      // `createRun` leaves the first attempt to its caller.
      if (!ending) return lastEntry(store, "attempt") !== undefined;
      return ending.status === "interrupted" && ending.shutdown === true;
    });
  };
  return listRuns(options)
    .runs.filter((run) => run.state === "interrupted" && !run.queue && wasCutOff(run))
    .reverse();
}
