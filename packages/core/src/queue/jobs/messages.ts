// Steering and answers for a queued run. A worker journals those for the run that it has, and the sender the others.
import { setTimeout as sleep } from "node:timers/promises";
import { memoryStore, type Store } from "@workflows/store";
import { errorCode, WorkflowError } from "../../base/errors.ts";
import type { RunPaths } from "../../base/paths.ts";
import { hasMessage, type Message, messageEntry, savedMessage } from "../../engine/messages.ts";
import { awaitsAnswer } from "../../inspect/questions.ts";
import { History } from "../../journal/history.ts";
import { saveEntries } from "../../journal/read.ts";
import type { AnswerOptions } from "../../runs/answer.ts";
import { isAccepted } from "../../runs/answer-live.ts";
import { PICK_UP_MS, postMessage } from "../../runs/inbox.ts";
import { answerMessage, steerMessage } from "../../runs/messages.ts";
import { readJournal } from "../replica/checkpoints.ts";
import type { Publisher } from "../replica/publisher.ts";
import type { Query } from "../replica/query.ts";
import { amend } from "./amend.ts";
import type { Database } from "./database.ts";
import { type RunRow, readRow } from "./rows.ts";

const POLL_MS = 250;
const RELAY_MS = 500;

export async function steerQueued(
  database: Database,
  row: RunRow,
  text: string,
  to: { call?: number; all?: boolean },
): Promise<void> {
  await send(database, row, (store) => steerMessage(store, text, to));
}

/** Gives the question's `id`. Rejects as `answerRun` does when its worker does not take the answer. */
export async function answerQueued(database: Database, row: RunRow, options: AnswerOptions): Promise<number> {
  const sent = await send(database, row, (store) => {
    const message = answerMessage(store, options);
    if (awaitsAnswer(new History(store), message.call)) return message;
    throw new WorkflowError("run-running", `question ${message.call} has an answer, which waits for a worker`);
  });
  return sent.call as number;
}

/** `compose` checks the message against the journal, so it is called again whenever the run has changed hands. */
async function send(database: Database, found: RunRow, compose: (store: Store) => Message): Promise<Message> {
  const { query } = database;
  const copy = memoryStore([]);
  let copied = 0;
  let sent: Message | undefined;
  const start = performance.now();
  try {
    for (let row = found; ; row = await readRow(query, row.id)) {
      copy.append(await readJournal(query, row.id, { after: copied, upTo: row.checkpoint }));
      copied = row.checkpoint;
      const late = performance.now() - start > PICK_UP_MS;
      if (sent && hasMessage(copy, sent.id)) {
        // The run may end before its worker looks at the messages again.
        await forget(query, sent.id);
        if (sent.type === "steer" || isAccepted(copy, sent) || !row.worker || late) return sent;
      } else if (row.claimed) {
        sent ??= await post(query, row.id, compose(copy));
        // The next worker gets what this one does not.
        if (!row.worker || late) return sent;
      } else {
        if (sent) await forget(query, sent.id);
        sent = undefined;
        const message = compose(copy);
        if (await saveItself(database, row, message)) return message;
      }
      await sleep(POLL_MS);
    }
  } finally {
    copy.close();
  }
}

async function post(query: Query, runId: string, message: Message): Promise<Message> {
  const text = "insert into workflows.messages (run, id, message) values ($1, $2, $3)";
  await query(text, [runId, message.id, JSON.stringify(message)]);
  return message;
}

async function forget(query: Query, id: string): Promise<void> {
  await query("delete from workflows.messages where id = $1", [id]);
}

/** False when the run has moved on since `row`. An answer also wakes a run that pauses or rests. */
async function saveItself(database: Database, row: RunRow, message: Message): Promise<boolean> {
  try {
    await amend(database, row, (store) => {
      saveEntries(store, [messageEntry(message)]);
      return message.type === "answer";
    });
    return true;
  } catch (error) {
    if (errorCode(error) === "run-running") return false;
    throw error;
  }
}

interface RelayedRun {
  query: Query;
  paths: RunPaths;
  store: Store;
  publisher: Publisher;
}

/** Puts the messages for a worker's run into its inbox, and forgets each once a checkpoint has it. */
export class Relay {
  readonly #run: RelayedRun;

  constructor(run: RelayedRun) {
    this.#run = run;
  }

  async pass(signal: AbortSignal): Promise<void> {
    const { query, paths, store, publisher } = this.#run;
    const text = "select message from workflows.messages where run = $1 order by number";
    for (const row of await query<{ message: string }>(text, [paths.runId])) {
      // The attempt may have ended while the database was asked.
      if (signal.aborted) return;
      const message: Message = JSON.parse(row.message);
      const saved = savedMessage(store, message.id);
      if (!saved) postMessage(paths, message);
      else if (saved.seq <= publisher.published) await forget(query, message.id);
      else void publisher.publishSoon();
    }
  }

  /** A pass that fails is made up for by the next, and it is the claim that notices an outage. */
  async follow(signal: AbortSignal): Promise<void> {
    while (await sleep(RELAY_MS, true, { signal }).catch(() => false)) await this.pass(signal).catch(() => {});
  }
}
