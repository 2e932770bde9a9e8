import type { EarlierRun } from "./api.ts";
import { type LandOptions, partsOf, refusalOf } from "./land-on.ts";
import { advanceOrHold, rebuildAround, stack } from "./stack.ts";

export interface Proposed {
  status: "proposed" | "stopped";
  runId: string;
  subject: string;
  reason: string;
  /** The branch of the change, the base and the commit that it sits on there, and the commit that a push may replace. */
  branch?: string;
  head?: string;
  base?: string;
  onto?: string;
  pushed?: string;
}

/** Puts a change's own branch on the remote's base and checks it there. A run with `pr` then opens its pull request. */
export async function propose(run: EarlierRun, options: LandOptions = {}): Promise<Proposed> {
  const { work, runId, id } = run;
  const subject = await subjectOf(run.item);
  const stop = (reason: string): Proposed => ({ status: "stopped", runId, subject, reason });
  const refusal = refusalOf(run, options.force);
  if (refusal || !work?.head || run.state !== "finished")
    return stop(refusal ?? "its run has not finished; resume that first");
  const base = options.branch ?? (await branchBelow(run)) ?? work.baseBranch;
  const onto = base && (await git.target(base));
  if (!base || !onto) return stop(`the remote has no branch ${base ?? "that it started from"}; name one with --base`);

  // It is read before the remote's commits are, so the push can replace none that has not been taken along.
  const pushed = (await git.upstream(work.branch, { fetch: true }))?.tip ?? undefined;
  const parts = await partsOf([run], options.force);
  const layers = await stack(parts, onto, {
    ...options,
    refusalOf: (part) => refusalOf(part, options.force),
  });
  const [stopped, head] = [layers.find(({ status }) => status === "stopped"), layers.at(-1)?.head ?? onto];
  if (stopped || head === onto) return stop(stopped?.reason ?? `the remote's ${base} has the change already`);

  const { branch } = work;
  await git.settle(id, { from: layers.find(({ part }) => part.id === id || part.stack === id)?.onto ?? onto, head });
  if (head !== work.head && !work.isBranchless) await git.keep(work.head);
  if (!(await advanceOrHold(branch, work.head, head))) return stop(`${branch} has moved meanwhile; try again`);
  const remote = run.pr && pushed ? await git.repush(branch, { url: run.pr, replacing: pushed }) : null;
  if (remote?.movedTo) return propose(await readRun(id), options);
  if (remote?.state === "MERGED" || (remote?.state === "CLOSED" && run.isFollowed))
    return stop(`${run.pr} has been ${remote.state.toLowerCase()}`);
  if (head !== work.head && !run.stack)
    for (const line of await rebuildAround([run], { rounds: options.rounds })) log(line);
  const reason = `it is checked on the remote's ${base}`;
  return { status: "proposed", runId, subject, reason, branch, head, base, onto, pushed };
}

/** In a stack of pull requests, each is aimed at the branch of the one below, until that is merged. */
async function branchBelow({ after, work }: EarlierRun): Promise<string | undefined> {
  const id = after.at(-1)?.runId;
  const lower = id === undefined ? undefined : await readRun(id);
  if (!lower?.pr || !lower.work?.head || lower.dropped || !(await git.target(lower.work.branch))) return undefined;
  const onto = work?.baseBranch && (await git.target(work.baseBranch));
  const isMerged = onto && (await git.holds({ from: lower.work.base, head: lower.work.head, onto }));
  return isMerged ? undefined : lower.work.branch;
}
