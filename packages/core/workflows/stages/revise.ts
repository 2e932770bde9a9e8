import { runAgain } from "./again.ts";
import type { BranchWork, Doubt, EarlierRun, Part } from "./api.ts";
import { ABOUT } from "./background.ts";
import { open } from "./begin.ts";

import type { ShipResult } from "./endings.ts";
import { checkBase } from "./evidence.ts";
import { replyTo } from "./feedback.ts";
import { recordPlan } from "./plan.ts";
import { replace } from "./replace.ts";
import { type Request, type Revision, revisionOf } from "./revision.ts";
import { rebuildAround } from "./stack.ts";
import { listed } from "./text.ts";
import type { Work } from "./work.ts";

export interface Revised extends Partial<Omit<ShipResult, "status">> {
  /** `unchanged` means that there was nothing to do. */
  status: ShipResult["status"] | "unchanged";
  /** The earlier run and its branch. */
  revises: string;
  branch: string;
  request: string;
  /** The commit that the branch had before, and the ref that keeps it. */
  previous?: string;
  kept?: string;
  /** The branch with the work of a revision that stopped. */
  attempt?: string;
}

/** Runs the workflow that made a change on it again, with a request. If that ships, the change's branch moves. */
export async function revise(run: EarlierRun, request: Request): Promise<Revised> {
  const revision = await revisionOf(run, request);
  if (!revision.request) return finish(revision);
  const maker = run.joining
    ? { ...run.maker, args: { ...run.maker.args, trailers: undefined, [ABOUT]: undefined } }
    : run.maker;
  const ended = await runAgain(maker, revision.reopened, { rounds: args.rounds });
  const { runId, branch, doubts, tokens, cost, status, ...result } = ended;
  return finish(revision, { ...result, status: status === "failed" ? "stopped" : status }, doubts);
}

const revisions = new WeakMap<Work, Revision>();

/** Takes up the work of an earlier run, for a loop of your own. It has no `handoff` when there is nothing to do. */
export async function reopen(run: EarlierRun, request: Request = {}): Promise<Work> {
  const revision = await revisionOf(run, request);
  const skips = /^(.+)@\w{8}$/.exec(run.maker.name)?.[1];
  const work = await open({ ...run.maker.args, item: run.item }, { ...revision.reopened, ownFiles: undefined, skips });
  revisions.set(work, revision);
  if (!revision.request) work.handoff = undefined;
  else {
    recordPlan(work);
    void checkBase(work);
  }
  return work;
}

/** Ends work that `reopen` gave. If it shipped, the earlier run's branch moves to its commit. */
export function conclude(work: Work, result?: ShipResult): Promise<Revised> {
  const revision = revisions.get(work);
  if (!revision) throw new TypeError("conclude takes the work that reopen gave");
  return finish(revision, result);
}

async function finish(revision: Revision, given?: ShipResult, doubts: Doubt[] = []): Promise<Revised> {
  const { run, request, inherited, reopened, feedback } = revision;
  const { branch } = run.work as BranchWork;
  const { subject } = reopened;
  const about = { branch, revises: run.runId, request };
  if (!given) {
    await git.leave();
    const reason = "the pull request has no new comment and no new failing check";
    return { status: "unchanged", ...about, reason, report: [`unchanged ${subject}: ${reason}`] };
  }

  const notes = given.memory.slice(reopened.memory.length);
  // The replies are the revision's own, so they are also posted when the user finishes it after its follower has ended.
  const followed = run.isFollowed && request === feedback?.request ? feedback : undefined;
  const moved = given.status === "shipped" ? await replace(revision, given) : given.reason;
  if (typeof moved === "string" && given.status === "blocked") {
    await git.leave();
    const { reason } = given;
    if (followed) await replyTo(followed, notes, given);
    // The reviewers have that answer, and nothing is left for the user to decide.
    if (followed && !followed.hasChecks)
      return { status: "unchanged", ...about, reason, report: [`unchanged ${subject}: ${reason}`] };
    const report = [`blocked ${subject} after ${given.rounds} rounds: ${branch} is as it was`, given.reply ?? ""];
    return { ...given, ...about, report };
  }
  if (typeof moved === "string") {
    if (followed) await replyTo(followed, notes, { status: "stopped" });
    log(`${branch} is as it was, and the attempt is on ${worktree?.branch}`);
    const report = [`stopped ${subject} after ${given.rounds} rounds: ${worktree?.path}`];
    return {
      ...given,
      ...about,
      status: "stopped",
      reason: moved,
      attempt: worktree?.branch,
      report,
    };
  }
  await git.leave();
  const { previous, kept, head } = moved;
  const range = { from: previous, to: head };
  record("revised", { ...range, kept, file: await git.diff({ ...range, file: "revision.patch" }) });
  const files = listed((await git.changes(range)).map(({ path }) => path)) || "nothing";
  const short = head.slice(0, 7);
  const report = given.report.map((line) => line.replace(given.head ?? short, short));
  report.push(`changed since ${previous.slice(0, 7)}, which is kept as ${kept}: ${files}`);
  if (followed) await replyTo(followed, notes, { status: "shipped", head: short, files });
  const result = { ...given, ...about, head: short, previous, kept, ...inherited };
  const now = await readRun(run.id);
  const own = now.joining ? undefined : now.parts.at(-1);
  const revised = own && {
    ...own,
    doubts,
    result: { ...inherited, memory: given.memory } as Part["result"],
    check: given.check,
    ownFiles: given.ownFiles,
  };
  return { ...result, report: [...report, ...(await rebuildAround([now], { rounds: args.rounds, revised }))] };
}
