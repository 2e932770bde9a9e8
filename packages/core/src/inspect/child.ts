// A child run has no store of its own, so what a run's entries say of it is worked out from its call.

import type { Store } from "@workflows/store";
import { isObject, type Json } from "../base/json.ts";
import { resultOf } from "../base/result.ts";
import { subjectOf } from "../base/subject.ts";
import { type CallRecord, History } from "../journal/history.ts";
import { readEntries } from "../journal/read.ts";
import { addUsage, NOTHING_SPENT, spendOf } from "../journal/totals.ts";
import { pauseOf, type RunSummary } from "./list.ts";

export interface Child {
  call: CallRecord;
  /** The run's, or for a child that a redo superseded, the one from just before that redo. */
  history: History;
  superseded: boolean;
  /** The child's own call, and every call below it, also those that a redo superseded. */
  members: ReadonlySet<number>;
  summary: RunSummary;
  /** What it returned. */
  result?: Json;
}

export function readChild(store: Store, id: number, caller: RunSummary): Child {
  const members = new Set([id]);
  for (const { call, data } of readEntries(store, "call-started")) if (members.has(data.parent)) members.add(call);
  let history = new History(store);
  const superseded = !history.calls.has(id);
  const redos = readEntries(store, "rewind");
  while (!history.calls.has(id) && redos.length > 0) history = new History(store, redos.pop()?.seq);
  const call = history.calls.get(id) as CallRecord;

  const result: Json | undefined = call.state === "succeeded" ? JSON.parse(history.result(call)) : undefined;
  const { args } = history.args(call);
  const text = isObject(args) ? (args.item ?? args.goal) : undefined;
  const spent = readEntries(store, "usage").filter((entry) => members.has(entry.call));
  const open = call.state === "open" && !superseded && caller.state !== "finished";
  const ended = call.state === "succeeded" ? "finished" : call.state === "failed" ? "failed" : "interrupted";
  const { kind, cwd, queue } = caller;
  const endedAt = call.endedAt === undefined ? caller.endedAt : new Date(call.endedAt).toISOString();
  const summary: RunSummary = {
    runId: call.runId as string,
    workflow: call.label,
    title: (typeof text === "string" && subjectOf(text)) || call.label,
    status: result === undefined ? "unfinished" : (resultOf(result).status ?? "done"),
    state: open ? caller.state : ended,
    ...spendOf(spent.reduce((totals, { data }) => addUsage(totals, data), NOTHING_SPENT)),
    kind,
    cwd,
    // A resume starts the call again.
    startedAt: new Date(readEntries(store, "call-started", { call: id })[0]?.at ?? call.startedAt).toISOString(),
    endedAt,
    ...(open && caller.state === "running" && pauseOf(store, members)),
    queue,
    parent: { runId: caller.runId, call: id },
  };
  return { call, history, superseded, members, summary, result };
}
