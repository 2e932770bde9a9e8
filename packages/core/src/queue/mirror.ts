import { setTimeout as sleep } from "node:timers/promises";
import { createStore, type Lock, type Store } from "@workflows/store";
import { errorCode } from "../errors.ts";
import { lockRun } from "../runs/open.ts";
import { makeRunDir, runPaths } from "../runs/paths.ts";
import { saveQueueMark } from "../runs/queue-mark.ts";
import { readJournal } from "./checkpoints.ts";
import type { Query } from "./database.ts";
import { type RunRow, readRow } from "./rows.ts";
import { poolDir } from "./worker-dirs.ts";

export interface Mirror {
  /** Keeps the copy up to date until the run rests. It outlasts an outage, and calls `onOutage` when one begins. */
  follow(options: { signal: AbortSignal; onOutage?(error: Error): void }): Promise<void>;
  close(): void;
}

const POLL_MS = 500;

/**
 * Copies a run's journal into `runsDir`, where everything that reads a local run can read it. Its lock is held for as
 * long as the queue has a job for the run, so that it counts as running.
 */
export async function mirrorRun(query: Query, found: RunRow, runsDir: string): Promise<Mirror> {
  const paths = runPaths(runsDir, found.id);
  const workersDir = await poolDir(query);
  makeRunDir(paths);
  const store: Store = createStore(paths.store);
  let lock: Lock | undefined = lockRun(paths);
  let copied = 0;

  async function update({ id, checkpoint, live, worker }: RunRow): Promise<void> {
    store.append(await readJournal(query, id, { after: copied, upTo: checkpoint }));
    copied = checkpoint;
    saveQueueMark(paths, { worker, runsDir: workersDir });
    if (live) return;
    lock?.release();
    lock = undefined;
  }
  function close(): void {
    lock?.release();
    store.close();
  }

  await update(found).catch((error: unknown) => {
    close();
    throw error;
  });
  return {
    close,
    async follow({ signal, onOutage }) {
      for (let away = false; lock; ) {
        await sleep(POLL_MS, undefined, { signal });
        try {
          await update(await readRow(query, found.id));
          away = false;
        } catch (error) {
          if (errorCode(error) !== "queue-unavailable") throw error;
          if (!away) onOutage?.(error as Error);
          away = true;
        }
      }
    },
  };
}
