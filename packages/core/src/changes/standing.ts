// The one place that says where a change stands, and what can be done about it. Every view renders this.
import { markedLines } from "../base/proof-text.ts";
import { type Doubt, followUpsOf, offeredIn } from "../base/result.ts";
import type { Drop, Landing } from "../base/script-api/runs.ts";
import type { Action } from "./actions.ts";
import { type Change, isOpen } from "./change.ts";
import type { RunFacts } from "./facts.ts";
import { continuing, dropping, landing, looksAt, more, revising } from "./offers.ts";
import { doubtsAbout, isOffered, isStackable, itemsOn, laterRuns, waitingItems } from "./refusals.ts";
import { remediesOf } from "./remedies.ts";

export interface Standing {
  /** The change's id, and the run that all of this is about. */
  change: string;
  run: string;
  /** What is `done` has nothing to decide on, and what has `failed` is stopped by a fault. */
  state:
    | "working"
    | "question"
    | "failed"
    | "stopped"
    | "read-first"
    | "ready"
    | "landing"
    | "landed"
    | "dropped"
    | "done";
  reason: string;
  doubts: Doubt[];
  /** What its agents have left for later. */
  followUps: string[];
  /** The most fitting comes first. */
  actions: Action[];
  landed?: Landing;
  dropped?: Drop;
  /** A later revision, which has taken this run's place or has left the branch as it was. */
  later?: { run: string; replaces: boolean };
}

type Verdict = Pick<Standing, "state" | "reason" | "actions">;

/** `seen` is the run that the reader is looking at. The default is the latest that did anything. */
export function standingOf(
  change: Change,
  seen: RunFacts = (!change.landed && laterRuns(change).at(-1)) || change.current,
): Standing {
  const { runId, parent, state } = seen.run;
  const following = change.runs.slice(change.runs.indexOf(seen) + 1).filter(({ run }) => run.status !== "unchanged");
  const successor = following.findLast((one) => one === change.current || one.run.state === "running");
  const later = (successor ?? following.at(-1))?.run.runId;
  const isOver = state === "finished" || (change.landed && seen !== change.runs[0]);
  const own = (): Verdict => followed(change, isOver ? afterEnd(change, seen) : underWay(change, seen));
  const verdict = decided(change) ?? (successor ? standingOf(change, successor) : own());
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
    actions: [...(successor && !decided(change) ? [] : verdict.actions), ...looks],
    ...(change.landed && !laterRuns(change).includes(seen) && { landed: change.landed }),
    ...(change.dropped && { dropped: change.dropped }),
    ...(later && { later: { run: later, replaces: successor !== undefined } }),
  };
}

/** Whatever its own runs say. */
function decided({ id, runs, busy, dropped }: Change): Verdict | undefined {
  if (busy && !runs.some(({ run }) => run.runId === busy))
    return { state: "landing", reason: `run ${busy} is at work on it`, actions: workingActions(busy).slice(0, 2) };
  const undo: Action = { kind: "drop", run: id, undo: true, purpose: "Take that back" };
  return dropped && { state: "dropped", reason: dropped.because ?? "it was dropped", actions: [undo] };
}

/** Adds what its follower knows. A revision since then may have mended what stopped that. */
function followed(change: Change, verdict: Verdict): Verdict {
  const { follower, runs, current, fate } = change;
  // Its reason has that of the revision that failed.
  const isItsOwn = verdict.state === "failed" && follower?.after === runs.at(-1)?.run.runId;
  if (isItsOwn && follower?.ended?.isMerged === false) return { ...verdict, reason: follower.ended.reason };
  // Whoever deletes the branch after the following has ended is done with the change, and needs no entry.
  if (fate === "gone" && follower?.ended?.isBranchGone && !follower.ended.isMerged)
    return { state: "stopped", reason: follower.ended.reason, actions: dropping(change) };
  if (!follower || !/^(ready|read-first|stopped)$/.test(verdict.state)) return verdict;
  const { runId, isAtWork, remarks = [], ended } = follower;
  if (ended?.isMerged) return { state: "landed", reason: ended.reason, actions: [] };
  if (isAtWork) return { ...verdict, reason: [verdict.reason, `run ${runId} follows it`, ...remarks].join("\n") };
  if (!ended) return verdict;
  if (ended.current !== current.run.runId)
    return { ...verdict, reason: `${verdict.reason}\nits pull request is no longer followed` };
  const actions = verdict.actions.toSorted((a, b) => Number(b.kind === "revise") - Number(a.kind === "revise"));
  return { state: "stopped", reason: ended.reason, actions };
}

export function workingActions(run: string): Action[] {
  return [
    { kind: "watch", run, purpose: "Watch it" },
    { kind: "wait", run, purpose: "Wait for its outcome" },
    { kind: "stop", run, purpose: "Stop it" },
  ];
}

