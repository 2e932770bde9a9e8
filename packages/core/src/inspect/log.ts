import { setTimeout as sleep } from "node:timers/promises";
import type { Store } from "@workflows/store";
import type { RunsOptions } from "../base/paths.ts";
import { hasRole } from "../journal/call-kinds.ts";
import { type Found, findRunOrChild } from "../journal/find.ts";
import { History } from "../journal/history.ts";
import { readEntries } from "../journal/read.ts";
import { readHeader } from "../journal/saved-run.ts";
import { readSecrets } from "../journal/secret-marks.ts";
import { readChild } from "./child.ts";
import { type RunSummary, readSummarized } from "./list.ts";
import { eventsOf, LOGGED, type LogEntry } from "./log-entries.ts";
import { noteReader } from "./log-notes.ts";
import { POLL_MS, type WaitOptions } from "./wait.ts";

export interface LogOptions extends RunsOptions {
  /** Also gives what a redo has superseded. */
  all?: boolean;
  /** The `cursor` of an earlier read, to get only what came since. */
  after?: number;
  /** Leaves out the `started` and `succeeded` of a turn, which repeat its prompt and its reply. */
  brief?: boolean;
  /** Gives the stored text, in which no secret is masked. */
  raw?: boolean;
}

export interface RunLog {
  run: RunSummary;
  /** Oldest first, with those of child runs among them. */
  entries: LogEntry[];
  cursor: number;
}

/** The prompts, replies, tool calls, output and lines of a run or a child run. Loads no model, and holds up no run. */
export function readLog(id: string, options: LogOptions = {}): RunLog {
  return logOf(findRunOrChild(id, options), options);
}

/** Gives the log so far, and then each new part, until no process runs the run. */
export async function* followLog(id: string, options: LogOptions & WaitOptions = {}): AsyncGenerator<RunLog> {
  const found = findRunOrChild(id, options);
  let log = logOf(found, options);
  yield log;
  while (log.run.state === "running") {
    await sleep(POLL_MS, undefined, { signal: options.signal });
    log = logOf(found, { ...options, after: log.cursor });
    yield log;
  }
}

function logOf({ paths, child: call }: Found, { all = false, after = 0, brief = false, raw }: LogOptions): RunLog {
  return readSummarized(paths, (store, run) => {
    const child = call === undefined ? undefined : readChild(store, call, run);
    const cursor = store.last()?.seq ?? 0;
    const entries = cursor > after ? logEntries(store, after, all || child?.superseded === true, brief) : [];
    const log = {
      run: child?.summary ?? run,
      entries: child ? entries.filter((entry) => child.members.has(entry.call.id)) : entries,
      cursor,
    };
    return raw ? log : readSecrets(store).mask(log);
  });
}

function logEntries(store: Store, after: number, all: boolean, brief: boolean): LogEntry[] {
  const history = new History(store);
  const calls = new Map<number, LogEntry["call"]>([
    [0, { id: 0, parent: 0, kind: "run", label: readHeader(store).workflow, phase: null }],
  ]);
  // The history has forgotten the calls that a redo superseded.
  for (const { call: id, data } of readEntries(store, "call-started")) {
    const { parent, kind, label, phase } = data;
    calls.set(id, { id, parent, kind, label, phase });
  }
  const linesOf = noteReader(history);
  const entries: LogEntry[] = [];
  for (const entry of readEntries(store, [...LOGGED, "notes"], { after })) {
    const call = calls.get(entry.call);
    // A redo takes back no word of the user's.
    const superseded = entry.type !== "steer" && !history.counts(entry);
    if (!call || (superseded && !all)) continue;
    if (brief && hasRole(call, "turn") && (entry.type === "call-started" || entry.type === "call-succeeded")) continue;
    const events = entry.type === "notes" ? linesOf(entry) : eventsOf(store, entry);
    const place = { seq: entry.seq, at: new Date(entry.at).toISOString(), call, superseded };
    for (const event of events) entries.push({ ...place, ...event });
  }
  return entries;
}
