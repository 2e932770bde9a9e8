export type { WorkerEvent } from "./job.ts";
export { openQueue, type Queue } from "./queue.ts";
export { runWorker, type WorkerOptions } from "./worker.ts";
