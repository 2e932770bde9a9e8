// The one place that says where a change stands, and what can be done about it. Every view renders this.
import { type Doubt, followUpsOf } from "../base/result.ts";
import type { Landing } from "../base/script-api/runs.ts";
import type { Action } from "./actions.ts";
import type { Change } from "./change.ts";
import type { RunFacts } from "./facts.ts";
import { doubtsAbout, isOffered, landRefusal, laterRuns, reviseRefusal } from "./refusals.ts";
import { remediesOf } from "./remedies.ts";

export interface Standing {
  /** The change's id, and the run that all of this is about. */
  change: string;
  run: string;
  /** What is `done` has nothing to decide on, and what has `failed` is stopped by a fault. */
  state: "working" | "question" | "failed" | "stopped" | "read-first" | "ready" | "landed" | "done";
  reason: string;
  doubts: Doubt[];
  /** What its agents have left for later. */
  followUps: string[];
  /** The most fitting comes first. */
  actions: Action[];
  landed?: Landing;
  /** A later revision, which has taken this run's place or has left the branch as it was. */
  later?: { run: string; replaces: boolean };
}

type Verdict = Pick<Standing, "state" | "reason" | "actions">;

/** `seen` is the run that the reader is looking at. The default is the latest that did anything. */
export function standingOf(change: Change, seen: RunFacts = laterRuns(change).at(-1) ?? change.current): Standing {
  const { runId, parent, state } = seen.run;
  const following = change.runs.slice(change.runs.indexOf(seen) + 1).filter(({ run }) => run.status !== "unchanged");
  const successor = following.findLast((one) => one === change.current || one.run.state === "running");
  const later = (successor ?? following.at(-1))?.run.runId;
  const verdict = successor
    ? standingOf(change, successor)
    : state === "finished"
      ? afterEnd(change, seen)
      : underWay(change, seen);
  const looks: Action[] = [
    ...(later ? [{ kind: "show", run: later, purpose: "See its latest revision" } as const] : []),
    ...(state === "running" && !parent
      ? []
      : [{ kind: "log", run: runId, purpose: "Read what was said and run" } as const]),
    ...(parent ? [{ kind: "show", run: parent.runId, purpose: "See the run that started it" } as const] : []),
  ];
  return {
    ...{ change: change.id, run: runId, state: verdict.state, reason: verdict.reason, doubts: doubtsAbout(change) },
    followUps: followUpsOf(seen.result),
    actions: [...(successor ? [] : verdict.actions), ...looks],
    ...(change.landed && { landed: change.landed }),
    ...(later && { later: { run: later, replaces: successor !== undefined } }),
  };
}

export function workingActions(run: string): Action[] {
  return [
    { kind: "watch", run, purpose: "Watch it" },
    { kind: "wait", run, purpose: "Wait for its outcome" },
    { kind: "stop", run, purpose: "Stop it" },
  ];
}

function underWay(change: Change, seen: RunFacts): Verdict {
  const { run, questions = [], failure, items, work } = seen;
  // A child is stopped and resumed with its caller.
  const id = run.parent?.runId ?? run.runId;
  const answers = questions.map(
    ({ id: question }): Action => ({ kind: "answer", run: id, question, purpose: "Answer it" }),
  );
  if (answers.length > 0 || run.state === "waiting") {
    const actions = answers.length > 0 ? answers : [{ kind: "show", run: id, purpose: "See its question" } as const];
    return {
      state: "question",
      reason: questions[0]?.question ?? "it waits for an answer",
      actions: [...actions, ...workingActions(id).slice(-1)],
    };
  }
  if (run.state === "running")
    return {
      state: "working",
      reason: run.pauseReason ?? "it is at work",
      actions: run.parent ? [] : workingActions(id),
    };
  const reason = failure?.message ?? (run.state === "failed" ? "it failed" : "it was interrupted");
  if (run.parent) return { state: "failed", reason, actions: [] };

  const remedies = remediesOf(seen);
  const actions = (remedies.length > 0 ? remedies : [{ purpose: "continue", flags: {} }]).map(
    ({ purpose, flags }): Action => ({
      kind: "resume",
      run: id,
      flags,
      purpose: purpose.replace(/^./, (first) => first.toUpperCase()),
    }),
  );
  // The branch of a backlog is sound at every moment, so it is of use without a resume.
  if (work && !run.queue && items?.some(({ status }) => status === "landed")) {
    const args = ["log", `${work.start.slice(0, 12)}..${work.branch}`];
    actions.push({ kind: "git", repository: work.repository, args, purpose: "See what has landed so far" });
  }
  return { state: "failed", reason, actions: [...actions, ...(seen === change.current ? [] : landing(change))] };
}

