// Reads what the inbox needs of one run.
import type { Store } from "@workflows/store";
import { isObject, type Json, type JsonObject } from "../../base/json.ts";
import type { Ending, Question, WorktreePlan } from "../../journal/entries.ts";
import { History } from "../../journal/history.ts";
import { detailOf, lastEntry, readEntries } from "../../journal/read.ts";
import { readArgs, readEnding, readWorktreePlan } from "../../journal/saved-run.ts";
import { readSecrets } from "../../journal/secret-marks.ts";
import { NOTHING_SPENT } from "../../journal/totals.ts";
import type { QueuedEnd, RunSummary } from "../list.ts";
import { liveQuestions } from "../questions.ts";
import { objectsIn, verdictOf } from "../verdict.ts";

/** A run, or an item that a finished backlog has left on a branch of its own. */
export interface Ended extends QueuedEnd {
  run: RunSummary;
  /** Its branch, in a repository on this machine. */
  work?: { repository: string; branch: string; start: string };
  questions?: Question[];
  /** Of a backlog: the ids of the items that it tried, and why each of those that are still to do never started. */
  itemIds?: string[];
  unstarted?: string[];
  /** Of an item: the runs that have the work which it comes after. */
  after?: { name: string; runId: string }[];
  /** Of a `land`: the runs that it could not land. */
  refused?: string[];
}

const QUEUED_CHARS = 2000;

/** The run comes first, and its items after it. `clone` is where its clone would be. */
export function readEnded(store: Store, run: RunSummary, clone: string): Ended[] {
  const secrets = readSecrets(store);
  return read(store, run, clone).map(({ run, questions, failure, reason, unstarted, after, ...rest }) => ({
    ...rest,
    after: after?.map(({ name, runId }) => ({ name: secrets.mask(name), runId })),
    ...secrets.mask({ questions, failure, reason, unstarted }),
    run: { ...run, title: secrets.mask(run.title), ...(run.warnings && { warnings: secrets.mask(run.warnings) }) },
  }));
}

/** The queue lists its runs without their journals, so it keeps this beside each. */
export function queuedEnd(store: Store, run: RunSummary): QueuedEnd | undefined {
  if (run.state !== "finished" && run.state !== "failed") return undefined;
  const [{ failure, reason, succeeded, head, work }] = readEnded(store, run, "") as [Ended];
  const { trailers } = readArgs(store);
  return {
    failure: failure && { ...failure, message: failure.message.slice(0, QUEUED_CHARS) },
    reason: reason?.slice(0, QUEUED_CHARS),
    itemId: isObject(trailers) ? textOf(trailers["Backlog-Item"]) : undefined,
    ...{ succeeded, head, start: work?.start },
  };
}

function read(store: Store, run: RunSummary, clone: string): Ended[] {
  if (run.state === "running") {
    return [{ run, questions: lastEntry(store, "question") && liveQuestions(new History(store)) }];
  }
  const ending = readEnding(store);
  if (ending?.status === "waiting") return [{ run, questions: ending.questions }];
  if (ending?.status === "failed") return [{ run, failure: failureOf(ending) }];
  if (ending?.status !== "finished") return [{ run }];

  const result = isObject(ending.result) ? ending.result : {};
  const plan = readWorktreePlan(store);
  const repository = plan?.checkout ?? clone;
  const all = objectsIn(result.items).filter(({ id }) => textOf(id));
  const items = all.filter(({ runId }) => textOf(runId));
  if (run.workflow === "land" && Array.isArray(result.runs)) {
    const refused = objectsIn(result.runs).flatMap(({ status, runId }) => (status === "landed" ? [] : String(runId)));
    return [{ run, succeeded: ending.exitCode === 0, reason: textOf(result.reason), refused }];
  }
  const own: Ended = {
    run,
    work: plan && { repository, branch: run.branch ?? plan.branch, start: plan.start },
    succeeded: ending.exitCode === 0,
    reason: textOf(result.reason) ?? ending.report[0],
    head: /^[0-9a-f]{7,12}$/.exec(String(result.head))?.[0],
    itemIds: items.map(({ id }) => id as string),
    unstarted: ["backlog", "campaign"].includes(run.workflow) ? unstartedOf(store, all) : undefined,
  };
  const left = items.filter(({ status }) => status !== "landed");
  return [own, ...(left.length > 0 ? readItems(store, run, repository, left) : [])];
}

function unstartedOf(store: Store, items: JsonObject[]): string[] {
  const unstarted = items.filter(({ runId }) => runId === null);
  if (unstarted.length === 0) return [];
  const inBase = objectsIn(readArgs(store).items).flatMap(({ id, shippedAs }) => (shippedAs ? [id] : []));
  return unstarted
    .filter(({ id }) => !inBase.includes(id))
    .map(({ name, subject, reason }) => `item ${name} (${subject}) never started: ${reason}`);
}

function failureOf({ error, repeated }: Extract<Ending, { status: "failed" }>): Ended["failure"] {
  return { code: error.code, message: error.message, repeated: Boolean(repeated) };
}

function readItems(store: Store, caller: RunSummary, repository: string, items: JsonObject[]): Ended[] {
  const calls = new Map(readEntries(store, "call-started").map((entry) => [entry.data.runId, entry]));
  const { kind, cwd, startedAt, endedAt, state } = caller;
  return items.flatMap((item): Ended[] => {
    const { runId, status, name, subject, reason, id: itemId } = item as Record<string, string>;
    const started = calls.get(runId);
    if (!started?.call || !runId) return [];
    const { call } = started;
    const { args } = detailOf(store, started);
    const after = objectsIn(isObject(args) ? args.buildsOn : undefined) as Ended["after"];
    const plan: WorktreePlan | undefined = readWorktreePlan(store, call);
    const cost = typeof item.cost === "number" ? item.cost : null;
    const run: RunSummary = {
      ...{ runId, workflow: "ship", title: subject ?? name ?? "", status: String(status), state },
      ...{ tokens: Number(item.tokens ?? 0), cost, cacheShare: null, usage: { ...NOTHING_SPENT, cost: cost ?? 0 } },
      ...{ kind, cwd, repository: caller.repository, startedAt, endedAt, parent: { runId: caller.runId, call } },
      ...verdictOf({ ...(isObject(item.result) && item.result), ...item }),
    };
    const work = plan && { repository, branch: plan.branch, start: plan.start };
    // One that shipped has a `result` unless the merge queue refused it.
    return [{ run, work, succeeded: isObject(item.result), reason, itemId, after }];
  });
}

function textOf(value: Json | undefined): string | undefined {
  return typeof value === "string" ? value : undefined;
}
