// The changes that a revision, a landing or a drop works on.
import { existsSync } from "node:fs";
import type { Lock } from "@workflows/store";
import { WorkflowError } from "../base/errors.ts";
import type { JsonObject } from "../base/json.ts";
import { type RunPaths, runPaths } from "../base/paths.ts";
import { type Change, Changes, stampOf } from "./change.ts";
import { stampsIn } from "./facts.ts";
import { holdChanges } from "./lock.ts";
import { readNote } from "./sequel.ts";

/** Whether another run has revised, landed or dropped a change since the run `runId` read it. */
export function hasMovedOn(changes: Changes, runId: string, id: string, stamp: string | undefined): boolean {
  try {
    const change = changes.changeOf(id);
    const isOwn = change.current.run.runId === runId && !change.dropped && !change.landed;
    return readNote(changes.runsDir, id, "holder") !== runId && !isOwn && stampOf(change) !== stamp;
  } catch {
    return false; // It was deleted.
  }
}

/** The revision or the replay that a resume of a change's follower would go on with. */
export function begunByFollower(changes: Changes, { id, follower }: Change): string | undefined {
  const isKept = (runId: string): boolean => existsSync(runPaths(changes.runsDir, runId).store);
  if (!follower?.begun || !isKept(follower.runId) || !isKept(follower.begun)) return undefined;
  const { run, stamps } = changes.factsOf(follower.begun);
  return run.state === "finished" || hasMovedOn(changes, run.runId, id, stamps?.[id]) ? undefined : run.runId;
}

export function holdTargets({ runsDir, runId }: RunPaths, args: JsonObject): Lock {
  const [stamps = {}, changes] = [stampsIn(args), new Changes(runsDir)];
  return holdChanges(runsDir, runId, Object.keys(stamps), (id) => {
    if (!hasMovedOn(changes, runId, id, stamps[id])) return;
    const problem = `the change ${id} was revised, landed or dropped after this run began, so the run cannot go on`;
    // Error superseded: The change moved on while this run was interrupted.
    throw new WorkflowError("superseded", `${problem}; see where the change stands with: workflows show ${id}`);
  });
}
