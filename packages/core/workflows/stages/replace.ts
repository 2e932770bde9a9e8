// The last step of a revision. People may have added commits meanwhile, here or on the remote, and none of those is lost.
import type { BranchWork, Version } from "./api.ts";
import { checkOf } from "./checks.ts";
import type { ShipResult } from "./endings.ts";
import { place, release } from "./place.ts";
import type { Revision } from "./revision.ts";
import { advanceOrHold } from "./stack.ts";

/** Moves the earlier run's branch and its pull request to the new commit, or says why that cannot be. */
export async function replace(
  { run, reopened, feedback }: Revision,
  { check, memory }: ShipResult,
): Promise<string | { head: string; previous: string; kept: string }> {
  const { branch, head: before, dir } = run.work as BranchWork & { head: string };
  let [head, previous, pushed] = [await git.head(), before, run.pushed];
  if (run.work?.isBranchless) await git.settle(run.id, { from: run.work.base, head: before });
  // The work may have started from more than the branch has.
  if (args.start !== previous) await git.keep(args.start);
  record("replacing", { branch });

  /** Gives why the commits do not fit, if they do not. */
  async function takeIn(gained: Version): Promise<string | undefined> {
    const change = { ...gained, item: reopened.item, maker: run.maker, memory, dir };
    const how = { check: checkOf(check, dir), rounds: args.rounds, patches: `${runDir}/${gained.head.slice(0, 8)}` };
    const placed = await place({ ...change, ...how }, head);
    if (placed.status === "ready") head = await git.amend(head, { head: placed.head, check });
    await release(placed);
    const isIn = placed.status === "ready" || placed.status === "contained";
    return isIn ? undefined : `the commits that ${branch} gained meanwhile do not fit: ${placed.reason}`;
  }

  for (;;) {
    const kept = await git.keep(previous);
    if (!(await advanceOrHold(branch, previous, head, { saved: run.leftovers }))) {
      const tip = await git.tip(branch);
      if (!tip || (await git.mergeBase(tip, { with: previous })) !== previous)
        return `${branch} was ${tip ? "rewritten" : "removed"} while the revision ran`;
      log(`${branch} has gained commits meanwhile, and they go into the revision`);
      const problem = await takeIn({ from: previous, head: tip });
      if (problem) return problem;
      previous = tip;
      continue;
    }

    const remote = run.pr && pushed ? await git.repush(branch, { url: run.pr, replacing: pushed }) : null;
    // A request of the user's own gets a new pull request in the place of a closed one.
    const isOver = remote?.state === "MERGED" || (remote?.state === "CLOSED" && feedback);
    if (!isOver && !remote?.movedTo) return { head, previous, kept };
    await advanceOrHold(branch, head, previous);
    if (!remote?.movedTo) return `${run.pr} was ${remote?.state.toLowerCase()} while the revision ran`;

    log(`${branch} has gained commits on the remote meanwhile, and they go into the revision`);
    await git.keep(remote.movedTo);
    for (const gained of await git.remoteWork(run.id)) {
      const isKnown = (await git.mergeBase(gained.head, { with: pushed as string })) === gained.head;
      const problem = !isKnown && (await takeIn(gained));
      if (problem) return problem;
    }
    pushed = remote.movedTo;
  }
}
