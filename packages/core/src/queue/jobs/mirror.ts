import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createStore, type Lock, type Store } from "@workflows/store";
import { ATTACHED } from "../../base/attached.ts";
import { errorCode } from "../../base/errors.ts";
import { makeRunDir, runPaths } from "../../base/paths.ts";
import { writeNote } from "../../changes/sequel.ts";
import { saveQueueMark } from "../../inspect/queue-mark.ts";
import { lockRun } from "../../runs/open.ts";
import { addLaterCosts, readDisk, readJournal } from "../replica/checkpoints.ts";
import type { Query } from "../replica/query.ts";
import { poolDir } from "../replica/worker-dirs.ts";
import { type RunRow, readRow } from "./rows.ts";

export interface Mirror {
  /**
   * Keeps the copy up to date until the run rests. It outlasts an outage, and calls `onOutage` when one begins.
   * `onObstacle` gets each new reason why a worker could not start the run.
   */
  follow(options: {
    signal: AbortSignal;
    onOutage?(error: Error): void;
    onObstacle?(reason: string): void;
  }): Promise<void>;
  close(): void;
}

export interface MirrorOptions {
  runsDir: string;
  /** Also copies the patches in the run's directories. The copy then gives its own paths, and not the workers'. */
  patches?: boolean;
}

const POLL_MS = 500;
// The names come from other machines, and this leaves none a way out of the copy.
const PATCH = /^([\w-]+\/)+[\w-]+\.(patch|diff)$/;

/**
 * Copies a run's journal into `runsDir`, where everything that reads a local run can read it. Its lock is held for as
 * long as the queue has a job for the run, so that it counts as running.
 */
export async function mirrorRun(query: Query, found: RunRow, { runsDir, patches }: MirrorOptions): Promise<Mirror> {
  const paths = runPaths(runsDir, found.id);
  const workersDir = patches ? undefined : await poolDir(query);
  makeRunDir(paths);
  if (patches) await copyPatches(query, found, runsDir);
  const store: Store = createStore(paths.store);
  let lock: Lock | undefined = lockRun(paths);
  let copied = 0;

  async function update({ id, checkpoint, live, worker }: RunRow): Promise<void> {
    store.append(await readJournal(query, id, { after: copied, upTo: checkpoint }));
    copied = checkpoint;
    saveQueueMark(paths, { worker, runsDir: workersDir });
    if (live) return;
    await addLaterCosts(query, { id, checkpoint }, store);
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
    async follow({ signal, onOutage, onObstacle }) {
      const told = new Set<string>();
      let row = found;
      for (let away = false; lock; ) {
        if (row.obstacle && !told.has(row.obstacle)) {
          told.add(row.obstacle);
          onObstacle?.(row.obstacle);
        }
        await sleep(POLL_MS, undefined, { signal });
        try {
          row = await readRow(query, found.id);
          await update(row);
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

/** Makes a finished run one of this machine's, whose branches are in `repository`. What was done to it here stays. */
export async function keepCopy(query: Query, row: RunRow, runsDir: string, repository: string): Promise<void> {
  const paths = runPaths(runsDir, row.id);
  const entries = await readJournal(query, row.id, { after: 0, upTo: row.checkpoint });
  makeRunDir(paths);
  writeNote(runsDir, row.id, "pulled", repository);
  await copyPatches(query, row, runsDir);
  for (const ending of ["", "-wal", "-shm"]) await rm(paths.store + ending, { force: true });
  createStore(paths.store, entries).close();
}

async function copyPatches(query: Query, { id, checkpoint }: RunRow, runsDir: string): Promise<void> {
  for await (const { files } of readDisk(query, id, checkpoint)) {
    for (const [name, file] of Object.entries(files)) {
      if (!file || !("content" in file) || !(PATCH.test(name) || ATTACHED.test(name))) continue;
      await mkdir(dirname(join(runsDir, name)), { recursive: true, mode: 0o700 });
      await writeFile(join(runsDir, name), file.content, "base64");
    }
  }
}
