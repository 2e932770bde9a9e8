import { setTimeout as sleep } from "node:timers/promises";
import { isLocked, type Store } from "@workflows/store";
import { WorkflowError } from "../base/errors.ts";
import type { RunsOptions } from "../base/paths.ts";
import { type Message, savedMessage } from "../engine/messages.ts";
import { findWholeRun } from "../journal/find.ts";
import { readRun } from "../journal/open.ts";
import { readEntries } from "../journal/read.ts";
import type { AnswerOptions } from "./answer.ts";
import { mailboxOf, PICK_UP_MS, postMessage } from "./inbox.ts";
import { answerMessage } from "./messages.ts";

export interface AnsweredRun {
  runId: string;
  /** The `id` of the question that got the answer. */
  question: number;
}

const POLL_MS = 50;

/**
 * Answers a question of a run that another process holds, which then goes on there. Gives `undefined` when no process
 * holds the run: pass the answer to `resumeRun` then.
 */
export async function answerRun(id: string, options: RunsOptions & AnswerOptions): Promise<AnsweredRun | undefined> {
  const paths = findWholeRun(id, options);
  if (!isLocked(paths.lock)) return undefined;
  const message = readRun(paths, (store) => answerMessage(store, options));
  postMessage(paths, message);
  for (const start = performance.now(); performance.now() - start < PICK_UP_MS; await sleep(POLL_MS)) {
    const live = isLocked(paths.lock);
    if (readRun(paths, (store) => isAccepted(store, message))) break;
    if (live) continue;
    mailboxOf(paths).remove(message.id);
    return undefined;
  }
  return { runId: paths.runId, question: message.call };
}

/** False until the run has dealt with the answer. Throws if the run has not taken it. */
export function isAccepted(store: Store, { id, call }: Message & { type: "answer" }): boolean {
  const saved = savedMessage(store, id);
  if (!saved) return false;
  const reactions = readEntries(store, ["question", "call-succeeded", "call-cancelled"], { call });
  const reaction = reactions.find(({ seq }) => seq > saved.seq);
  if (reaction?.type === "call-succeeded") return true;
  if (reaction?.type === "question") {
    const message = `the answer does not fit: ${reaction.data.violation}; question ${call} is still open`;
    // Error answer-refused: A live run did not take the answer.
    throw new WorkflowError("answer-refused", message);
  }
  if (!reaction && reactions.at(-1)?.type !== "call-succeeded") return false;
  // Error no-question: No open question can take the answer.
  throw new WorkflowError("no-question", `question ${call} was closed just before this answer came`);
}
