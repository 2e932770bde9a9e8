// Small faults in the changed lines show which of them no test pins. They are tried while the reviewer works.
import { sourcesOf } from "./change.ts";
import { listed } from "./text.ts";
import { caution, type Work } from "./work.ts";

const BUDGET_MS = 5 * 60_000;

/** `own` runs the change's own tests. */
export async function startMutants(work: Work, tests: string[], own: string | undefined): Promise<void> {
  const { base: from, head: to, checks, check: command, settings } = work;
  const { mutants: max = 20 } = settings;
  const paths = max > 0 && checks.fresh?.code === 0 && !checks.fresh.ranNoTest ? await sourcesOf(from, to, tests) : [];
  if (paths.length === 0) return dropMutants(work);
  const times = { checkMs: Math.ceil(checks.fresh?.ms || 1), timeoutMs: BUDGET_MS };
  work.mutating = git.mutants({ from, to, paths, command, own, max, ...times, ...work.where });
  // Whoever needs the result meets the error.
  work.mutating.catch(() => undefined);
}

/** For a round that is over. */
export async function dropMutants(work: Work): Promise<void> {
  if (!work.mutating) return;
  work.mutating = undefined;
  await git.mutants({ from: work.base, to: work.head, paths: [], ...work.where });
}

export async function awaitMutants(work: Work): Promise<void> {
  const { mutating, evidence } = work;
  work.mutating = undefined;
  const mutants = await mutating;
  if (mutants?.tried || mutants?.untried) evidence.mutants = mutants;
  const { unnoticed } = evidence.mutants ?? {};
  caution(
    work,
    "mutants",
    unnoticed && `no test notices the faults that were tried in the change to ${listed(unnoticed)}`,
  );
}
