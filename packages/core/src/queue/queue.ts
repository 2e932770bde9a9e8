import { join } from "node:path";
import { WorkflowError } from "../base/errors.ts";
import { runsDirOf } from "../base/paths.ts";
import { readNote } from "../changes/sequel.ts";
import type { RunState } from "../inspect/list.ts";
import { type DeletedRun, deleteRun } from "../runs/delete.ts";
import type { SteeredRun } from "../runs/steer.ts";
import type { StoppedRun } from "../runs/stop.ts";
import { Database } from "./jobs/database.ts";
import { type EnqueueOptions, enqueue } from "./jobs/enqueue.ts";
import { steerQueued } from "./jobs/messages.ts";
import { keepCopy, type Mirror, type MirrorOptions, mirrorRun } from "./jobs/mirror.ts";
import { type Requeued, type RequeueOptions, resumeQueued } from "./jobs/resume.ts";
import { allRows, findCaller, findRow, type QueuedRun, type RunRow, summaryOf } from "./jobs/rows.ts";
import type { Enqueued } from "./jobs/spread.ts";
import { stopQueued } from "./jobs/stop.ts";
import { type PulledBranch, pullBranch } from "./replica/pull.ts";
import type { Query } from "./replica/query.ts";

export interface PulledRun extends PulledBranch {
  runId: string;
  state: RunState;
}

/** The runs of a team's queue, from any machine. An `id` may be shortened as that of a local run. */
export interface Queue {
  enqueue(workflow: string, options?: EnqueueOptions): Promise<Enqueued>;
  /** Newest first. */
  list(): Promise<QueuedRun[]>;
  /** With `children`, the id of a child run finds the run that it is part of. */
  find(id: string, options?: { children?: boolean }): Promise<QueuedRun>;
  /** Copies a run's journal into an empty `runsDir`, for `showRun`, `readLog` and `waitForRun`. */
  mirror(id: string, options: MirrorOptions): Promise<Mirror>;
  stop(id: string): Promise<StoppedRun>;
  /** As `steerRun`. A run that no worker has gets the text with its next turn. */
  steer(id: string, text: string, options?: { call?: number; all?: boolean }): Promise<SteeredRun>;
  /** Does not wait for a worker. A run that is running takes an `answer`, and no other option. */
  resume(id: string, options?: RequeueOptions): Promise<Requeued>;
  /** A finished run is also copied into the runs directory, so that it can be revised, dropped and landed here. */
  pull(id: string, options?: { cwd?: string; runsDir?: string }): Promise<PulledRun>;
  /** Removes a run that rests. That needs `force`, since the queue cannot know whether anyone has pulled its work. */
  delete(id: string, options?: { force?: boolean }): Promise<DeletedRun>;
  close(): Promise<void>;
}

/** Connects to the Postgres at `url`, and sets up or migrates the queue's tables there. */
export async function openQueue(url: string): Promise<Queue> {
  const database = await Database.open(url);
  const { query } = database;
  const row = (id: string): Promise<RunRow> => findRow(query, id);
  return {
    enqueue: (workflow, options = {}) => enqueue(database, workflow, options),
    list: async () => (await allRows(query)).map(summaryOf),
    find: async (id, { children = false } = {}) => summaryOf(await (children ? findCaller(query, id) : row(id))),
    mirror: async (id, options) => mirrorRun(query, await row(id), options),
    stop: async (id) => stopQueued(database, await row(id)),
    async steer(id, text, { call, all } = {}) {
      const found = await row(id);
      await steerQueued(database, found, text, { call, all });
      return { runId: found.id, state: summaryOf(await row(found.id)).state, call };
    },
    resume: async (id, options = {}) => resumeQueued(database, await row(id), options),
    async pull(id, { cwd = ".", ...options } = {}) {
      const found = await row(id);
      const { state } = summaryOf(found);
      const keptDir = join(runsDirOf({}), "../pulled");
      const { repository, ...pulled } = await pullBranch(query, found, {
        cwd,
        keptDir,
        children: state === "finished",
      });
      if (state === "finished") await keepCopy(query, found, runsDirOf(options), repository);
      return { runId: found.id, state, ...pulled };
    },
    async delete(id, { force = false } = {}) {
      const deleted = await deleteRow(query, await row(id), force);
      const isCopied = readNote(runsDirOf({}), deleted.runId, "pulled") !== undefined;
      return isCopied ? deleteRun(deleted.runId, { force }) : deleted;
    },
    close: () => database.close(),
  };
}

async function deleteRow(query: Query, { id: runId, live, epoch }: RunRow, force: boolean): Promise<DeletedRun> {
  if (!live && !force) {
    const problem = `the queue may have the only copy of the work of run ${runId}; get it with: workflows pull ${runId}`;
    throw new WorkflowError("only-copy", `${problem}\nthen delete it with: workflows delete ${runId} --force`);
  }
  const text = "delete from workflows.runs where id = $1 and epoch = $2 returning id";
  if (!live && (await query(text, [runId, epoch])).length > 0) return { runId, keptBranches: [], damaged: false };
  throw new WorkflowError("run-running", `run ${runId} is running; stop it first with: workflows stop ${runId}`);
}
