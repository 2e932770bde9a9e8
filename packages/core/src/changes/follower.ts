// The run that follows a change's pull request. It takes no lock on the change, which stays the user's to revise or land.
import { isLocked } from "@workflows/store";
import { WorkflowError } from "../base/errors.ts";
import { runPaths } from "../base/paths.ts";
import { type Follower, readNote, sequelOf, writeNote } from "./sequel.ts";

export function followerOf(runsDir: string, id: string): (Follower & { isAtWork: boolean }) | undefined {
  const note = readNote(runsDir, id, "follower");
  return note && { ...note, isAtWork: !note.ended && isLocked(runPaths(runsDir, note.runId).lock) };
}

export function refuseFollowed(runsDir: string, id: string, own?: string): void {
  const { runId, isAtWork } = followerOf(runsDir, id) ?? {};
  if (!isAtWork || runId === own) return;
  const remedy = `leave it to that, or end it with: workflows stop ${runId}`;
  throw new WorkflowError("change-busy", `run ${runId} follows the change ${id} already; ${remedy}`);
}

export function noteFollower(runsDir: string, id: string, follower: Omit<Follower, "after">): void {
  refuseFollowed(runsDir, id, follower.runId);
  const note = { ...follower, after: sequelOf(runsDir, id).revisions.at(-1) };
  if (JSON.stringify(note) !== JSON.stringify(readNote(runsDir, id, "follower")))
    writeNote(runsDir, id, "follower", note);
}