function underWay(change: Change, seen: RunFacts): Verdict {
  const { run, questions = [], failure } = seen;
  // A child is stopped and resumed with its caller.
  const id = run.parent?.runId ?? run.runId;
  const answers = questions.map(
    ({ id: question }): Action => ({ kind: "answer", run: id, question, purpose: "Answer it" }),
  );
  if (answers.length > 0 || run.state === "waiting") {
    const actions = answers.length > 0 ? answers : [{ kind: "show", run: id, purpose: "See its question" } as const];
    // A backlog has one for each item that triage could not settle.
    const asked =
      seen.items && questions.length > 1
        ? questions.map(({ id, question }) => `question ${id}: ${question}`)
        : questions.slice(0, 1).map(({ question }) => question);
    return {
      state: "question",
      reason: asked.join("\n") || "it waits for an answer",
      // The items that a backlog has finished need not wait for the answer.
      actions: [...actions, ...(itemsOn(change).length > 0 ? landing(change) : []), ...workingActions(id).slice(-1)],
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
  const soFar = seen !== change.current || itemsOn(change).length > 0 ? landing(change) : [];
  return { state: "failed", reason, actions: [...actions, ...soFar, ...(seen.stamps ? [] : dropping(change))] };
}

function afterEnd(change: Change, seen: RunFacts): Verdict {
  const { current, landed, fate, stack } = change;
  const [{ work, items = [] }] = change.runs;
  const { run, result } = seen;
  const { reason = `it ended as ${run.status}` } = result;
  const waiting = waitingItems(change).map(
    ({ name, subject, reason, canStart }) =>
      `item ${name} (${subject}) never started: ${reason}${canStart ? "; it can start now" : ""}`,
  );
  if (landed && laterRuns(change).includes(seen))
    return { state: "done", reason: "this revision did not land; the change has landed without it", actions: [] };
  if (landed && work && waiting.length === 0) {
    const args = ["show", landed.commit.slice(0, 12)];
    const see: Action = { kind: "git", repository: work.repository, args, purpose: "See it where it landed" };
    return {
      state: "landed",
      reason: `it is on ${landed.branch}, as ${landed.commit.slice(0, 7)}`,
      actions: [...continuing(change), see],
    };
  }
  const refused = (result.runs ?? []).flatMap(({ status, runId: run = "", stoppedBy }): Action[] => {
    if (stoppedBy === "remote") return [{ kind: "land", runs: [run], pr: true, purpose: "Open a pull request for it" }];
    return status === "stopped"
      ? [{ kind: "show", run, purpose: "See the run that did not land, and its next steps" }]
      : [];
  });
  if (refused.length > 0) return { state: "stopped", reason, actions: refused };

  const others: Action[] =
    items.length > 0 && !run.queue ? [{ kind: "inbox", purpose: "See what each item needs" }] : [];
  const hasBranch = work && !landed && fate !== "gone" && (result.branch !== null || fate === "open");
  const isEmpty = fate === "empty" && (seen.succeeded || items.length > 0);
  if (!hasBranch || fate === "merged" || isEmpty) {
    // A review that asks for changes has done all that was asked of it.
    const isStuck = waiting.length > 0 || Boolean(result.queue?.length) || (!seen.succeeded && !work);
    const state = isStuck ? "stopped" : fate === "merged" && result.branch !== null ? "landed" : "done";
    return {
      state,
      reason: waiting.join("\n") || reason,
      actions: [...continuing(change), ...more(change, seen), ...others],
    };
  }

  const rest = [...dropping(change), ...looksAt(change, seen), ...others];
  const lands = seen === current || run.status === "unchanged" || current.succeeded ? landing(change) : [];
  const [mends, raises] = [revising(change, seen), more(change, seen)];
  const isRefused = run.status === "stopped" && seen.item !== undefined;
  if (
    laterRuns(change).includes(seen) ||
    !isOffered(change) ||
    result.queue?.length ||
    (isRefused && seen === current)
  ) {
    const actions = result.attempt || result.items ? [...raises, ...mends] : [...mends, ...raises];
    const state = run.status === "failed" ? "failed" : "stopped";
    return { state, reason, actions: [...actions, ...lands.filter((one) => !("force" in one)), ...rest] };
  }

  const doubts = doubtsAbout(change);
  const blocking = doubts.filter(({ blocks }) => blocks);
  const [waits, on] = [change.after.filter(isOpen).map(({ name }) => name), itemsOn(change).map(({ name }) => name)];
  const told = (blocking.length > 0 ? blocking : doubts).map(({ text }) => text);
  const own = on.length > 0 ? `its branch has ${on.join(", ")}` : reason;
  // An item may have been dropped or revised since its backlog ended.
  const isOfItems = on.length > 0 && current === change.runs[0];
  const offered = isOfItems ? itemsOn(change).map((one) => one.current.result) : offeredIn(current.result);
  const marked = offered.flatMap(({ evidence }) => markedLines(evidence));
  const lines = [
    ...(change.undone ? [`it landed, and ${change.undone.branch} no longer has it`] : []),
    ...(waits.length > 0 ? [`it comes after ${waits.join(", ")}`] : []),
    ...(told.length > 0 ? told : [change.pr ? `${own}; its pull request is ${change.pr}` : own]),
    ...(marked[0]
      ? [
          `read ${marked[0].path}:${marked[0].line}${marked[1] ? ` and ${marked.length - 1} more` : ""}: ${marked[0].why}`,
        ]
      : []),
    // One with a branch of its own may have been taken off the backlog's.
    ...(stack && isOpen(stack) && isStackable(change) && !change.hasBranch
      ? [`it also lands with its backlog, ${stack.id.slice(-8)}`]
      : []),
    ...waiting,
  ];
  const actions =
    blocking.length > 0 && !run.queue ? [...mends, ...lands] : [...continuing(change), ...lands, ...mends];
  return {
    state: doubts.length > 0 ? "read-first" : "ready",
    reason: lines.join("\n"),
    actions: [...actions, ...raises, ...rest],
  };
}
