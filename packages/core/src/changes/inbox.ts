import { type RunsOptions, runsDirOf } from "../base/paths.ts";
import type { Doubt } from "../base/result.ts";
import { projectRoot } from "../catalog/folders.ts";
import type { RunList, RunSummary } from "../inspect/list.ts";
import { inRepository, newestFirst } from "../inspect/select.ts";
import type { Question } from "../journal/entries.ts";
import { findRunOrChild } from "../journal/find.ts";
import { type Action, commandOf, wordsOf } from "./actions.ts";
import { factsAt, readAllFacts } from "./all-facts.ts";
import { type Change, Changes, isOpen } from "./change.ts";
import { queuedFacts, type RunFacts } from "./facts.ts";
import { addFates } from "./fates.ts";
import { readList } from "./sequel.ts";
import { type Standing, standingOf } from "./standing.ts";
import { begunByFollower, hasMovedOn } from "./targets.ts";

export interface InboxOptions extends RunsOptions {
  /** Only the runs of the repository that holds this folder. Without it, those of every repository. */
  cwd?: string;
  /** The runs of a queue, as its `list` gives them. */
  queued?: readonly RunSummary[];
}

const NEEDS = {
  question: "question",
  ready: "ready",
  "read-first": "warnings",
  stopped: "stopped",
  failed: "failed",
} as const;

const RISKS: Partial<Record<Doubt["kind"], number>> = { finding: 3, warning: 2, edited: 2 };

export interface InboxEntry extends RunSummary {
  standing: Standing;
  /** These repeat its state, its reason, and its first action as words and as a command line. */
  needs: (typeof NEEDS)[keyof typeof NEEDS];
  reason: string;
  next: string[];
  command: string;
  questions?: Question[];
}

export interface Inbox extends Pick<RunList, "unreadable"> {
  /** Questions first, then what has to be read, has stopped, has failed and is ready. The riskiest lead, and then the newest. */
  entries: InboxEntry[];
  running: RunSummary[];
  /** Every run, newest first. */
  runs: RunSummary[];
}

/** Where the change that a run belongs to stands, and what can be done next. */
export async function readStanding(id: string, options: RunsOptions = {}): Promise<Standing> {
  const { paths, child } = findRunOrChild(id, options);
  const all = factsAt(paths);
  const own = all.find(({ run }) => run.parent?.call === child);
  const seen = own ?? (all[0] as RunFacts);
  const changes = new Changes(runsDirOf(options), all);
  const change = changes.changeOf(seen.run.runId);
  await addFates(changes.all);
  const standing = standingOf(change, seen);
  // A child without a worktree of its own is a part of its caller's change.
  return own
    ? standing
    : { ...standing, actions: [{ kind: "show", run: paths.runId, purpose: "See the run that started it" }] };
}

/** What needs the user. A finished run is read only once in a process, so this can be called again and again. */
export async function readInbox(options: InboxOptions = {}): Promise<Inbox> {
  const runsDir = runsDirOf(options);
  const { all, unreadable } = readAllFacts(runsDir);
  // The copy of a run that was pulled counts, unless the run has gone on since.
  for (const run of options.queued ?? []) {
    const at = all.findIndex((one) => one.run.runId === run.runId);
    if (at < 0 || all[at]?.run.endedAt !== run.endedAt) all.splice(at < 0 ? all.length : at, 1, queuedFacts(run));
  }
  const summaries = all.map(({ run }) => run);
  const isHere = options.cwd === undefined ? () => true : await inRepository(options.cwd, summaries);
  const here = all
    .filter(({ run, item }) => (!run.parent || item) && isHere(run))
    .sort((a, b) => newestFirst(a.run, b.run));
  const changes = new Changes(runsDir, all);
  const listed = new Set(here.map(({ run }) => changes.changeOf(run.runId)));
  await addFates(changes.all);

  const isOver = outdated(here, changes);
  // The entry of their follower stands for these, and its resume finishes them.
  const begun = [...listed]
    .filter((change) => isOpen(change) && here.some(({ run }) => run.runId === change.follower?.runId))
    .map((change) => begunByFollower(changes, change));
  const entries = [...listed].flatMap((change): InboxEntry[] => {
    const standing = standingOf(change);
    const { run, questions, item } = changes.factsOf(standing.run);
    const needs = NEEDS[standing.state as keyof typeof NEEDS];
    // An item that is under way is a part of its backlog.
    const isPart = item && run.parent && (run.state !== "finished" || /^(queued|landing)$/.test(item.status ?? ""));
    if (!needs || isPart || isOver(change) || (needs === "failed" && begun.includes(run.runId))) return [];
    const first = standing.actions.find(({ kind }) => kind !== "git" && kind !== "log" && kind !== "inbox");
    const next: Action = first ?? { kind: "show", run: run.runId, purpose: "" };
    return [
      { ...run, standing, needs, reason: standing.reason, next: wordsOf(next), command: commandOf(next), questions },
    ];
  });
  const order = ["question", "blocked", "warnings", "stopped", "failed", "ready"];
  const rank = ({ needs, status }: InboxEntry): number => order.indexOf(status === "blocked" ? status : needs);
  const risk = ({ standing: { doubts } }: InboxEntry): number =>
    doubts.reduce((most, { kind, blocks }) => Math.max(most, blocks ? 4 : (RISKS[kind] ?? 1)), 0);
  const runs = here.map(({ run }) => run).filter(({ parent }) => !parent);
  return {
    entries: entries.sort((a, b) => rank(a) - rank(b) || risk(b) - risk(a)),
    running: runs.filter(({ state }) => state === "running"),
    ...{ runs, unreadable },
  };
}

