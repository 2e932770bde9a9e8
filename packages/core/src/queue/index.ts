export type { WorkerEvent } from "./job.ts";
export { openQueue, type Queue } from "./queue.ts";
export type { QueuedRun } from "./rows.ts";
export { runWorker, type WorkerOptions } from "./worker.ts";
