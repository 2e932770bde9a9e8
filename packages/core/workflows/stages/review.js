/** @import { Work } from "workflows:stages" */
/** @import * as Stages from "workflows:stages" */
import { answerRule, EVIDENCE_RULE, FOLLOW_UP_RULE, NOTED, VERDICT, VERDICT_RULE } from "./answers.js";
import { facts } from "./evidence.js";
import { addFollowUps, brief, folder, refresh, remember } from "./work.js";

/** @type {typeof Stages.review} */
export async function review(work) {
  if (work.sentBack) return "FIX";
  const { item, round, head, reply, lastSentBack } = work;
  phase(`round ${round}: review`);
  await refresh(work);
  const change = await writePatches(work);
  const inputs = { item, plan: work.handoff, change, reply, evidence: facts(work), folder: folder() };
  if (lastSentBack && work.approved)
    inputs["sent back"] = `After the last review approved it:\n\n${lastSentBack.reason}`;

  const reviewer = await session("reviewer");
  const text = await reviewer.ask(brief(work, prompts.review(inputs), FOLLOW_UP_RULE));
  const challenge = brief(work, prompts.challenge(), EVIDENCE_RULE, VERDICT_RULE);
  const verdict = await reviewer.ask(challenge, { schema: VERDICT, endProcesses: true });
  await git.reset(head, work.where);

  addFollowUps(
    work,
    [...text.matchAll(/^[\s>*_`-]*follow-?up[*_`]*:[*_`]*(.*)/gim)].map((match) => match[1]),
  );
  record("review", { round, verdict, text });
  Object.assign(work, { reviewer, verdict, review: text, reviewed: head, approved: verdict === "SHIP" });
  return verdict;
}

/** @param {Work} work */
async function writePatches({ round, base, head: to, reviewed: from, patches }) {
  const file = await git.diff({ from: base, to, file: `${patches}/round-${round}.patch` });
  const fix = from && { from, file: await git.diff({ from, to, file: `${patches}/round-${round}-fix.patch` }) };
  record("change", { round, from: base, to, file, fix });
  return `The whole change: ${file}${fix ? `\nThe fixes since the last review: ${fix.file}` : ""}`;
}

/**
 * Has a reviewer that said FIX brief the next implementer. It waits until there is one, so a last round pays for none.
 * @param {Work} work
 */
export async function handOff(work) {
  if (work.verdict !== "FIX") return;
  const rule = answerRule("the handoff", "what your challenge decided, with each finding that you cut and why");
  const answer = await work.reviewer.ask(brief(work, prompts.handoff(), rule), { schema: NOTED, endProcesses: true });
  work.handoff = remember(work, "reviewer", answer);
  record("review", { round: work.round, verdict: work.verdict, text: work.handoff });
  await git.reset(work.head, work.where);
  await refresh(work);
}
