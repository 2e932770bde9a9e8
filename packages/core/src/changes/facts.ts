// What a journal says of a run and of its children, as far as a change's standing needs that. No text in it has a secret.

import type { Store } from "@workflows/store";
import { isObject, type Json, type JsonObject } from "../base/json.ts";
import type { RunPaths } from "../base/paths.ts";
import { type ItemResult, isSuccess, itemResultOf, type Result, resultOf } from "../base/result.ts";
import type { BranchWork, EarlierRun } from "../base/script-api/runs.ts";
import { editedScripts } from "../catalog/edited.ts";
import type { QueuedEnd, RunSummary } from "../inspect/list.ts";
import { liveQuestions } from "../inspect/questions.ts";
import { readRecords } from "../inspect/records.ts";
import { scoredOf } from "../inspect/scored.ts";
import type { Question } from "../journal/entries.ts";
import { type CallRecord, History } from "../journal/history.ts";
import { lastEntry, readEntries } from "../journal/read.ts";
import { readArgs, readEnding, readHeader, readInputs, readSettings, readWorktreePlan } from "../journal/saved-run.ts";
import { readSecrets } from "../journal/secret-marks.ts";
import { NOTHING_SPENT } from "../journal/totals.ts";

export interface RunFacts extends Pick<QueuedEnd, "failure" | "limits"> {
  run: RunSummary;
  /** Empty until it has finished. */
  result: Result;
  succeeded: boolean;
  questions?: Question[];
  /** Only if it has a worktree of its own. */
  work?: { repository: string; cloned: boolean; branch: string; start: string };
  /** Of an item: `after` are all that it builds on, each before those that build on it. */
  item?: { id?: string; name: string; status?: string; isHeld: boolean; after: { name: string; runId: string }[] };
  /** Of a run with items, as they stand now. */
  items?: (ItemResult & { isInBase: boolean })[];
}

const QUEUED_CHARS = 2000;

/** The run comes first, and after it the children that have a worktree of their own. */
export function readFacts(store: Store, run: RunSummary, paths: Pick<RunPaths, "clone">): RunFacts[] {
  const ending = run.state === "running" ? undefined : readEnding(store);
  const finished = ending?.status === "finished" ? ending : undefined;
  const result = briefly(finished?.result);
  const args = run.branch !== undefined || result.items || ending?.status === "failed" ? readArgs(store) : {};
  const number = (value: Json | undefined): number | undefined => (typeof value === "number" ? value : undefined);
  const own: RunFacts = {
    ...{ run, result: { reason: finished?.report[0], ...result }, succeeded: finished?.exitCode === 0 },
    limits: {
      rounds: number(args.rounds),
      maxItems: number(args["max-items"]),
      maxRequests: readSettings(store).maxRequests,
    },
    questions: ending?.status === "waiting" ? ending.questions : undefined,
    work: workOf(store, 0, paths.clone),
  };
  // A revision outlives the run whose branch it works for.
  const { branch, base: start = "" } = continuedIn(args)?.work ?? {};
  if (own.work && branch) own.work = { ...own.work, branch, start };
  if (run.state === "running" && lastEntry(store, "question")) own.questions = liveQuestions(new History(store));
  if (ending?.status === "failed") {
    const edited = editedScripts(readHeader(store), readInputs(store));
    own.failure = { ...ending.error, repeated: ending.repeated, ...(edited.length > 0 && { edited }) };
  }
  const hasChildren = result.items || readEntries(store, "worktree").some(({ call }) => call !== 0);
  const secrets = readSecrets(store);
  return [own, ...(hasChildren ? withChildren(store, own, paths.clone) : [])].map(({ run, work, ...texts }) => ({
    ...{ ...secrets.mask(texts), work },
    run: { ...run, ...secrets.mask({ title: run.title, warnings: run.warnings, doubts: run.doubts }) },
  }));
}

/** The run that a run with these arguments continues. */
export function continuedIn(args: JsonObject): (EarlierRun & { work: BranchWork; pushed?: string }) | undefined {
  return Object.values(args).find((value) => isObject(value) && "asked" in value && "work" in value) as never;
}

/** Without what only a revision needs, which can be long. */
function briefly(value: Json | undefined): Result {
  const { memory, requests, context, summary, ...result } = resultOf(value);
  return result;
}

function workOf(store: Store, call: number, clone: string): RunFacts["work"] {
  const plan = readWorktreePlan(store, call);
  if (!plan) return undefined;
  const repository = plan.checkout ?? clone;
  return { repository, cloned: !plan.checkout || repository === clone, branch: plan.branch, start: plan.start };
}

