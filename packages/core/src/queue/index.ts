export type { EnqueueOptions } from "./jobs/enqueue.ts";
export type { WorkerEvent } from "./jobs/job.ts";
export type { Mirror, MirrorOptions } from "./jobs/mirror.ts";
export type { Requeued, RequeueOptions } from "./jobs/resume.ts";
export type { QueuedRun } from "./jobs/rows.ts";
export type { Enqueued } from "./jobs/spread.ts";
export { runWorker, type WorkerOptions } from "./jobs/worker.ts";
export { openQueue, type PulledRun, type Queue } from "./queue.ts";
export type { PulledBranch } from "./replica/pull.ts";
