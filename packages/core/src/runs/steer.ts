import { setTimeout as sleep } from "node:timers/promises";
import { isLocked } from "@workflows/store";
import { WorkflowError } from "../base/errors.ts";
import type { RunsOptions } from "../base/paths.ts";
import { type RunState, readSummarized } from "../inspect/list.ts";
import { findWholeRun } from "../journal/find.ts";
import { readRun } from "../journal/open.ts";
import { saveEntries } from "../journal/read.ts";
import { readEnding } from "../journal/saved-run.ts";
import { mailboxOf, PICK_UP_MS, postMessage } from "./inbox.ts";
import { hasMessage, messageEntry, steerMessage } from "./messages.ts";
import { holdIfFree } from "./open.ts";

export interface SteerOptions extends RunsOptions {
  /** The turn to reach, when several agents are at work. */
  call?: number;
  /** Reaches the next turn of each child run, such as a backlog's items, also of those that have not started. */
  all?: boolean;
}

export interface SteeredRun {
  runId: string;
  /** Unless it is `running`, the agent hears of it after a resume. */
  state: RunState;
  call?: number;
}

const POLL_MS = 50;

/** Tells the running agent something before its next request, or else the next agent. The text is delivered once. */
export async function steerRun(id: string, text: string, options: SteerOptions = {}): Promise<SteeredRun> {
  const paths = findWholeRun(id, options);
  const { runId } = paths;
  const message = readRun(paths, (store) => steerMessage(store, text, options));
  const saveItself = (): Promise<boolean> =>
    holdIfFree(paths, (store) => {
      // The next resume takes it from the inbox. Writing now would keep the lost entries from being put back.
      if (store.isBehind()) return;
      mailboxOf(paths).remove(message.id);
      if (hasMessage(store, message.id)) return;
      if (readEnding(store)?.status === "finished")
        throw new WorkflowError("run-finished", `run ${runId} has just finished, so no agent was told`);
      saveEntries(store, [messageEntry(message)], { sync: true });
    });

  postMessage(paths, message);
  for (const start = performance.now(); performance.now() - start < PICK_UP_MS; await sleep(POLL_MS)) {
    if (readRun(paths, (store) => hasMessage(store, message.id))) break;
    if (!isLocked(paths.lock) && (await saveItself())) break;
  }
  return { runId, state: readSummarized(paths, (_store, { state }) => state), call: message.call };
}
