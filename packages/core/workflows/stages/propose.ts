import type { EarlierRun } from "./api.ts";
import { type LandOptions, partsOf, refusalOf } from "./land-on.ts";
import { advanceOrHold, stack } from "./stack.ts";

export interface Proposed {
  status: "proposed" | "stopped";
  runId: string;
  subject: string;
  reason: string;
  /** The branch of the change, the base and the commit that it sits on there, and the commit that a push may replace. */
  branch?: string;
  base?: string;
  onto?: string;
  pushed?: string;
}

/** Puts a change's own branch on the remote's base and checks it there. A run with `pr` then opens its pull request. */
export async function propose(run: EarlierRun, options: LandOptions = {}): Promise<Proposed> {
  const { work, runId, id } = run;
  const subject = await subjectOf(run.item);
  const stop = (reason: string): Proposed => ({ status: "stopped", runId, subject, reason });
  const [base, refusal] = [options.branch ?? work?.baseBranch, refusalOf(run, options.force)];
  if (refusal || !work?.head || run.state !== "finished")
    return stop(refusal ?? "its run has not finished; resume that first");
  const onto = base && (await git.upstream(base, { fetch: true }))?.tip;
  if (!base || !onto) return stop(`the remote has no branch ${base ?? "that it started from"}; name one with --base`);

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
  const pushed = (await git.upstream(branch))?.tip ?? undefined;
  return {
    status: "proposed",
    runId,
    subject,
    reason: `it is checked on the remote's ${base}`,
    branch,
    base,
    onto,
    pushed,
  };
}
