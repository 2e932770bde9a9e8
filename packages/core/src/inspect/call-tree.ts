import type { Store } from "@workflows/store";
import { isObject, type Json } from "../base/json.ts";
import { hasRole } from "../journal/call-kinds.ts";
import type { Totals } from "../journal/entries.ts";
import type { CallRecord, History } from "../journal/history.ts";
import { readEntries } from "../journal/read.ts";
import { addUsage, NOTHING_SPENT, spendOf } from "../journal/totals.ts";
import { transcriptOf } from "../journal/transcript.ts";
import { readRecords, type ShownRecord } from "./records.ts";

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
  /** Of a turn: how many of its answers missed the schema, if any did. */
  rejected?: number;
  /** Of a `run`: the child's calls. */
  calls?: ShownCall[];
  /** Of a `run`, with `details`: the child's records, if it made any. */
  records?: ShownRecord[];
}

/** In characters. A verdict is shorter. */
const LONG_REPLY = 100;
const MARKS = { succeeded: "✓", failed: "✗", cancelled: "✗", open: "◉" } as const;

/** The calls of the run, or of the child of the `run` call `parent`. */
export function callTree(history: History, details: boolean | "brief", parent = 0): ShownCall[] {
  const records = details ? readRecords(history) : undefined;
  const spent = usageByCall(history.store);
  const trees = new Map<number, ShownCall[]>([[parent, []]]);
  for (const call of history.calls.values()) {
    const siblings = trees.get(call.parent);
    if (!siblings) continue;
    const shown = showCall(history, call, details);
    const totals = spent.get(call.id);
    if (totals) Object.assign(shown, { tokens: spendOf(totals).tokens, cost: spendOf(totals).cost });
    const rejected = hasRole(call, "turn") ? rejectedAnswers(history, call) : 0;
    if (rejected > 0) shown.rejected = rejected;
    if (hasRole(call, "child")) {
      if (records?.has(call.id)) shown.records = records.get(call.id);
      shown.calls = [];
      trees.set(call.id, shown.calls);
    }
    siblings.push(shown);
  }
  return trees.get(parent) as ShownCall[];
}

function showCall(history: History, call: CallRecord, details: boolean | "brief"): ShownCall {
  const { id, kind, phase, state, endedAt } = call;
  // An isolated agent has a run directory too, but it is no child run.
  const runId = hasRole(call, "child") ? call.runId : undefined;
  const brief = details === "brief" && hasRole(call, "turn");
  const saved = details && state === "succeeded" ? history.result(call) : undefined;
  const leftOut = saved === undefined || (brief && saved.startsWith('"') && saved.length > LONG_REPLY);
  return {
    id,
    kind,
    label: runId ? `${call.label} ${runId}` : call.label,
    phase,
    args: details && !brief ? history.args(call) : undefined,
    mark: MARKS[state],
    state,
    startedAt: new Date(call.startedAt).toISOString(),
    endedAt: endedAt === undefined ? undefined : new Date(endedAt).toISOString(),
    result: leftOut ? undefined : shownResult(JSON.parse(saved), runId),
    error: state === "cancelled" ? "cancelled, because the workflow no longer needed it" : call.error?.message,
  };
}

function rejectedAnswers(history: History, { id }: CallRecord): number {
  return history
    .read("transcript", { call: id, details: true })
    .filter((entry) => entry.detail?.includes('"accepted":false'))
    .map((entry) => transcriptOf(history.store, entry).event)
    .filter((event) => event?.type === "result" && event.verdict?.accepted === false).length;
}

function shownResult(result: Json, runId: string | undefined): Json {
  if (runId === undefined) return result;
  if (!isObject(result)) return { runId, result };
  const { runId: _, ...own } = result;
  return { runId, result: own };
}

function usageByCall(store: Store): Map<number, Totals> {
  const spent = new Map<number, Totals>();
  for (const { call, data } of readEntries(store, "usage")) {
    spent.set(call, addUsage(spent.get(call) ?? NOTHING_SPENT, data));
  }
  return spent;
}
