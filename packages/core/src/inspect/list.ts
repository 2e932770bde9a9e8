import { isLocked, type Store } from "@workflows/store";
import { describeError, type SavedError } from "../base/errors.ts";
import { type RunPaths, type RunsOptions, runsDirOf, runsIn } from "../base/paths.ts";
import { resultOf } from "../base/result.ts";
import { openPauses } from "../engine/pauses.ts";
import type { Repeated, RunHeader } from "../journal/entries.ts";
import { History } from "../journal/history.ts";
import { readRun } from "../journal/open.ts";
import { detailOf, lastEntry } from "../journal/read.ts";
import { lastOutcome, readWorktreePlan, requiredEntry } from "../journal/saved-run.ts";
import { readSecrets } from "../journal/secret-marks.ts";
import { readTotals, type Spend, spendOf } from "../journal/totals.ts";
import { readQueueMark } from "./queue-mark.ts";
import { type Scored, scoredOf } from "./scored.ts";

export type RunState = "running" | "waiting" | "failed" | "interrupted" | "finished";

export interface RunSummary extends Spend, Scored {
  runId: string;
  workflow: string;
  title: string;
  /** The `status` of a finished run's result, or `done` if it has none. Any other run is `unfinished`. */
  status: string;
  state: RunState;
  /** Of a finished run: whether its exit code is 0. */
  succeeded?: boolean;
  kind: RunHeader["kind"];
  /** Where the run was started. */
  cwd: string;
  /** The top of the user's checkout, for a run that has a worktree of it. */
  repository?: string;
  startedAt: string;
  /** When the latest attempt ended, unless it was killed or still runs. */
  endedAt?: string;
  /** Of a running run in which a turn waits for its provider, or a script sleeps: when the first such wait ends. */
  pausedUntil?: string;
  pauseReason?: string;
  /** Only for a run in the queue. One that is `running` without a `worker` waits for a free one. */
  queue?: { worker: string | null; end?: QueuedEnd };
  /** Only for a child run: the run whose store it is in, which is the one to resume, and the number of its call there. */
  parent?: { runId: string; call: number };
}

/** How a run ended, as far as the inbox needs that. */
export interface QueuedEnd {
  /** `edited` are its scripts that have changed since it saved them. */
  failure?: SavedError & { repeated?: Repeated; edited?: string[] };
  /** Those that a resume can raise. */
  limits?: { rounds?: number; maxItems?: number; maxRequests?: number };
  /** Of a finished one. */
  reason?: string;
  /** The commits at which its branch starts and ends. */
  start?: string;
  head?: string;
  /** Of a backlog's item. It is the same in every backlog that has the item. */
  itemId?: string;
}

export interface RunList {
  /** Newest first. */
  runs: RunSummary[];
  /** The runs whose store is damaged, or from a later release. */
  unreadable: { runId: string; problem: string }[];
}

/** Loads no model, and holds up no run. */
export function listRuns(options: RunsOptions = {}): RunList {
  const list: RunList = { runs: [], unreadable: [] };
  for (const paths of runsIn(runsDirOf(options))) {
    try {
      // Most runs are finished, and those need no look at their lock.
      const summary = readRun(paths, (store) => ({ ...summarize(store, false), ...queuePart(paths) }));
      list.runs.push(summary.state === "finished" ? summary : readSummarized(paths, (_store, exact) => exact));
    } catch (error) {
      list.unreadable.push({ runId: paths.runId, problem: describeError(error).message });
    }
  }
  return list;
}

/** Reads a run together with its state, which comes from the journal and the lock. */
export function readSummarized<T>(paths: RunPaths, action: (store: Store, summary: RunSummary) => T): T {
  // A run saves its outcome before it lets go of the lock. So in this order, one that just ended never looks killed.
  const locked = isLocked(paths.lock);
  const queued = queuePart(paths);
  return readRun(paths, (store) => action(store, { ...summarize(store, locked), ...queued }));
}

function queuePart(paths: RunPaths): Pick<RunSummary, "queue"> | undefined {
  const mark = readQueueMark(paths);
  return mark && { queue: { worker: mark.worker } };
}

export function summarize(store: Store, locked: boolean): RunSummary {
  const first = requiredEntry(store, "run");
  const { runId, workflow, title, kind, cwd } = first.data;
  const ended = lastOutcome(store);
  const outcome = ended?.data;
  const finished = outcome?.status === "finished";
  const state = finished ? "finished" : locked ? "running" : (outcome?.status ?? "interrupted");
  const plan = readWorktreePlan(store);
  const ending = ended && finished ? detailOf(store, ended) : undefined;
  const verdict = plan && ending?.status === "finished" ? scoredOf(resultOf(ending.result)) : {};
  const { warnings, doubts, branches } = verdict;
  return {
    runId,
    workflow,
    // The title was saved before the run had read the files that it copied.
    title: lastEntry(store, "secret") ? readSecrets(store).mask({ label: title }).label : title,
    status: finished ? (outcome.resultStatus ?? "done") : "unfinished",
    state,
    ...(ending?.status === "finished" && { succeeded: ending.exitCode === 0 }),
    ...spendOf(outcome?.totals ?? readTotals(store)),
    kind,
    cwd,
    startedAt: new Date(first.at).toISOString(),
    endedAt: ended && state !== "running" ? new Date(ended.at).toISOString() : undefined,
    ...(state === "running" && pauseOf(store)),
    ...(plan?.checkout && { repository: plan.checkout }),
    ...(plan && { branch: plan.branch }),
    ...verdict,
    ...(doubts && readSecrets(store).mask({ ...(warnings && { warnings }), doubts })),
    ...(branches && { branches: maskNames(store, branches) }),
  };
}

function maskNames<T extends { name: string }>(store: Store, items: T[]): T[] {
  const secrets = readSecrets(store);
  return items.map((item) => ({ ...item, name: secrets.mask(item.name) }));
}

/** With `among`, only those calls count. */
export function pauseOf(store: Store, among?: ReadonlySet<number>): Pick<RunSummary, "pausedUntil" | "pauseReason"> {
  const pauses = lastEntry(store, "pause") ? openPauses(new History(store)) : [];
  const pause = pauses.find(({ call, long, until }) => long && until > Date.now() && (among?.has(call) ?? true));
  return pause ? { pausedUntil: new Date(pause.until).toISOString(), pauseReason: pause.reason } : {};
}