/** Gives the test of whether a later run has dealt with a change. `all` has the newest first. */
function outdated(all: RunFacts[], changes: Changes): (change: Change) => boolean {
  // A queued run has no worktree of the checkout from which it was sent.
  const key = ({ repository, queue, cwd }: RunSummary, id = ""): string =>
    `${queue ? projectRoot(cwd) : repository} ${id}`;
  const refusedBy = ({ result }: RunFacts): string[] =>
    (result.runs ?? []).flatMap(({ status, runId }) => (status === "stopped" && runId) || []);
  // The run that last tried an item, or to land a run, or any items at all.
  const lastTries = new Map<string, string>();
  for (const facts of all.toReversed().filter(({ run }) => !run.parent)) {
    const { run, item, items } = facts;
    const tried = items?.flatMap(({ id, runId, isInBase }) => (runId && !isInBase && id) || []).concat("any") ?? [
      item?.id ?? "",
    ];
    for (const id of [...tried, ...refusedBy(facts)]) lastTries.set(key(run, id), run.runId);
  }
  const known = new Set(all.map(({ run }) => run.runId));

  return function isOver({ runs, fate }: Change): boolean {
    const [first] = runs;
    const { run, item, items } = first;
    if (runs.some(({ run: { state } }) => state === "running" || state === "waiting")) return false;
    // Why a follower has stopped is told with each of its changes.
    const follows = first.work ? [] : readList(changes.runsDir, run.runId, "follows");
    const isItsOwn = (id: string): boolean => {
      const change = known.has(id) ? changes.changeOf(id) : undefined;
      return change?.follower?.runId === run.runId && !change.follower.ended && isOpen(change);
    };
    if (follows.length > 0) return !follows.some(isItsOwn);
    const isLast = (id: string): boolean => lastTries.get(key(run, id)) === (run.parent ?? run).runId;
    const isStill = (id: string): boolean => {
      if (!known.has(id)) return false;
      const target = changes.changeOf(id);
      // A change that has ended anew since is no longer the one that was refused.
      const isSame = target.runs.every((one) => (one.run.endedAt ?? "") <= run.startedAt || !one.succeeded);
      return isLast(id) && isSame && !target.pr && !/^(landed|done|dropped)$/.test(standingOf(target).state);
    };
    const stamps = Object.entries(runs.length === 1 && run.state !== "finished" ? (first.stamps ?? {}) : {});
    if (stamps.some(([id, stamp]) => hasMovedOn(changes, run.runId, id, stamp))) return true;
    if (refusedBy(first).length > 0) return !refusedBy(first).some(isStill);
    if (items && run.state === "finished" && fate !== "open") return !isLast("any");
    return item?.id !== undefined && !isLast(item.id);
  };
}

/** The changes that can land unread, oldest first. A backlog stands for its items. */
export async function readyRuns(options: InboxOptions): Promise<string[]> {
  const ready = (await readInbox(options)).entries.filter(({ needs }) => needs === "ready");
  const runs = ready.filter(({ parent }) => !ready.some(({ runId }) => runId === parent?.runId));
  const landings = runs.map(({ standing }) => standing.actions.find((action) => action.kind === "land"));
  return landings.flatMap((action) => (action && !action.push ? action.runs : [])).reverse();
}
