import { memoryStore, type Store } from "@workflows/store";
import { WorkflowError } from "../../base/errors.ts";
import { addLaterCosts, cutJournal, encode, readJournal, writeCheckpoint } from "../replica/checkpoints.ts";
import type { Database } from "./database.ts";
import { type RunRow, sendJob } from "./rows.ts";

/**
 * Publishes what `edit` appends to the journal of a run that no worker has. If `edit` gives true, the run gets a new
 * job too. Of two people who do this at once, one is refused.
 */
export async function amend(
  database: Database,
  row: RunRow,
  edit: (store: Store) => boolean | Promise<boolean>,
): Promise<boolean> {
  const { id: runId, epoch, checkpoint } = row;
  if (row.claimed) throw running(runId);
  const entries = await readJournal(database.query, runId, { upTo: checkpoint });
  const store = memoryStore(entries);
  try {
    await addLaterCosts(database.query, row, store);
    const before = store.last()?.seq;
    const queues = await edit(store);
    if (store.last()?.seq === before) return false;
    const cut = cutJournal(store, entries.length);
    const next = await encode(checkpoint + 1, cut);
    await database.transaction(async (transaction) => {
      const unchanged = await transaction.query(
        `update workflows.runs set epoch = epoch + 1, stop_requested = false
         where id = $1 and epoch = $2 and checkpoint = $3 returning id`,
        [runId, epoch, checkpoint],
      );
      if (unchanged.length === 0) throw running(runId);
      await writeCheckpoint(transaction.query, { runId, epoch: epoch + 1 }, next, { rest: !row.live });
      if (queues) await sendJob(database, transaction, runId, { priority: row.live ? 1 : 0 });
    });
    return queues;
  } finally {
    store.close();
  }
}

export function running(runId: string): WorkflowError {
  return new WorkflowError(
    "run-running",
    `run ${runId} is running or waits for a worker; to change it, first: workflows stop ${runId}`,
  );
}