function afterEnd(change: Change, seen: RunFacts): Verdict {
  const { current, landed, fate } = change;
  const { work } = change.runs[0];
  const { run, result, items = [] } = seen;
  const { reason = `it ended as ${run.status}` } = result;
  const unstarted = items.filter(({ runId, isInBase }) => !runId && !isInBase);
  if (landed && work && unstarted.length === 0) {
    const args = ["show", landed.commit.slice(0, 12)];
    const see: Action = { kind: "git", repository: work.repository, args, purpose: "See it where it landed" };
    return { state: "landed", reason: `it is on ${landed.branch}, as ${landed.commit.slice(0, 7)}`, actions: [see] };
  }
  const refused = (result.runs ?? []).flatMap(({ status, runId }): Action[] =>
    status === "landed" || !runId
      ? []
      : [{ kind: "show", run: runId, purpose: "See the run that did not land, and its next steps" }],
  );
  if (refused.length > 0) return { state: "stopped", reason, actions: refused };

  const hasBranch = work && !landed && fate !== "gone" && (result.branch !== null || fate === "open");
  const others: Action[] =
    items.some(({ status }) => status !== "landed") && !run.queue
      ? [{ kind: "inbox", purpose: "See what each item needs" }]
      : [];
  if (!hasBranch || fate === "merged" || (fate === "empty" && (seen.succeeded || items.length > 0))) {
    const lines = unstarted.map(({ name, subject, reason }) => `item ${name} (${subject}) never started: ${reason}`);
    // A review that asks for changes has done all that was asked of it.
    const isStuck = !seen.succeeded && !work;
    const state =
      lines.length > 0 || isStuck ? "stopped" : fate === "merged" && result.branch !== null ? "landed" : "done";
    return { state, reason: lines.join("\n") || reason, actions: [...more(change, seen), ...others] };
  }

  const rest = [...looksAt(change, seen), ...others];
  const lands = seen === current || run.status === "unchanged" || current.succeeded ? landing(change) : [];
  const mends = revising(change, seen);
  const doubts = doubtsAbout(change);
  const isRefused = run.status === "stopped" && seen.item !== undefined;
  if (laterRuns(change).includes(seen) || !isOffered(current) || (isRefused && seen === current)) {
    const state = run.status === "failed" ? "failed" : "stopped";
    const actions =
      result.attempt || result.items ? [...more(change, seen), ...mends] : [...mends, ...more(change, seen)];
    return { state, reason, actions: [...actions, ...lands.filter((one) => !("force" in one)), ...rest] };
  }

  const waits = change.after.filter(isOpen).map(({ name }) => name);
  const blocking = doubts.filter(({ blocks }) => blocks);
  const { pr } = current.result;
  const told = (blocking.length > 0 ? blocking : doubts).map(({ text }) => text);
  const lines = [
    ...(waits.length > 0 ? [`it comes after ${waits.join(", ")}`] : []),
    ...(told.length > 0 ? told : [pr ? `${reason}; its pull request is ${pr}` : reason]),
  ];
  const actions = blocking.length > 0 && !run.queue ? [...mends, ...lands] : [...lands, ...mends];
  return {
    state: doubts.length > 0 ? "read-first" : "ready",
    reason: lines.join("\n"),
    actions: [...actions, ...more(change, seen), ...rest],
  };
}

function isOpen({ landed, fate }: Change): boolean {
  return !landed && fate === "open";
}

function landing(change: Change): Action[] {
  const { current, fate } = change;
  const { work, item } = change.runs[0];
  const { runId, queue } = current.run;
  if (queue && fate !== "open") return [{ kind: "pull", run: runId, purpose: "Bring its branch here" }];
  if (queue && work)
    return [
      { kind: "git", repository: work.repository, args: ["merge", work.branch], purpose: "Merge it into your branch" },
    ];
  const refusal = landRefusal(change, current);
  if ((refusal && !refusal.unlessForced) || item?.isHeld) return [];
  // What it comes after may itself need another step first.
  const below = change.after.filter(isOpen);
  const stuck = below.find((one) => landRefusal(one, one.current));
  if (stuck) return standingOf(stuck).actions.slice(0, 1);
  const runs = [...below.map((one) => one.current.run.runId), runId];
  const where = work?.cloned ? { push: true as const } : {};
  const purpose = refusal ? "Land it despite its doubts" : `Check it on its base, and land it there`;
  return [{ kind: "land", runs, ...(refusal && { force: true }), ...where, purpose }];
}

function revising(change: Change, { run }: RunFacts): Action[] {
  if (run.queue || reviseRefusal(change) || change.runs[0].item?.isHeld) return [];
  const purpose = { blocked: "Answer it", failed: "Say how to go on" }[run.status as "blocked"] ?? "Ask for a change";
  const ask = { kind: "revise", run: run.runId, purpose } as const;
  return change.current.result.pr
    ? [ask, { ...ask, fromPr: true, purpose: "Act on the pull request's comments and checks" }]
    : [ask];
}

/** A higher limit, where one has ended the run. */
function more({ onDisk, runs }: Change, seen: RunFacts): Action[] {
  const { run, result, limits = {} } = seen;
  if (seen.succeeded || run.parent || runs.at(-1) !== seen || !(run.queue || onDisk.includes(run.runId))) return [];
  const { items = [], queue = [] } = result;
  const last = items.at(-1)?.result ?? result;
  const resume = (purpose: string, flags: Record<string, number>): Action[] => [
    { kind: "resume", run: run.runId, flags, purpose },
  ];
  const ranOut = last.status === "stopped" || last.attempt !== undefined;
  if (ranOut && !seen.items && limits.rounds && (last.rounds ?? (run.queue ? limits.rounds : 0)) >= limits.rounds)
    return resume("Give it two more rounds", { rounds: limits.rounds + 2 });
  const isFull = queue.length > 0 && items.length >= (limits.maxItems ?? Infinity);
  return isFull ? resume("Ship the rest", { "max-items": items.length + queue.length }) : [];
}

function looksAt({ runs: [first], onDisk, current }: Change, { run, result }: RunFacts): Action[] {
  if (!first.work || run.queue) return [];
  const { repository, branch, start } = first.work;
  const [from, purpose] = result.previous ? [result.previous, "See what it changed"] : [start, "See the change"];
  const see: Action = { kind: "git", repository, args: ["diff", from.slice(0, 12), result.attempt ?? branch], purpose };
  const isHolding = current.succeeded && onDisk.includes(first.run.runId) && !first.run.parent;
  const prune = "Before you git switch to the branch, remove the worktree that holds it";
  return isHolding ? [see, { kind: "prune", run: first.run.runId, purpose: prune }] : [see];
}
