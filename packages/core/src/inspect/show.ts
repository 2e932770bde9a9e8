import type { Store } from "@workflows/store";
import { isObject, type Json } from "../base/json.ts";
import type { Usage } from "../base/model.ts";
import { findRun, type RunsOptions, runPaths } from "../base/paths.ts";
import type { Question, Totals } from "../journal/entries.ts";
import { type CallRecord, History } from "../journal/history.ts";
import { readEnding, readWorktreePlan } from "../journal/saved-run.ts";
import { addUsage, NOTHING_SPENT, spendOf } from "../journal/totals.ts";
import { worktreeOf } from "../workspace/worktree-plan.ts";
import { type RunSummary, readSummarized } from "./list.ts";
import { publicEnding } from "./outcome.ts";
import { readQueueMark } from "./queue-mark.ts";

export interface ShownCall {
  /** The call's number, which never changes. */
  id: number;
  kind: string;
  label: string;
  phase: string | null;
  args?: Json;
  mark: "✓" | "✗" | "◉";
  /** `open` runs now, or was interrupted. `cancelled` was still running when its script returned. */
  state: CallRecord["state"];
  startedAt: string;
  endedAt?: string;
  result?: Json;
  error?: string;
  /** Of a turn: what all of its attempts used. */
  tokens?: number;
  cost?: number | null;
  /** Of a `run`: the child's calls. */
  calls?: ShownCall[];
}

export interface ShownRun extends RunSummary {
  /** As in a list, but `failed` for a failed run. */
  status: string;
  result?: Json;
  report?: string[];
  exitCode?: number;
  error?: string;
  code?: string;
  location?: string;
  questions?: Question[];
  runDir: string;
  worktree?: { repository: string; path: string; branch: string; start: string };
  calls: ShownCall[];
}

export interface ShowOptions extends RunsOptions {
  /** `false` leaves out the calls' arguments and results, which can be large. */
  details?: boolean;
}

const MARKS = { succeeded: "✓", failed: "✗", cancelled: "✗", open: "◉" } as const;

/** A run with the latest attempt of each call. Loads no model, and holds up no run. */
export function showRun(id: string, options: ShowOptions = {}): ShownRun {
  const paths = findRun(id, options);
  return readSummarized(paths, (store, summary) => {
    const saved = summary.state === "running" ? undefined : readEnding(store);
    const { status: _, ...ending } = saved ? publicEnding(saved) : { status: undefined };
    const plan = readWorktreePlan(store);
    // A queued run is read from a copy, but works in the directories of its workers.
    const home = runPaths(readQueueMark(paths)?.runsDir ?? paths.runsDir, paths.runId);
    return {
      ...summary,
      status: summary.state === "failed" ? "failed" : summary.status,
      ...ending,
      runDir: home.dir,
      worktree: plan && worktreeOf(home, plan),
      calls: callTree(new History(store), options.details ?? true),
    };
  });
}

export function callTree(history: History, details: boolean): ShownCall[] {
  const spent = usageByCall(history.store);
  const trees = new Map<number, ShownCall[]>([[0, []]]);
  for (const call of history.calls.values()) {
    const shown = showCall(history, call, details);
    const totals = spent.get(call.id);
    if (totals) Object.assign(shown, { tokens: spendOf(totals).tokens, cost: spendOf(totals).cost });
    if (call.kind === "run") {
      shown.calls = [];
      trees.set(call.id, shown.calls);
    }
    trees.get(call.parent)?.push(shown);
  }
  return trees.get(0) as ShownCall[];
}

function showCall(history: History, call: CallRecord, details: boolean): ShownCall {
  const { id, kind, phase, state, endedAt } = call;
  // An isolated agent has a run directory too, but it is no child run.
  const runId = kind === "run" ? call.runId : undefined;
  return {
    id,
    kind,
    label: runId ? `${call.label} ${runId}` : call.label,
    phase,
    args: details ? JSON.parse(history.store.detail(call.startSeq) as string) : undefined,
    mark: MARKS[state],
    state,
    startedAt: new Date(call.startedAt).toISOString(),
    endedAt: endedAt === undefined ? undefined : new Date(endedAt).toISOString(),
    result: details && state === "succeeded" ? shownResult(JSON.parse(history.result(call)), runId) : undefined,
    error: state === "cancelled" ? "cancelled, because the workflow no longer needed it" : call.error?.message,
  };
}

function shownResult(result: Json, runId: string | undefined): Json {
  if (runId === undefined) return result;
  if (!isObject(result)) return { runId, result };
  const { runId: _, ...own } = result;
  return { runId, result: own };
}

function usageByCall(store: Store): Map<number, Totals> {
  const spent = new Map<number, Totals>();
  for (const { call, data } of store.read({ types: ["usage"] })) {
    spent.set(call, addUsage(spent.get(call) ?? NOTHING_SPENT, data as Usage));
  }
  return spent;
}
