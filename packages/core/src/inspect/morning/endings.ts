// Reads what the inbox needs of each run.
import { statSync } from "node:fs";
import type { Store } from "@workflows/store";
import { describeError } from "../../base/errors.ts";
import { isObject, type Json, type JsonObject } from "../../base/json.ts";
import { type RunPaths, runsIn } from "../../base/paths.ts";
import type { Ending, Question, WorktreePlan } from "../../journal/entries.ts";
import { History } from "../../journal/history.ts";
import { lastEntry, readEntries } from "../../journal/read.ts";
import { readEnding, readWorktreePlan } from "../../journal/saved-run.ts";
import { readSecrets } from "../../journal/secret-marks.ts";
import { NOTHING_SPENT } from "../../journal/totals.ts";
import { type RunList, type RunSummary, readSummarized } from "../list.ts";
import { liveQuestions } from "../questions.ts";
import { objectsIn, verdictOf } from "../verdict.ts";

/** A run, or an item that a finished backlog has left on a branch of its own. */
export interface Ended {
  run: RunSummary;
  /** Its branch, in a repository on this machine. */
  work?: { repository: string; branch: string; start: string };
  questions?: Question[];
  failure?: Extract<Ending, { status: "failed" }>;
  /** Of a finished one. */
  succeeded?: boolean;
  reason?: string;
  /** Of a backlog: the ids of the items that it tried. Of an item: its own. */
  itemIds?: string[];
  /** Of a `land`: the runs that it could not land. */
  refused?: string[];
}

/** By runs directory and run. A finished run changes only with its store, so a caller that polls reads it once. */
const finished = new Map<string, Map<string, { version: string; ended: Ended[] }>>();

export function readEndings(runsDir: string): { all: Ended[] } & Pick<RunList, "unreadable"> {
  const known = finished.get(runsDir);
  const kept: typeof known = new Map();
  const all: Ended[] = [];
  const unreadable: RunList["unreadable"] = [];
  for (const paths of runsIn(runsDir)) {
    try {
      const version = versionOf(paths);
      const before = known?.get(paths.runId);
      const ended =
        before?.version === version
          ? before.ended
          : readSummarized(paths, (store, run) => masked(store, read(store, run, paths)));
      if (ended[0]?.run.state === "finished") kept.set(paths.runId, { version, ended });
      all.push(...ended);
    } catch (error) {
      unreadable.push({ runId: paths.runId, problem: describeError(error).message });
    }
  }
  finished.set(runsDir, kept);
  return { all, unreadable };
}

/** A reader leaves an empty log beside the store, which is no change. */
function versionOf({ store }: RunPaths): string {
  const files = [store, `${store}-wal`].map((file) => statSync(file, { throwIfNoEntry: false }));
  return files.map((stats) => (stats?.size ? `${stats.size} ${stats.mtimeMs}` : "")).join();
}

function masked(store: Store, all: Ended[]): Ended[] {
  const secrets = readSecrets(store);
  return all.map(({ run, questions, failure, reason, ...rest }) => ({
    ...rest,
    ...secrets.mask({ questions, failure, reason }),
    run: { ...run, title: secrets.mask(run.title), ...(run.warnings && { warnings: secrets.mask(run.warnings) }) },
  }));
}

function read(store: Store, run: RunSummary, paths: RunPaths): Ended[] {
  if (run.state === "running") {
    return [{ run, questions: lastEntry(store, "question") && liveQuestions(new History(store)) }];
  }
  const ending = readEnding(store);
  if (ending?.status === "waiting") return [{ run, questions: ending.questions }];
  if (ending?.status === "failed") return [{ run, failure: ending }];
  if (ending?.status !== "finished") return [{ run }];

  const result = isObject(ending.result) ? ending.result : {};
  const plan = readWorktreePlan(store);
  const repository = plan?.checkout ?? paths.clone;
  const items = objectsIn(result.items).filter(({ id, runId }) => textOf(id) && textOf(runId));
  if (run.workflow === "land" && Array.isArray(result.runs)) {
    const refused = objectsIn(result.runs).flatMap(({ status, runId }) => (status === "landed" ? [] : String(runId)));
    return [{ run, succeeded: ending.exitCode === 0, reason: textOf(result.reason), refused }];
  }
  const own: Ended = {
    run,
    work: plan && { repository, branch: run.branch ?? plan.branch, start: plan.start },
    succeeded: ending.exitCode === 0,
    reason: textOf(result.reason) ?? ending.report[0],
    itemIds: items.map(({ id }) => id as string),
  };
  const left = items.filter(({ status }) => status !== "landed");
  return [own, ...(left.length > 0 ? readItems(store, run, repository, left) : [])];
}

function readItems(store: Store, caller: RunSummary, repository: string, items: JsonObject[]): Ended[] {
  const calls = new Map(readEntries(store, "call-started").map(({ call, data }) => [data.runId, call]));
  const { kind, cwd, startedAt, endedAt, state } = caller;
  return items.flatMap((item): Ended[] => {
    const { runId, status, name, subject, reason } = item as Record<string, string>;
    const call = calls.get(runId);
    if (!call || !runId) return [];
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
    return [{ run, work, succeeded: isObject(item.result), reason, itemIds: [item.id as string] }];
  });
}

function textOf(value: Json | undefined): string | undefined {
  return typeof value === "string" ? value : undefined;
}
