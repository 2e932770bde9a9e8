import { setTimeout as sleep } from "node:timers/promises";
import { type Lock, memoryStore } from "@workflows/store";
import type { Job } from "pg-boss";
import { type Clock, systemClock } from "../../base/clock.ts";
import { describeError, errorCode } from "../../base/errors.ts";
import type { Model } from "../../base/model.ts";
import { type RunPaths, runPaths } from "../../base/paths.ts";
import type { RunEvent } from "../../engine/events.ts";
import { childController } from "../../engine/signals.ts";
import { outcomeOf, type RunOutcome } from "../../inspect/outcome.ts";
import { Journal } from "../../journal/journal.ts";
import { readHeader, readSettings } from "../../journal/saved-run.ts";
import { Notifier } from "../../runs/notifier.ts";
import { addLaterCosts, cutJournal, encode, readJournal } from "../replica/checkpoints.ts";
import { clearDirs, lockDirs } from "../replica/worker-dirs.ts";
import { attemptClaimed } from "./attempt.ts";
import { Claim } from "./claim.ts";
import type { Database } from "./database.ts";
import type { JobData, JobOptions } from "./rows.ts";

export type WorkerEvent =
  | { type: "ready"; name: string; runsDir: string; concurrency: number }
  | { type: "warning"; message: string }
  | { type: "claimed"; runId: string; epoch: number }
  | { type: "run"; runId: string; event: RunEvent }
  /** The run needs no worker until somebody resumes it. */
  | { type: "ended"; runId: string; outcome: Pick<RunOutcome, "status"> & { error?: string } }
  /** Another worker goes on with the run. `saved` tells whether it gets all that this one did. */
  | { type: "left"; runId: string; reason: string; saved: boolean };

export interface Worker {
  database: Database;
  name: string;
  runsDir: string;
  /** Aborts when the worker shuts down. */
  signal: AbortSignal;
  /** Aborts a while after that. */
  patience: AbortSignal;
  /** When the database last failed it, by `performance.now()`. */
  outageAt(): number;
  emit(event: WorkerEvent): void;
  scriptedModel?: Model;
  clock?: Clock;
  confine?: boolean;
}

/**
 * A run is checked before it is queued, so a failed start is nearly always the worker's fault, or one that passes. It
 * is tried for a day, which lets a backlog outlast a night with a worker that has no credentials.
 */
const MAX_FAILED_STARTS = 24 * 60;
const MAX_START_DELAY_SECONDS = 60;
/** A worker that can start nothing is always free, and without a pause would get each run before the others do. */
const FAILED_START_PAUSE_MS = 3000;
/** An outage ends every lease. This gives the worker that has a run's last work the time to save it. */
const AFTER_OUTAGE_MS = 5000;
const LOCK_PATIENCE_MS = 10_000;

