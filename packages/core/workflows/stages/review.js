/** @import { Work } from "workflows:stages" */
/** @import * as Stages from "workflows:stages" */
import {
  answerRule,
  EVIDENCE_RULE,
  FOLLOW_UP_RULE,
  NOTED,
  QUICK_REVIEW,
  QUICK_REVIEW_RULE,
  VERDICT,
  VERDICT_RULE,
} from "./answers.js";
import { describeChange } from "./change.js";
import { facts, passedCheck } from "./evidence.js";
import { isQuick } from "./plan.js";
import { paragraphs } from "./text.js";
import { addFollowUps, brief, folder, refresh, remember } from "./work.js";

/** @type {typeof Stages.review} */
export async function review(work) {
  if (work.sentBack) return "FIX";
  const { item, round, head, reply, lastSentBack } = work;
  phase(`round ${round}: review`);
  await refresh(work);
  await writePatches(work);
  const change = await describeRound(work);
  const known = { check: passedCheck(work), evidence: facts(work), folder: folder() };
  const inputs = { item, plan: work.handoff, change, reply, ...known };
  if (lastSentBack && work.approved)
    inputs["sent back"] = `After the last review approved it:\n\n${lastSentBack.reason}`;

  Object.assign(work, { reviewer: await session("reviewer"), notesTold: 0 });
  const {
    text,
    verdict,
    followUps = [],
  } = await (isQuick(work) ? inOneTurn : challenged)(work, prompts.review(inputs));
  await git.reset(head, work.where);

  addFollowUps(work, followUps);
  record("review", { round, verdict, text });
  Object.assign(work, { verdict, review: text, reviewed: head, approved: verdict === "SHIP" });
  return verdict;
}

/**
 * @param {Work} work
 * @param {string} prompt
 */
async function challenged(work, prompt) {
  const text = await work.reviewer.ask(tell(work, prompt, FOLLOW_UP_RULE));
  const challenge = tell(work, prompts.challenge(), EVIDENCE_RULE, VERDICT_RULE);
  const verdict = await work.reviewer.ask(challenge, { schema: VERDICT, endProcesses: true });
  const followUps = [...text.matchAll(/^[\s>*_`-]*follow-?up[*_`]*:[*_`]*(.*)/gim)].map((match) => match[1]);
  return { text, verdict, followUps };
}

/**
 * @param {Work} work
 * @param {string} prompt
 */
function inOneTurn(work, prompt) {
  const task = tell(work, prompt, EVIDENCE_RULE, QUICK_REVIEW_RULE);
  return work.reviewer.ask(task, { schema: QUICK_REVIEW, endProcesses: true });
}

/**
 * A prompt for the reviewer, below the notes that its conversation does not have yet.
 * @param {Work} work
 * @param {string[]} parts
 */
function tell(work, ...parts) {
  const memory = work.memory.slice(work.notesTold);
  work.notesTold = work.memory.length;
  return brief({ ...work, memory }, ...parts);
}

/** @param {Work} work */
async function describeRound({ base, head, reviewed }) {
  return paragraphs(
    `The whole change:\n\n${await describeChange(base, head)}`,
    reviewed && `The fixes since the last review:\n\n${await describeChange(reviewed, head)}`,
  );
}

/**
 * For the user and the report.
 * @param {Work} work
 */
async function writePatches({ round, base, head: to, reviewed: from, patches }) {
  const file = await git.diff({ from: base, to, file: `${patches}/round-${round}.patch` });
  const fix = from && { from, file: await git.diff({ from, to, file: `${patches}/round-${round}-fix.patch` }) };
  record("change", { round, from: base, to, file, fix });
}

/**
 * Has a reviewer that said FIX brief the next implementer. It waits until there is one, so a last round pays for none.
 * @param {Work} work
 */
export async function handOff(work) {
  if (work.verdict !== "FIX") return;
  if (isQuick(work)) {
    work.handoff = work.review;
    return;
  }
  const rule = answerRule("the handoff", "what your challenge decided, with each finding that you cut and why");
  const answer = await work.reviewer.ask(tell(work, prompts.handoff(), rule), { schema: NOTED, endProcesses: true });
  work.handoff = remember(work, "reviewer", answer);
  record("review", { round: work.round, verdict: work.verdict, text: work.handoff });
  await git.reset(work.head, work.where);
  await refresh(work);
}
