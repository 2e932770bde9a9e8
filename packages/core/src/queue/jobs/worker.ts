import { once } from "node:events";
import { hostname } from "node:os";
import { join, resolve } from "node:path";
import { createGit } from "@workflows/git";
import type { Clock } from "../../base/clock.ts";
import { WorkflowError } from "../../base/errors.ts";
import type { Model } from "../../base/model.ts";
import { runsDirOf } from "../../base/paths.ts";
import { badUsage, positiveInteger } from "../../catalog/arguments.ts";
import { abortable } from "../../engine/signals.ts";
import { checkConfinement } from "../../shell/confine/confinement.ts";
import { joinPool, sweep } from "../replica/worker-dirs.ts";
import { Database } from "./database.ts";
import { runJob, type Worker, type WorkerEvent } from "./job.ts";
import type { JobData } from "./rows.ts";
import { QUEUE } from "./schema.ts";

export interface WorkerOptions {
  /** Interrupts the runs, publishes them, and hands them back. */
  signal: AbortSignal;
  /** How many runs it takes at once. The default is 1. */
  concurrency?: number | string;
  /** The same path on every worker. The default is `worker-runs`, beside the directory of local runs. */
  runsDir?: string;
  /** Confines every run, also one that was queued without it. The worker does not start on a machine that cannot. */
  confine?: boolean;
  onEvent?(event: WorkerEvent): void;
  /** Takes the place of Pi. */
  scriptedModel?: Model;
  /** The runs' clock. Leases and the delays of jobs go by the database's. */
  clock?: Clock;
}

const MAX_CONCURRENCY = 100;
/** How long a worker that shuts down waits for a database that is away. */
const SHUTDOWN_PATIENCE_MS = 20_000;
const WARNING_PAUSE_MS = 30_000;

/** Takes runs from the queue at `url` until `signal` aborts. It outlasts an outage of the database. */
export async function runWorker(url: string, options: WorkerOptions): Promise<void> {
  const { signal, scriptedModel, clock, confine } = options;
  const concurrency = positiveInteger("concurrency", options.concurrency ?? 1);
  if (concurrency > MAX_CONCURRENCY) throw badUsage(`--concurrency is limited to ${MAX_CONCURRENCY}; add workers`);
  if (confine) await checkConfinement({ signal });
  // Pi's extensions run in this process.
  delete process.env.WORKFLOWS_QUEUE;
  const emit = (event: WorkerEvent): void => options.onEvent?.(event);
  let warnedAt = -Infinity;
  // An outage may have ended just before this worker started.
  let outageAt = performance.now();
  function onError({ message }: Error): void {
    outageAt = performance.now();
    // During an outage, each of pg-boss's timers fails every second.
    if (performance.now() - warnedAt < WARNING_PAUSE_MS) return;
    warnedAt = performance.now();
    emit({ type: "warning", message });
  }

  const database = await Database.open(url, { connections: concurrency + 3, onError });
  const patience = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  try {
    const runsDir = await joinPool(
      database.query,
      resolve(options.runsDir ?? join(runsDirOf({}), "../../worker-runs")),
    );
    // Without one it would take every run of the backlog, only to fail it.
    await createGit().checkIdentity(runsDir);
    await sweep(database.query, runsDir).catch(onError);
    // Loading Pi takes seconds, which would otherwise delay a takeover and the heartbeats of the first run.
    if (!scriptedModel) await import("../../backends/pi/index.ts");
    const name = `${hostname()}:${process.pid}`;
    const worker: Worker = {
      database,
      name,
      runsDir,
      signal,
      patience: patience.signal,
      outageAt: () => outageAt,
      emit,
      scriptedModel,
      clock,
      confine,
    };
    const work = { localConcurrency: concurrency, pollingIntervalSeconds: 0.5, heartbeatRefreshSeconds: 2 };
    const { boss } = database;
    function retry(error: Error): never {
      // It counts as an outage, so that the job does not use up its retries within seconds.
      onError(error);
      throw error;
    }
    await database.guarded(() =>
      boss.work<JobData>(QUEUE, work, async ([job]) => job && runJob(worker, job).catch(retry)),
    );
    emit({ type: "ready", name, runsDir, concurrency });

    if (!signal.aborted) await once(signal, "abort");
    const message = "the runs were not handed back in time; other workers take them from their last checkpoints";
    timer = setTimeout(() => patience.abort(new WorkflowError("queue-unavailable", message)), SHUTDOWN_PATIENCE_MS);
    await abortable(boss.offWork(QUEUE, { wait: true }), patience.signal);
  } finally {
    clearTimeout(timer);
    await database.close();
  }
}
