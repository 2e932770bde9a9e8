/** @import { Integrated, Work } from "workflows:stages" */
/** @import * as Stages from "workflows:stages" */
import { stopped } from "./endings.js";
import { implement } from "./implement.js";
import { resolve } from "./resolve.js";
import { review } from "./review.js";
import { howItFailed, runCheck } from "./run-check.js";
import { listed, outputEnded, paragraphs, tail } from "./text.js";
import { begin, caution, pastHook, refresh, sendBack, spare } from "./work.js";

const HANDOFF = `This item was finished and reviewed on an older commit. It has now been put on top of newer commits, and is
committed here. Make the two work together, and keep what each is meant to do. Change nothing else.`;

/** @type {typeof Stages.integrate} */
export async function integrate({ from, head, onto, dir, memory = [], rounds = args.rounds ?? 3, ...options }) {
  // With no last round, a hook's rejection never holds up the run, which may have other items to land.
  const work = await begin({ quick: false, ...options, start: onto, rounds: Infinity });
  Object.assign(work, { round: 0, memory: [...memory], handoff: HANDOFF });
  await spare(work, { from, to: head });
  const span = { from, head, onto: work.start, check: work.check || undefined };

  let step = await git.replay({ ...span, ...work.where });
  record("replay", { onto: span.onto, head: step.head, conflicts: step.conflict?.files ?? [] });
  while (step.conflict) {
    const { conflict, head: at } = step;
    log(`conflict in ${listed(conflict.files)}`);
    Object.assign(work, { round: work.round || 1, head: at, own: at });
    while (!(await resolve(work, conflict))) {
      if (work.round >= rounds) return giveUp(work);
      work.round++;
    }
    step = await git.replay({ ...span, after: conflict.commit, at, resolved: work.head, ...work.where });
  }
  Object.assign(work, { head: step.head, own: step.head });
  if (step.head === work.start) {
    if (work.round === 0) return ending(work, "contained", "the base has the change already");
    return giveUp(work, `the conflict was resolved by dropping the whole change: ${work.reply}`);
  }

  // A replay that no agent has touched was reviewed before.
  while (!(await passes(work, { from, dir })) || (work.round > 0 && (await review(work)) !== "SHIP")) {
    if (work.round >= rounds) return giveUp(work);
    if (!(await implement(work, work.round + 1))) {
      return giveUp(work, `the implementer took the whole change back: ${work.reply}`);
    }
    // Whatever an agent has merged in would land too, so the reviewer has to see it.
    work.base = work.start;
  }
  if (work.freshCheck?.otherCopy)
    return giveUp(work, `the check may not have tested the result: ${work.freshCheck.otherCopy}`);
  if (work.round > 0) work.head = await git.amend(step.head, { head: work.head, check: span.check, ...work.where });
  caution(
    work,
    "no check",
    !work.check && "the run has no check, so nothing has tested the result; give one with --check",
  );
  const passed = work.check ? "the check passed on the result" : "it was replayed without a check";
  return ending(work, "ready", work.round > 0 ? `${passed}, and the reviewer approved round ${work.round}` : passed);
}

/**
 * Runs the check in a fresh checkout, after the pre-commit hook if an agent has been at work. False when the round is sent back.
 * @param {Work} work
 * @param {{ from: string, dir?: string }} options
 */
async function passes(work, { from, dir }) {
  if (work.sentBack) return false;
  if (work.round > 0) {
    // The agent may have made its own commits, past the hook.
    const ready = await pastHook(work, () => git.preCommit({ base: work.start, head: work.head, ...work.where }));
    if (!ready) return false;
    work.head = ready.commit;
  }
  await refresh(work);
  if (!work.check) return true;
  phase(work.round > 0 ? `round ${work.round}: check` : "check");
  const result = await runCheck(work, { commit: work.head, fresh: true, dir });
  const { code, stdout: output } = result;
  record("check", { round: work.round, passed: code === 0, code, output });
  work.freshCheck = { ...result, commit: work.head };
  if (code === 0) return true;
  log(`the check ${howItFailed(result)}`);
  if (output.trim()) log(tail(output));
  const newer = await git.log({ from, to: work.start, max: 20, ...work.where });
  const list = newer.map(({ commit, subject }) => `- ${commit.slice(0, 7)} ${subject}`).join("\n");
  const failure = `In a fresh checkout of the replayed work, it ${howItFailed(result)}. ${outputEnded(output)}`;
  return sendBack(work, "check", paragraphs(failure.trim(), list && `The newer commits under the work:\n\n${list}`));
}

/**
 * @param {Work} work
 * @param {string} [why]
 */
async function giveUp(work, why) {
  const { reason, stoppedBy } = await stopped(work);
  await git.reset(work.start, work.where);
  work.head = work.start;
  return { ...ending(work, "stopped", why ?? reason), stoppedBy: why ? undefined : stoppedBy };
}

/**
 * @param {Work} work
 * @param {Integrated["status"]} status
 * @param {string} reason
 * @returns {Integrated}
 */
function ending({ head, round, check, warnings, followUps }, status, reason) {
  const checked = status === "ready" && Boolean(check);
  return {
    status,
    head,
    rounds: round,
    mended: round > 0,
    checked,
    reason,
    warnings: Object.values(warnings),
    followUps,
  };
}
