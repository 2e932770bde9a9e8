/** @import { ShipResult, Work } from "workflows:stages" */
/** @import * as Stages from "workflows:stages" */
import { commit } from "./commit.js";
import { ending } from "./endings.js";
import { integrate } from "./integrate.js";
import { listed } from "./text.js";

/** @type {typeof Stages.conclude} */
export async function conclude(work, given) {
  const { run, request, ...inherited } = work.revision;
  const { branch } = run.work;
  const about = { branch, revises: run.runId, request };
  if (!given) {
    await git.leave();
    const reason = "the pull request has no new comment and no new failing check";
    return { status: "unchanged", ...about, reason, report: [`unchanged ${work.subject}: ${reason}`] };
  }
  const { result, previous, kept } = given.status === "shipped" ? await replace(work, given) : { result: given };
  if (result.status === "stopped") {
    log(`${branch} is as it was, and the attempt is on ${worktree.branch}`);
    return { ...result, ...about, attempt: worktree.branch };
  }
  await git.leave();
  if (result.status === "blocked") {
    return {
      ...result,
      ...about,
      report: [`blocked ${work.subject} after ${work.round} rounds: ${branch} is as it was`, work.reply],
    };
  }

  const range = { from: previous, to: work.head };
  record("revised", { ...range, kept, file: await git.diff({ ...range, file: "revision.patch" }) });
  const files = listed((await git.changes(range)).map(({ path }) => path)) || "nothing";
  const since = `changed since ${previous.slice(0, 7)}, which is kept as ${kept}: ${files}`;
  return { ...result, ...about, previous, kept, ...inherited, report: [...result.report, since] };
}

/**
 * Moves the earlier run's branch to the new commit.
 * @param {Work} work
 * @param {ShipResult} shipped
 * @returns {Promise<{ result: ShipResult, previous?: string, kept?: string }>}
 */
async function replace(work, shipped) {
  /** @type {EarlierRun} */
  const { work: earlier, leftovers: saved } = work.revision.run;
  const { branch } = earlier;
  let [result, previous] = [shipped, earlier.head];
  // The work may have started from more than the branch has.
  if (args.start !== previous) await git.keep(args.start);
  for (;;) {
    const kept = await git.keep(previous);
    const { moved, tip, refused } = await git.advance({ branch, from: previous, to: work.head, saved });
    if (moved) return { result, previous, kept };
    if (refused) {
      await hold(`${refused}; finish, commit or stash that, then resume`, { code: "dirty-checkout" });
      continue;
    }
    if (!tip || (await git.mergeBase(tip, { with: previous })) !== previous) {
      return giveUp(work, `${branch} was ${tip ? "rewritten" : "removed"} while the revision ran`);
    }
    log(`${branch} has gained commits meanwhile, and they go into the revision`);
    const { item, check, memory, head: onto } = work;
    const made = await integrate({
      item,
      check,
      memory,
      from: previous,
      head: tip,
      onto,
      patches: `${runDir}/${tip.slice(0, 8)}`,
    });
    work.head = made.head;
    if (made.status === "ready") result = await commit(work, work.judgement);
    if (made.status === "stopped" || !result) {
      return giveUp(
        work,
        `the commits that ${branch} gained meanwhile do not fit: ${work.sentBack?.reason ?? made.reason}`,
      );
    }
    previous = tip;
  }
}

/**
 * @param {Work} work
 * @param {string} reason
 */
function giveUp(work, reason) {
  const report = [`stopped ${work.subject} after ${work.round} rounds: ${work.directory}`];
  return { result: ending(work, { status: "stopped", reason, report }) };
}
