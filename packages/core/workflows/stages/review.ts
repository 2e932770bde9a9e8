import {
  answerRule,
  EVIDENCE_RULE,
  FOLLOW_UP_RULE,
  NOTED,
  QUICK_REVIEW,
  QUICK_REVIEW_RULE,
  VERDICT,
  VERDICT_RULE,
} from "./answers.ts";
import { background, images } from "./background.ts";
import { describeChange, isOnlyListed, sourcesOf } from "./change.ts";
import { includeTheRest } from "./check.ts";
import { facts, passedCheck } from "./evidence.ts";
import { dropMutants } from "./mutants.ts";
import { listed, oneLine, paragraphs } from "./text.ts";
import { brief, caution, folder, refresh, remember, type Work } from "./work.ts";

const LISTED_COMMANDS = 10;

type Reviewer = NonNullable<Work["reviewer"]>;

interface Review {
  text: string;
  verdict: "SHIP" | "FIX";
  followUps?: string[];
  doubts?: string[];
}

/** A round that was sent back gets FIX without a review. */
export async function review(work: Work): Promise<"SHIP" | "FIX"> {
  if (work.sentBack || !(await includeTheRest(work))) return "FIX";
  const { item, remarks, round, head, reply, lastSentBack } = work;
  phase(`round ${round}: review`);
  await refresh(work);
  await writePatches(work);
  const whole = await describeChange(work.base, head);
  const prompt = prompts.review({
    ...{ item: paragraphs(item, remarks), background: background(work) },
    ...{ plan: work.handoff, change: await describeRound(work, whole), reply },
    ...{ check: passedCheck(work), evidence: facts(work), folder: folder() },
    "sent back":
      lastSentBack && work.approved ? `After the last review approved it:\n\n${lastSentBack.reason}` : undefined,
  });
  work.reviewer = { session: await session("reviewer"), told: 0 };
  const {
    text,
    verdict,
    followUps,
    doubts = [],
  } = await (work.settings.quick ? inOneTurn : challenged)(work, work.reviewer, prompt);
  await git.reset(head, work.where);
  work.review = remember(work, "reviewer", { text, notes: [], followUps });
  work.suspicions = [...new Set([...(work.suspicions ?? []), ...doubts.map(oneLine).filter(Boolean)])];
  record("review", { round, verdict, text });
  [work.verdict, work.reviewed, work.approved] = [verdict, head, verdict === "SHIP"];
  await noteWhatWasRead(work, verdict === "SHIP" && isOnlyListed(whole));
  if (verdict === "FIX" && work.reply !== undefined) await dropMutants(work);
  return verdict;
}

async function noteWhatWasRead(work: Work, hadToOpen: boolean): Promise<void> {
  const all = await toolCalls("reviewer");
  const commands = all.slice(work.reviewerCalls).flatMap(({ text, isCommand }) => (isCommand ? text : []));
  [work.reviewerCalls, work.reviewerRan] = [all.length, [...new Set(commands)].slice(-LISTED_COMMANDS)];
  // A patch that is not cut down to some paths has them all.
  const sawAll = all.some(({ text }) => /\bgit (diff|show)\b(?!.*( -- |--stat|--name))/.test(text));
  const files = hadToOpen && !sawAll ? await sourcesOf(work.base, work.head) : [];
  const names = (path: string): string[] => [
    path.replace(/.*\//, ""),
    path.replace(/[^/]*$/, "'"),
    path.replace(/\/[^/]*$/, "'"),
  ];
  const unread = files.filter(
    (path) => !all.some(({ text }) => names(path).some((name) => name.length > 1 && text.includes(name))),
  );
  const warning = `the patch was too long for the prompt, and the reviewer approved it without opening ${listed(unread)}`;
  caution(work, "unread", unread.length > 0 && warning);
}

async function challenged(work: Work, reviewer: Reviewer, prompt: string): Promise<Review> {
  const text = await reviewer.session.ask(
    tell(work, reviewer, prompt, FOLLOW_UP_RULE),
    work.about.attachments && images(work),
  );
  const challenge = tell(work, reviewer, prompts.challenge(), EVIDENCE_RULE, VERDICT_RULE);
  const verdict = await reviewer.session.ask(challenge, { schema: VERDICT, endProcesses: true });
  const after = (start: string): string[] =>
    [...text.matchAll(new RegExp(`^[\\s>*_\`-]*${start}[*_\`]*:[*_\`]*(.*)`, "gim"))].map(([, line = ""]) => line);
  return { text, verdict, followUps: after("follow-?up"), doubts: after("doubt") };
}

function inOneTurn(work: Work, reviewer: Reviewer, prompt: string): Promise<Review> {
  const task = tell(work, reviewer, prompt, EVIDENCE_RULE, QUICK_REVIEW_RULE);
  return reviewer.session.ask(task, { schema: QUICK_REVIEW, endProcesses: true, ...images(work) });
}

/** A prompt for the reviewer, below the notes that its conversation does not have yet. */
function tell({ memory }: Work, reviewer: Reviewer, ...parts: string[]): string {
  const notes = memory.slice(reviewer.told);
  reviewer.told = memory.length;
  return brief(notes, ...parts);
}

async function describeRound({ head, reviewed }: Work, whole: string): Promise<string> {
  return paragraphs(
    `The whole change:\n\n${whole}`,
    reviewed && `The fixes since the last review:\n\n${await describeChange(reviewed, head)}`,
  );
}

/** For the user and the report. */
async function writePatches({ round, base, head: to, reviewed: from, patches }: Work): Promise<void> {
  const file = await git.diff({ from: base, to, file: `${patches}/round-${round}.patch` });
  const fix = from && { from, file: await git.diff({ from, to, file: `${patches}/round-${round}-fix.patch` }) };
  record("change", { round, from: base, to, file, fix });
}

/** Has a reviewer that said FIX brief the next implementer. It waits until there is one, so a last round pays for none. */
export async function handOff(work: Work): Promise<void> {
  const { verdict, reviewer } = work;
  if (verdict !== "FIX" || !reviewer) return;
  work.handoff = work.review;
  // The reviewer's turn ends with a reset, which would drop files that the gate has not let in.
  if (work.settings.quick || !(await includeTheRest(work))) return;
  const rule = answerRule("the handoff", "what your challenge decided, with each finding that you cut and why");
  const task = tell(work, reviewer, prompts.handoff(), rule);
  const answer = await reviewer.session.ask(task, { schema: NOTED, endProcesses: true });
  work.handoff = remember(work, "reviewer", answer);
  record("review", { round: work.round, verdict: work.verdict, text: work.handoff });
  await git.reset(work.head, work.where);
  await refresh(work);
}
