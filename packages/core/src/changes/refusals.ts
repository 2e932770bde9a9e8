// The commands refuse by these rules, and a change's standing offers by them, so what is offered is accepted.

import { shellCommand } from "@workflows/git";
import { type Doubt, doubtsOf } from "../base/result.ts";
import { ownCommand } from "../catalog/find-files.ts";
import { type Change, isOpen } from "./change.ts";
import type { RunFacts } from "./facts.ts";

export interface Refusal {
  code: string;
  /** The cause and the remedy. */
  reason: string;
  unlessForced: boolean;
}

const refuse = (code: string, reason: string, unlessForced = false): Refusal => ({ code, reason, unlessForced });
const command = (name: string, { run }: RunFacts): string => `${ownCommand(name, run.cwd)} ${run.runId.slice(-8)}`;

export function laterRuns({ runs, current }: Change): RunFacts[] {
  return runs.slice(runs.indexOf(current) + 1).filter(({ run }) => run.status !== "unchanged");
}

/** Whether an item belongs on the branch of its backlog. */
export function isStackable(change: Change): boolean {
  const { current, runs, dropped, stack } = change;
  const hasMadeIt = current !== runs[0] || runs[0].item?.status === "landed";
  return Boolean(stack) && hasMadeIt && !dropped && !doubtsOf(current.result).some(({ blocks }) => blocks);
}

/** The items on a backlog's branch that its base lacks. */
export function itemsOn(change: Change): Change[] {
  return change.members.filter((one) => one.stack === change && isStackable(one) && isOpen(one));
}

/** With those of the changes that would land along with it. */
export function doubtsAbout(change: Change): Doubt[] {
  const unread = change.after.filter((one) => isOpen(one) && one.stack !== change && ownDoubts(one).length > 0);
  const text = `it brings along ${unread.map(({ name }) => name).join(", ")}, which has to be read first`;
  return [
    ...ownDoubts(change),
    ...(unread[0] && isOpen(change) ? [{ kind: "after", text, blocks: false } as const] : []),
  ];
}

function ownDoubts(change: Change): Doubt[] {
  const left = laterRuns(change).map(({ run: { runId, state, status } }): Doubt => {
    const text = `the later revision ${runId} is ${state === "finished" ? status : state}, so the branch lands without it`;
    return { kind: "revision", text, blocks: false };
  });
  const ofItems = itemsOn(change).flatMap((one) =>
    ownDoubts(one).map((doubt) => ({ ...doubt, text: `${one.name}: ${doubt.text}` })),
  );
  const text = "its branch has been edited since, and no reviewer has seen that";
  const edited: Doubt[] =
    change.isEdited && isOpen(change) && left.length === 0 ? [{ kind: "edited", text, blocks: false }] : [];
  const isStated = change.members.length === 0 || change.current !== change.runs[0];
  return [...ofItems, ...(isStated ? doubtsOf(change.current.result) : []), ...left, ...edited];
}

/** A run of several items offers those that made it, also when others did not. */
export function isOffered(change: Change): boolean {
  return change.current.succeeded || itemsOn(change).length > 0;
}

function unfinished({ runId, parent, state }: RunFacts["run"]): Refusal {
  const remedy = `workflows ${state === "running" ? "wait" : "resume"} ${parent?.runId ?? runId}`;
  return refuse("run-unfinished", `run ${runId} is ${state}; let it finish with: ${remedy}`);
}

/** The branch of a backlog is sound at every moment, so it may land before its run has ended. */
function anyRefusal(change: Change, mayGoOn: boolean): Refusal | undefined {
  const { runs, dropped, stack, current } = change;
  const [first] = runs;
  if (dropped)
    // Error dropped: The change was dropped.
    return refuse(
      "dropped",
      `run ${first.run.runId} was dropped; take that back with: ${command("drop", current)} --undo`,
    );
  const running = laterRuns(change).find(({ run, isReplacing }) => run.state === "running" || isReplacing);
  if (running) return unfinished(running.run);
  if (first.run.state !== "finished" && !mayGoOn) return unfinished(first.run);
  if (stack && /^(queued|landing|running)$/.test(first.item?.status ?? "")) return unfinished(stack.runs[0].run);
  if (first.items && first.result.branch === null)
    // Error no-branch: The run has no branch to work on.
    return refuse(
      "no-branch",
      `each of its items has a branch of its own; find their runs with: ${ownCommand("inbox", first.run.cwd)}`,
    );
  const { work, run } = first;
  if (!work)
    return refuse(
      "no-branch",
      `run ${run.runId} has no branch of its own; give a run that had a worktree, such as a ship`,
    );
  if (change.fate !== "gone") return undefined;
  const { branch, start } = (first.item?.status === "landed" && stack?.runs[0].work) || work;
  const head = (branch === work.branch ? current : (stack as Change).current).result.head;
  const remedy = shellCommand("git", "-C", work.repository, "branch", branch, head ?? start);
  return refuse("no-branch", `the branch ${branch} of run ${run.runId} is gone; bring it back with: ${remedy}`);
}