/** Adds its `items` to the caller. */
function withChildren(store: Store, caller: RunFacts, clone: string): RunFacts[] {
  const history = new History(store);
  const { items: given, separate } = readArgs(store);
  const inBase = new Set([given].flat().flatMap((one) => (isObject(one) && one.shippedAs ? [one.name] : [])));
  const recorded = (readRecords(history).get(0) ?? [])
    .filter(({ kind }) => kind === "item")
    .map(({ data }) => itemResultOf(data));
  const stated = [...recorded, ...(caller.result.items ?? []).filter(({ id }) => id)].filter(({ after }) => after);
  const items = new Map(stated.map((item) => [item.name ?? "", item]));
  if (items.size > 0) caller.items = [...items.values()].map((item) => ({ ...item, isInBase: inBase.has(item.name) }));

  function below({ after = [] }: ItemResult, found = new Map<string, string>()): Map<string, string> {
    for (const [name, item] of after.map((name) => [name, items.get(name)] as const)) {
      if (item?.runId && !found.has(name)) below(item, found).set(name, item.runId);
    }
    return found;
  }
  const byRun = new Map([...items.values()].map((item) => [item.runId, item]));
  return [...history.calls.values()].flatMap((call) => {
    const work = call.runId && workOf(store, call.id, clone);
    if (!work) return [];
    const item = byRun.get(call.runId);
    const facts = { ...childFacts(history, call, caller.run, item), work };
    if (!item) return facts;
    const all = [...below(item)].map(([name, runId]) => ({ name, runId: separate ? runId : caller.run.runId }));
    const { id, name = "", status } = item;
    const isHeld = !separate && caller.run.state !== "finished";
    return { ...facts, item: { id, name, status, isHeld, after: separate ? all : all.slice(-1) } };
  });
}

function childFacts(history: History, call: CallRecord, caller: RunSummary, item: ItemResult = {}): RunFacts {
  const saved = call.state === "succeeded" ? JSON.parse(history.result(call)) : undefined;
  const own = briefly(saved);
  // The merge queue may have refused what shipped.
  const isRefused = item.status === "stopped" || item.status === "failed";
  const result = {
    ...own,
    ...(item.result && { warnings: item.result.warnings }),
    ...(isRefused && { reason: item.reason }),
  };
  const isOpen = call.state === "open" && caller.state !== "finished";
  const state = saved !== undefined ? "finished" : call.error ? "failed" : isOpen ? caller.state : "interrupted";
  const { kind, cwd, repository, startedAt, endedAt, queue } = caller;
  const { tokens = 0, cost = null } = item;
  const run: RunSummary = {
    ...{ runId: call.runId as string, workflow: call.label, title: item.subject ?? own.subject ?? call.label, state },
    status: (isRefused ? item.status : own.status) ?? (saved === undefined ? "unfinished" : "done"),
    ...{ tokens, cost, cacheShare: null, usage: { ...NOTHING_SPENT, cost: cost ?? 0 } },
    ...{ kind, cwd, repository, startedAt, endedAt, queue, parent: { runId: caller.runId, call: call.id } },
    ...scoredOf(result),
  };
  const succeeded = saved !== undefined && (saved?.succeeded ?? isSuccess(own));
  return { run: { ...run, succeeded: succeeded && !isRefused }, result, succeeded, failure: call.error, limits: {} };
}

/** The queue lists its runs without their journals, so it keeps this beside each. */
export function queuedEnd(store: Store, run: RunSummary): QueuedEnd | undefined {
  if (run.state !== "finished" && run.state !== "failed") return undefined;
  const [{ failure, result, work, limits }] = readFacts(store, run, { clone: "" }) as [RunFacts];
  const { trailers } = readArgs(store);
  return {
    failure: failure && { ...failure, message: failure.message.slice(0, QUEUED_CHARS) },
    ...{ reason: result.reason?.slice(0, QUEUED_CHARS), head: result.head, start: work?.start, limits },
    itemId: isObject(trailers) && trailers["Backlog-Item"] ? String(trailers["Backlog-Item"]) : undefined,
  };
}

export function queuedFacts(run: RunSummary): RunFacts {
  const { failure, reason, head, start = "", itemId: id, limits } = run.queue?.end ?? {};
  const { status, score, checked, warnings, pr, branch } = run;
  return {
    ...{ run, failure, limits, result: { status, reason, head, score, checked, warnings, pr } },
    succeeded: run.succeeded ?? (run.state === "finished" && isSuccess({ status })),
    work: branch === undefined ? undefined : { repository: run.cwd, cloned: false, branch, start },
    item: id === undefined ? undefined : { id, name: run.title, isHeld: false, after: [] },
  };
}