/** Rejects only to have pg-boss retry the job. */
export async function runJob(worker: Worker, job: Job<JobData>): Promise<void> {
  const { database, emit, patience, scriptedModel, clock = systemClock } = worker;
  if (job.retryCount > 0) await pause(worker.outageAt() + AFTER_OUTAGE_MS - performance.now(), worker.signal);
  const claim = await Claim.take(database, job, worker.name, patience);
  if (!claim) return;
  if (claim.stopRequested) return claim.rest();
  const { runId, epoch } = claim;
  emit({ type: "claimed", runId, epoch });

  const { controller, release } = childController(worker.signal);
  const watching = new AbortController();
  let reason: string | undefined;
  const stop = (why: string): void => {
    if (controller.signal.aborted) return;
    reason = why;
    emit({ type: "run", runId, event: { type: "warning", message: `stopping, because ${why}` } });
    controller.abort();
  };
  job.signal.addEventListener("abort", () => stop("the lease was lost"), { signal: watching.signal });
  void claim.watch(watching.signal, stop);

  async function leave(why = reason ?? "the worker is shutting down", options?: JobOptions): Promise<void> {
    await (claim as Claim).handBack(options);
    emit({ type: "left", runId, reason: why, saved: true });
  }

  let started = false;
  let pauses = false;
  const onEvent = (event: RunEvent): void => {
    started ||= event.type === "run-started";
    emit({ type: "run", runId, event });
  };
  const paths = runPaths(worker.runsDir, runId);
  let lock: Lock | undefined;
  try {
    lock = await waitForDirs(paths, controller.signal);
    controller.signal.throwIfAborted();
    if (!lock) return await leave("another worker on this machine still has its directory", { startAfter: 2 });
    await clearDirs(paths);
    const options = {
      query: database.query,
      claim,
      paths,
      controller,
      onEvent,
      scriptedModel,
      clock,
      confine: worker.confine,
    };
    const { outcome, rests, notify } = await attemptClaimed(options);
    const until = outcome.status === "interrupted" ? outcome.pausedUntil : undefined;
    if (rests) emit({ type: "ended", runId, outcome });
    else if (until)
      await leave(`it waits until ${until}`, { startAfter: Math.max(0, Date.parse(until) - clock.now()) / 1000 });
    else await leave();
    await notify();
  } catch (error) {
    if (!started && controller.signal.aborted) return await leave();
    const code = errorCode(error);
    const { message } = describeError(error);
    const retries = code === "queue-unavailable";
    const count = (job.data.failedStarts?.count ?? 0) + 1;
    if (!started && !retries && count < MAX_FAILED_STARTS) {
      // Postgres takes neither of these in JSON.
      const reason = `on worker ${worker.name}: ${message}`.replaceAll("\0", "").toWellFormed();
      const startAfter = Math.min(2 ** (count - 1), MAX_START_DELAY_SECONDS);
      await leave(message, { failedStarts: { count, reason }, priority: 0, startAfter });
      pauses = true;
      return;
    }
    if (code !== "claim-lost" && !retries && (await saveFailure(worker, claim, error))) return;
    emit({ type: "left", runId, reason: message, saved: !started });
    if (retries) throw error;
  } finally {
    watching.abort();
    release();
    if (lock) await clearDirs(paths).finally(lock.release);
    if (pauses) await pause(FAILED_START_PAUSE_MS, worker.signal);
  }
}

function pause(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(Math.max(ms, 0), undefined, { signal }).catch(() => {});
}

async function waitForDirs(paths: RunPaths, signal: AbortSignal): Promise<Lock | undefined> {
  for (let waited = 0; ; waited += 200) {
    const lock = lockDirs(paths);
    if (lock || signal.aborted || waited >= LOCK_PATIENCE_MS) return lock;
    await sleep(200);
  }
}

/** Fails the run on top of its latest checkpoint, since the files of any later entry were not saved. */
async function saveFailure(worker: Worker, claim: Claim, cause: unknown): Promise<boolean> {
  const { database, name, emit, clock = systemClock } = worker;
  const { runId, checkpoint } = claim;
  const { message, code } = describeError(cause);
  const error = { code, message: `on worker ${name}: ${message}` };
  const entries = await readJournal(database.query, runId, { upTo: checkpoint });
  const store = memoryStore(entries);
  try {
    await addLaterCosts(database.query, { id: runId, checkpoint }, store);
    const journal = new Journal(store);
    journal.end({ status: "failed", error });
    await claim.write(await encode(checkpoint + 1, cutJournal(store, entries.length)), { rest: true });
    emit({ type: "ended", runId, outcome: { status: "failed", error: journal.secrets.mask(message) } });
    const [header, command] = [readHeader(store), readSettings(store).notify?.trim()];
    const warn = (text: string): void => emit({ type: "run", runId, event: { type: "warning", message: text } });
    const outcome = outcomeOf(header, { status: "failed", error }, journal.totals);
    if (command) await new Notifier({ command, header, clock, warn }).finish(outcome, journal.secrets);
    return true;
  } catch (refusal) {
    if (errorCode(refusal) !== "claim-lost") throw refusal;
    return false;
  } finally {
    store.close();
  }
}
