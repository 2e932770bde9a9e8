import { type RunSummary, WorkflowError } from "@workflows/core";
import { openQueue, type Queue } from "@workflows/core/queue";
import type { Context } from "../input/command.ts";
import { warn } from "../output/print.ts";

export function queueUrl({ queueUrl: url }: Context): string {
  if (url) return url;
  const remedy =
    "set WORKFLOWS_QUEUE to the URL of a Postgres database, such as postgres://user:password@host/database";
  // Error no-queue: WORKFLOWS_QUEUE is not set.
  throw new WorkflowError("no-queue", `there is no queue; ${remedy}`);
}

export async function withQueue<T>(context: Context, action: (queue: Queue) => Promise<T>): Promise<T> {
  const queue = await openQueue(queueUrl(context));
  try {
    return await action(queue);
  } finally {
    await queue.close();
  }
}

/** A queue that is away must not hide the local runs. */
export async function queuedRuns(context: Context): Promise<RunSummary[]> {
  const runs = await withQueue(context, (queue) => queue.list()).catch((error: Error) => {
    warn(`queued runs are not listed: ${error.message}`);
    return [];
  });
  const [newest, ...more] = runs.filter(({ queue }) => queue.obstacle);
  const others = more.length > 0 ? `, like ${more.length} more,` : "";
  if (newest) warnOfObstacle(`run ${newest.runId}${others}`, newest.queue.obstacle as string);
  return runs;
}

export function warnOfObstacle(run: string, reason: string): void {
  warn(`${run} stays queued, because it could not start ${reason}`);
}