export function reviseRefusal(change: Change): Refusal | undefined {
  const { landed, id } = change;
  const where = landed && `run ${id} has landed on ${landed.branch} as ${landed.commit.slice(0, 7)}`;
  return where
    ? refuse("no-branch", `${where}; ask for the next change with: workflows ship`)
    : anyRefusal(change, false);
}

/** `asked` is the run by whose id the user has named the change. */
export function landRefusal(change: Change, asked: RunFacts): Refusal | undefined {
  const { current, fate, landed, undone } = change;
  const refusal = anyRefusal(change, itemsOn(change).length > 0);
  if (refusal || landed || undone) return refusal;
  if (fate === "empty" && !current.succeeded) return refuse("no-branch", "its branch has no commits to land");
  const problem =
    (!isOffered(change) && fate !== "merged" && `the run did not ship, since it ended as ${current.run.status}`) ||
    (laterRuns(change).includes(asked) &&
      `this revision did not ship, so the branch is as run ${current.run.runId} left it`) ||
    doubtsAbout(change).find(({ blocks }) => blocks)?.text;
  if (!problem) return undefined;
  const mend = `mend it with: ${command("revise", current)} "<request>"`;
  // Error not-ready: The change did not ship, scored 0 or is unchecked.
  return refuse("not-ready", `${problem}; ${mend}, or land it as it is with --force`, true);
}

export function dropRefusal(change: Change): Refusal | undefined {
  const { id, runs, landed, dropped, stack } = change;
  const [{ work, item }] = runs;
  if (dropped) return undefined;
  if (!work) return refuse("no-branch", `run ${id} has no branch of its own; remove it with: workflows delete ${id}`);
  if (landed) {
    const remedy = shellCommand("git", "revert", landed.commit.slice(0, 12));
    return refuse("no-branch", `run ${id} has landed on ${landed.branch}; take it out again with: ${remedy}`);
  }
  if (change.fate === "merged") return refuse("no-branch", `run ${id} has been merged; take it out with git revert`);
  const running = runs.find(({ run }) => run.state === "running")?.run;
  if (running)
    return refuse(
      "run-running",
      `run ${running.runId} is running; stop it first with: workflows stop ${running.parent?.runId ?? running.runId}`,
    );
  return stack && /^(queued|landing|running)$/.test(item?.status ?? "") ? unfinished(stack.runs[0].run) : undefined;
}

/** The items of a backlog that never started, and whether each could now. */
export function waitingItems(change: Change): { name: string; subject?: string; reason?: string; canStart: boolean }[] {
  const { members, runs, isContinued } = change;
  const [{ items = [], run }] = runs;
  if (isContinued || run.state !== "finished") return [];
  const byName = new Map(items.map((item) => [item.name, item]));
  const canBuildOn = onceEach((name) => {
    const item = byName.get(name);
    if (!item?.runId) return Boolean(item?.isInBase) || canStart(item?.after);

    const one = members.find(({ id }) => id === item.runId);
    if (!one || one.dropped || one.fate === "merged") return one?.fate === "merged" && !one.dropped;
    if (one.current.result.endedAs === "done") return true;
    if (!one.stack) return !landRefusal(one, one.current);
    // The branch of another night's backlog is not under this one.
    return isStackable(one) && isOpen(one.stack) && [change, ...change.after].includes(one.stack);
  });
  const canStart = (after: string[] = []): boolean => after.every(canBuildOn);

  function mustLand(after: string[] = []): string | undefined {
    const one = members.find((one) => after.includes(one.name) && isStackable(one) && !canBuildOn(one.name));
    return one && `it comes after ${one.name}, which has to land first, with: ${command("land", one.current)}`;
  }
  const isGivenUp = onceEach((name) => {
    const { runId, after = [] } = byName.get(name) ?? {};
    return runId ? Boolean(members.find(({ id }) => id === runId)?.dropped) : after.some(isGivenUp);
  });
  return items
    .filter(({ name = "", runId, isInBase }) => !runId && !isInBase && !isGivenUp(name))

    .map(({ name = "", subject, reason, after }) => ({
      name,
      subject,
      reason: mustLand(after) ?? reason,
      canStart: canStart(after),
    }));
}

/** The ways from an item to those before it multiply, so each is asked about once. A cycle gives `false`. */
function onceEach(ask: (name: string) => boolean): (name: string) => boolean {
  const known = new Map<string, boolean>();
  return (name) => {
    if (!known.has(name)) known.set(name, false).set(name, ask(name));
    return known.get(name) as boolean;
  };
}

/** The parts that an item's planner has proposed, while they can still take its place. */
export function splitOf({ runs, dropped, caller }: Change): string[] | undefined {
  const isOpen = runs.length === 1 && !dropped && caller?.runs[0].run.state === "finished" && !caller.dropped;
  return isOpen && !runs[0].run.queue ? runs[0].result.parts : undefined;
}
