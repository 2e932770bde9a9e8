// One thing at a time happens to a change. A run holds the locks of those that it may alter, for the length of an attempt.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { acquireLock, isLocked, type Lock } from "@workflows/store";
import { WorkflowError } from "../base/errors.ts";
import { readNote, writeNote } from "./sequel.ts";

const lockFile = (runsDir: string, id: string): string => join(runsDir, id, "change-lock.sqlite");

/** The run that is at work on a change. */
export function holderOf(runsDir: string, id: string): string | undefined {
  return isLocked(lockFile(runsDir, id)) ? readNote(runsDir, id, "holder") : undefined;
}

/** Takes all of the locks or none. `check` may refuse a change, once its lock is held. */
export function holdChanges(runsDir: string, runId: string, ids: string[], check: (id: string) => void): Lock {
  const locks: Lock[] = [];
  const release = (): void => {
    for (const lock of locks) lock.release();
  };
  try {
    for (const id of ids.toSorted()) {
      mkdirSync(join(runsDir, id), { recursive: true, mode: 0o700 });
      const lock = acquireLock(lockFile(runsDir, id));
      if (!lock) {
        const remedy = `wait for that with: workflows wait ${readNote(runsDir, id, "holder")}`;
        // Error change-busy: Another run is working on the change.
        throw new WorkflowError("change-busy", `another run is at work on the change ${id}; ${remedy}`);
      }
      locks.push(lock);
      check(id);
    }
    for (const id of ids) writeNote(runsDir, id, "holder", runId);
  } catch (error) {
    release();
    throw error;
  }
  return { release };
}
