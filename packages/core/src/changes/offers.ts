// The actions of each kind that a change has. None is offered that its command would refuse.
import type { Action } from "./actions.ts";
import { type Change, isOpen } from "./change.ts";
import type { RunFacts } from "./facts.ts";
import { dropRefusal, itemsOn, landRefusal, reviseRefusal, splitOf, waitingItems } from "./refusals.ts";

/** With a backlog, its items land too, and with any change what it comes after. */
export function landing(change: Change): Action[] {
  const { runId: run, queue } = change.current.run;
  if (queue) return [{ kind: "pull", run, purpose: "Bring it here" }];
  const refusal = landRefusal(change, change.current);
  const along = [...change.after.filter((one) => isOpen(one) || one.dropped), ...itemsOn(change)];
  if ((refusal && !refusal.unlessForced) || along.some(({ busy }) => busy)) return [];
  const stuck = along.find((one) => landRefusal(one, one.current));
  if (stuck) return [{ kind: "show", run: stuck.id, purpose: `See what ${stuck.name} needs first` }];
  const where = change.runs[0].work?.cloned ? { push: true as const } : {};
  const purpose = refusal ? "Land it despite its doubts" : "Check it on its base, and land it there";
  const land = { kind: "land" as const, runs: [run], ...(refusal && { force: true as const }), ...where, purpose };
  const pushed = { ...land, push: true as const, purpose: "Land it on the remote's branch, and push" };
  return change.isShared && !where.push && !refusal ? [land, pushed] : [land];
}

export function revising(change: Change, { run }: RunFacts): Action[] {
  if (run.queue || reviseRefusal(change) || itemsOn(change).some(({ busy }) => busy)) return [];
  const purpose = { blocked: "Answer it", failed: "Say how to go on" }[run.status as "blocked"] ?? "Ask for a change";
  const ask = { kind: "revise", run: run.runId, purpose } as const;
  if (splitOf(change)) return [{ kind: "continue", run: change.id, split: true, purpose: "Accept the split" }, ask];
  return change.pr ? [ask, { ...ask, fromPr: true, purpose: "Act on the pull request's comments and checks" }] : [ask];
}

export function dropping(change: Change): Action[] {
  const { runId: run, queue } = change.current.run;
  const isBusy = [...change.after, ...itemsOn(change)].some(({ busy }) => busy);
  return queue || isBusy || dropRefusal(change) ? [] : [{ kind: "drop", run, purpose: "Turn it down" }];
}

/** For a backlog, and for an item of one. */
export function continuing(change: Change): Action[] {
  const backlog = change.caller ?? change;
  const names = waitingItems(backlog).flatMap(({ name, canStart }) => (canStart ? name : []));
  const isAbout = backlog === change || change.runs.length > 1;
  return names[0] && isAbout && !backlog.dropped
    ? [{ kind: "continue", run: backlog.id, purpose: `Start ${names.join(", ")}` }]
    : [];
}

/** A higher limit, where one has ended the run. */
export function more({ onDisk, runs }: Change, seen: RunFacts): Action[] {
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

export function looksAt({ runs: [first], onDisk, current, undone }: Change, { run, result }: RunFacts): Action[] {
  if (!first.work || run.queue) return [];
  const { repository, branch, start } = first.work;
  const commit = undone?.commit ?? (current === first && first.item?.isStacked ? first.item.head : undefined);
  const [from, purpose] = result.previous ? [result.previous, "See what it changed"] : [start, "See the change"];
  const args = commit ? ["show", commit.slice(0, 12)] : ["diff", from.slice(0, 12), result.attempt ?? branch];
  const see: Action = { kind: "git", repository, args, purpose };
  const isHolding = current.succeeded && onDisk.includes(first.run.runId) && !first.run.parent;
  const prune = "Before you git switch to the branch, remove the worktree that holds it";
  return isHolding ? [see, { kind: "prune", run: first.run.runId, purpose: prune }] : [see];
}
