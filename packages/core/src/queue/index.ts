export type { WorkerEvent } from "./jobs/job.ts";
export type { QueuedRun } from "./jobs/rows.ts";
export { runWorker, type WorkerOptions } from "./jobs/worker.ts";
export { openQueue, type Queue } from "./queue.ts";
