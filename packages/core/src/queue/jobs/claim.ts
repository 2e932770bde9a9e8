import { setTimeout as sleep } from "node:timers/promises";
import type { Job } from "pg-boss";
import { WorkflowError } from "../../base/errors.ts";
import { type Checkpoint, type Cut, writeCheckpoint, writeCosts } from "../replica/checkpoints.ts";
import type { Destination } from "../replica/publisher.ts";
import type { Database } from "./database.ts";
import { type JobData, type JobOptions, sendJob } from "./rows.ts";
import { LEASE_SECONDS } from "./schema.ts";

const POLL_MS = 1000;

/** A worker's right to write one run. It lasts until the run's epoch rises. */
export class Claim implements Destination {
  readonly runId: string;
  readonly epoch: number;
  /** The number of the run's latest checkpoint. */
  checkpoint: number;
  /** Somebody wants the run stopped, and not moved. */
  stopRequested: boolean;
  readonly #database: Database;
  readonly #patience: AbortSignal;

  private constructor(database: Database, patience: AbortSignal, runId: string, row: ClaimedRow) {
    this.#patience = patience;
    this.#database = database;
    this.runId = runId;
    this.epoch = row.epoch;
    this.checkpoint = row.checkpoint;
    this.stopRequested = row.stop_requested;
  }

  /**
   * `undefined` when the run has another job by now, or a later retry of this one has claimed it. The claim's writes
   * wait out an outage until `patience` aborts.
   */
  static async take(
    database: Database,
    job: Job<JobData>,
    worker: string,
    patience: AbortSignal,
  ): Promise<Claim | undefined> {
    const [row] = await database.query<ClaimedRow>(
      `update workflows.runs set epoch = epoch + 1, claimed_retry = $3, worker = $4
       where id = $1 and job = $2 and coalesce(claimed_retry, -1) < $3 returning epoch, checkpoint, stop_requested`,
      [job.data.runId, job.id, job.retryCount, worker],
    );
    return row && new Claim(database, patience, job.data.runId, row);
  }

  /** Until `signal` aborts, calls `stop` when the run is to stop, is another's, or has been without its database. */
  async watch(signal: AbortSignal, stop: (reason: string) => void): Promise<void> {
    // pg-boss says nothing while its heartbeat fails, and by this time another worker may have the job.
    const silence = setTimeout(() => stop("the database does not answer"), LEASE_SECONDS * 1000);
    signal.addEventListener("abort", () => clearTimeout(silence));
    const text = "select stop_requested from workflows.runs where id = $1 and epoch = $2";
    while (!signal.aborted) {
      const rows = await this.#database.query<ClaimedRow>(text, [this.runId, this.epoch]).catch(() => undefined);
      if (signal.aborted) return;
      if (rows) silence.refresh();
      if (rows?.length === 0) stop("the run is no longer this worker's");
      this.stopRequested ||= rows?.[0]?.stop_requested === true;
      if (this.stopRequested) stop("a stop was requested");
      await sleep(POLL_MS, undefined, { signal }).catch(() => {});
    }
  }

  async write(checkpoint: Checkpoint, options?: { rest: boolean }): Promise<void> {
    await this.#fenced(() => writeCheckpoint(this.#database.query, this, checkpoint, options));
    this.checkpoint = checkpoint.number;
  }

  writeCosts(cut: Cut): Promise<void> {
    return this.#fenced(() => writeCosts(this.#database.query, this, cut));
  }

  /** Gives the run to the next free worker, by default ahead of those that have not begun. It uses no retry. */
  handBack(options?: JobOptions): Promise<void> {
    const database = this.#database;
    const text = "update workflows.runs set epoch = epoch + 1 where id = $1 and epoch = $2 returning id";
    return database.persist(this.#patience, () =>
      database.transaction(async (transaction) => {
        const ours = await transaction.query(text, [this.runId, this.epoch]);
        if (ours.length > 0) await sendJob(database, transaction, this.runId, { priority: 1, ...options });
      }),
    );
  }

  /** Leaves the run as its latest checkpoint has it, without a job. */
  async rest(): Promise<void> {
    const text = "update workflows.runs set job = null where id = $1 and epoch = $2";
    await this.#database.query(text, [this.runId, this.epoch]);
  }

  async #fenced(write: () => Promise<boolean>): Promise<void> {
    if (await this.#database.persist(this.#patience, write)) return;
    // Error claim-lost: The run has moved on from this worker.
    throw new WorkflowError("claim-lost", "its checkpoint was refused, because the run has moved on");
  }
}

interface ClaimedRow {
  epoch: number;
  checkpoint: number;
  stop_requested: boolean;
}
