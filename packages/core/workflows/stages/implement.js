/** @import * as Stages from "workflows:stages" */
import { answerRule, NOTED } from "./answers.js";
import { baseFailure } from "./evidence.js";
import { inspect } from "./gate.js";
import { handOff } from "./review.js";
import { paragraphs } from "./text.js";
import { brief, folder, pastHook, refresh, remember } from "./work.js";

const NO_PLAN = "There is no separate plan. Work from the item itself.";

/** @type {typeof Stages.implement} */
export async function implement(work, round = work.reply === undefined ? 1 : work.round + 1) {
  // A run that stops ends with this same call, so a higher limit on rounds only adds calls.
  await refresh(work);
  await handOff(work);
  phase(`round ${round}: implement`);
  const { item, handoff: plan = NO_PLAN, sentBack } = work;
  const failure = sentBack?.by === "check" && sentBack.reason;
  const check =
    work.check && paragraphs(`This command must pass before a review:\n\n${work.check}`, baseFailure(work), failure);
  const inputs = { item, plan, check, "sent back": failure ? undefined : sentBack?.reason, folder: folder() };
  const task = brief(
    work,
    prompts.implement(inputs),
    answerRule("your reply to the reviewer", "what you tried and what you observed"),
  );

  Object.assign(work, { round, sentBack: undefined, verdict: undefined, lastSentBack: sentBack });
  const answer = await agent(task, { as: "implementer", schema: NOTED, endProcesses: true });
  work.reply = remember(work, "implementer", answer);

  let changed = true;
  const made = await pastHook(work, async () => {
    const pending = await git.pending({ base: work.base, own: work.own, ...work.where });
    changed = (pending.tree !== pending.baseTree && pending.tree !== work.unchanged) || pending.submodules?.length > 0;
    if (!changed || !(await inspect(work, pending))) return undefined;
    return git.commit(`round ${round}`, { since: work.head, ...work.where });
  });
  if (made) work.head = made.commit;
  if (!changed) await git.reset(work.start, work.where);
  record("round", { round, head: made?.commit ?? null, reply: work.reply });
  return changed;
}
