import { setTimeout as sleep } from "node:timers/promises";
import type { Store } from "@workflows/store";
import { findRun, type RunsOptions } from "../base/paths.ts";
import type { CallStart } from "../journal/entries.ts";
import { History } from "../journal/history.ts";
import { type RunSummary, readSummarized } from "./list.ts";
import { type LogEntry, READERS } from "./log-entries.ts";
import { POLL_MS, type WaitOptions } from "./wait.ts";

export interface LogOptions extends RunsOptions {
  /** Also gives what a redo has superseded. */
  all?: boolean;
  /** The `cursor` of an earlier read, to get only what came since. */
  after?: number;
}

export interface RunLog {
  run: RunSummary;
  /** Oldest first, with those of child runs among them. */
  entries: LogEntry[];
  cursor: number;
}

/** A run's prompts, replies, tool calls and command output. Loads no model, and holds up no run. */
export function readLog(id: string, options: LogOptions = {}): RunLog {
  return readSummarized(findRun(id, options), (store, run) => ({
    run,
    entries: logEntries(store, options),
    cursor: store.last()?.seq ?? 0,
  }));
}

/** Gives the log so far, and then each new part, until no process runs the run. */
export async function* followLog(id: string, options: LogOptions & WaitOptions = {}): AsyncGenerator<RunLog> {
  let log = readLog(id, options);
  yield log;
  while (log.run.state === "running") {
    await sleep(POLL_MS, undefined, { signal: options.signal });
    log = readLog(log.run.runId, { ...options, after: log.cursor });
    yield log;
  }
}

function logEntries(store: Store, { all = false, after = 0 }: LogOptions): LogEntry[] {
  const entries = store.read({ types: Object.keys(READERS), after });
  if (entries.length === 0) return [];
  const history = new History(store);
  // The history has forgotten the calls that a redo superseded.
  const calls = new Map<number, LogEntry["call"]>();
  for (const { call: id, data } of store.read({ types: ["call-started"] })) {
    const { parent, kind, label, phase } = data as CallStart;
    calls.set(id, { id, parent, kind, label, phase });
  }
  return entries.flatMap((entry) => {
    const { seq, type } = entry;
    const call = calls.get(entry.call);
    const superseded = !history.counts(entry);
    if (!call || (superseded && !all)) return [];
    const events = READERS[type]?.(entry, () => JSON.parse(store.detail(seq) ?? "null")) ?? [];
    return events.map((event) => ({ seq, at: new Date(entry.at).toISOString(), call, superseded, ...event }));
  });
}
