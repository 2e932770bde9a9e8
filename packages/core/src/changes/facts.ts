// What a journal says of a run and of its children, as far as a change's standing needs that. No text in it has a secret.

import { basename, dirname } from "node:path";
import type { Store } from "@workflows/store";
import { isObject, type Json, type JsonObject } from "../base/json.ts";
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
import { RUN_BRANCH } from "./sequel.ts";

export interface RunFacts extends Pick<QueuedEnd, "failure" | "limits"> {
  run: RunSummary;
  /** Empty until it has finished. */
  result: Result;
  succeeded: boolean;
  questions?: Question[];
  /** Only if it has a worktree of its own. `base` is the name that it was started from. */
  work?: { repository: string; cloned: boolean; branch: string; start: string; base?: string };
  /** Of an item. `after` are the runs of those that it comes after, and `head` is its commit in a merge queue. */
  item?: { id?: string; name: string; status?: string; head?: string; isStacked: boolean; after: string[] };
  /** Of a run that works on changes: how each of those stood when it began. */
  stamps?: Record<string, string>;
  /** Of a revision that has not finished: it may have moved the change's branch already. */
  isReplacing?: boolean;
  /** Of a run with items, as they stand now. */
  items?: (ItemResult & { isInBase: boolean })[];
}

/** Where a run's repository is if it has no checkout. */
type Place = { clone: string; pulled?: string };

const QUEUED_CHARS = 2000;

/** The run comes first, and after it the children that have a worktree of their own. */
export function readFacts(store: Store, run: RunSummary, place: Place): RunFacts[] {
  const ending = run.state === "running" ? undefined : readEnding(store);
  const finished = ending?.status === "finished" ? ending : undefined;
  const result = briefly(finished?.result);
  const args = run.branch !== undefined || result.items || ending?.status === "failed" ? readArgs(store) : {};
  const number = (value: Json | undefined): number | undefined => (typeof value === "number" ? value : undefined);
  if (place.pulled) run.repository = place.pulled;
  const own: RunFacts = {
    ...{ run, result: { reason: finished?.report[0], ...result }, succeeded: finished?.exitCode === 0 },
    limits: {
      rounds: number(args.rounds),
      maxItems: number(args["max-items"]),
      maxRequests: readSettings(store).maxRequests,
    },
    questions: ending?.status === "waiting" ? ending.questions : undefined,
    work: workOf(store, 0, place),
    stamps: stampsIn(args),
  };
  // A revision outlives the run whose branch it works for.
  const { branch, base: start = "" } = continuedIn(args)?.work ?? {};
  if (own.work && branch) own.work = { ...own.work, branch, start };
  if (branch && !finished)
    own.isReplacing = readRecords(new History(store))
      .get(0)
      ?.some(({ kind }) => kind === "replacing");
  if (run.state === "running" && lastEntry(store, "question")) own.questions = liveQuestions(new History(store));
  if (ending?.status === "failed") {
    const edited = editedScripts(readHeader(store), readInputs(store));
    own.failure = { ...ending.error, repeated: ending.repeated, ...(edited.length > 0 && { edited }) };
  }
  // Triage asks about items before any has a run.
  const hasItems = result.items || (args.items && own.questions?.length);
  const hasChildren = hasItems || readEntries(store, "worktree").some(({ call }) => call !== 0);
  const secrets = readSecrets(store);
  return [own, ...(hasChildren ? withChildren(store, own, place) : [])].map(({ run, work, stamps, ...texts }) => ({
    ...{ ...secrets.mask(texts), work, stamps },
    run: { ...run, ...secrets.mask({ title: run.title, warnings: run.warnings, doubts: run.doubts }) },
  }));
}

/** The run that a run with these arguments continues. */
export function continuedIn(args: JsonObject): (EarlierRun & { work: BranchWork; pushed?: string }) | undefined {
  return Object.values(args).find((value) => isObject(value) && "asked" in value && "work" in value) as never;
}

/** Those of the changes that a run with these arguments works on. */
export function stampsIn(args: JsonObject): Record<string, string> | undefined {
  const given = Object.values(args).flat() as (Partial<EarlierRun> | null)[];
  const all = given.flatMap((one) => (one?.asked && one.stamps ? [one.stamps] : []));
  return all.length > 0 ? Object.assign({}, ...all) : undefined;
}

/** Without what only a revision needs, which can be long. */
function briefly(value: Json | undefined): Result {
  const { memory, requests, context, summary, ...result } = resultOf(value);
  return result;
}

function workOf(store: Store, call: number, { clone, pulled }: Place): RunFacts["work"] {
  const plan = readWorktreePlan(store, call);
  // The work of a sealed child is only measured, so it is no change to decide on.
  if (!plan || plan.source !== undefined) return undefined;
  const repository = pulled ?? plan.checkout ?? clone;
  // A revision or a landing works in the clone of the run that it is for.
  const cloned = RUN_BRANCH.test(dirname(repository)) && basename(repository) === basename(clone);
  return { repository, cloned, branch: plan.branch, start: plan.start, base: plan.base };
}

/** Adds its `items` to the caller. */
function withChildren(store: Store, caller: RunFacts, place: Place): RunFacts[] {
  const history = new History(store);
  const { items: given, separate } = readArgs(store);
  const known = [given]
    .flat()
    .flatMap((one) =>
      isObject(one) && (one.shippedAs || (isObject(one.earlier) && one.earlier.runId)) ? [one.name] : [],
    );
  const inBase = new Set(known);
  const recorded = (readRecords(history).get(0) ?? [])
    .filter(({ kind }) => kind === "item")
    .map(({ data }) => itemResultOf(data));
  const stated = [...recorded, ...(caller.result.items ?? []).filter(({ id }) => id)].filter(({ after }) => after);
  const items = new Map(stated.map((item) => [item.name ?? "", item]));
  if (items.size > 0)
    caller.items = [...items.values()].map((item) => ({
      ...item,
      isInBase: inBase.has(item.name) || (item.wasDone === true && !item.runId),
    }));

  const byRun = new Map([...items.values()].map((item) => [item.runId, item]));
  return [...history.calls.values()].flatMap((call) => {
    const work = call.runId && workOf(store, call.id, place);
    if (!work) return [];
    const item = byRun.get(call.runId);
    // A child often starts from a bare commit, and then belongs where its caller does.
    const base = /^[0-9a-f]{40,}$/.test(work.base ?? "") ? caller.work?.base : work.base;
    const facts = { ...childFacts(history, call, caller.run, item), work: { ...work, base } };
    if (!item) return facts;
    const { id, name = "", status, head } = item;
    const after = (item.after ?? []).flatMap((one) => items.get(one)?.runId ?? []);
    return { ...facts, item: { id, name, status, head, isStacked: !separate, after } };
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
  const { status, score, checked, pr, branch } = run;
  const warnings = run.doubts?.flatMap(({ text, blocks }) => (blocks ? [] : text)) ?? run.warnings;
  return {
    ...{ run, failure, limits, result: { status, reason, head, score, checked, warnings, pr } },
    succeeded: run.succeeded ?? (run.state === "finished" && isSuccess({ status })),
    work: branch === undefined ? undefined : { repository: run.cwd, cloned: false, branch, start },
    item: id === undefined ? undefined : { id, name: run.title, isStacked: false, after: [] },
  };
}
