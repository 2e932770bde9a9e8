import { setTimeout as sleep } from "node:timers/promises";
import { WorkflowError } from "../../base/errors.ts";
import { POLL_MS } from "../../inspect/wait.ts";
import { Journal } from "../../journal/journal.ts";
import type { StoppedRun } from "../../runs/stop.ts";
import { amend } from "./amend.ts";
import type { Database } from "./database.ts";
import { type RunRow, readRow, summaryOf } from "./rows.ts";
import { QUEUE } from "./schema.ts";

const PATIENCE_MS = 60_000;

/** Takes a run out of the queue, has its worker interrupt it, or cancels its wait. */
export async function stopQueued(database: Database, found: RunRow): Promise<StoppedRun> {
  const { query, boss } = database;
  const { id: runId } = found;
  const deadline = Date.now() + PATIENCE_MS;
  let row = found;
  for (; row.live; row = await readRow(query, runId)) {
    if (Date.now() > deadline) {
      const message = `run ${runId} has not stopped after a minute; look at its worker, ${row.worker}`;
      throw new WorkflowError("not-stopped", message);
    }
    if (row.worker) {
      await query("update workflows.runs set stop_requested = true where id = $1 and job = $2", [runId, row.job]);
      await sleep(POLL_MS);
      continue;
    }
    // No living worker has it. The new epoch shuts out one that is only frozen.
    const text = "update workflows.runs set epoch = epoch + 1, job = null where id = $1 and epoch = $2 returning id";
    const { job, epoch } = row;
    if ((await query(text, [runId, epoch])).length > 0) await database.guarded(() => boss.cancel(QUEUE, job as string));
  }
  if (summaryOf(row).state === "waiting") {
    await amend(database, row, (store) => {
      new Journal(store).end({ status: "interrupted", cancelledWait: true });
      return false;
    });
  }
  return { runId, was: summaryOf(found).state, state: summaryOf(await readRow(query, runId)).state };
}
