import { JUDGEMENT } from "./answers.ts";
import { background, images } from "./background.ts";
import { describeChange } from "./change.ts";
import { includeTheRest } from "./check.ts";
import { checkFresh, facts, ignoredFiles, passedCheck } from "./evidence.ts";
import { awaitMutants } from "./mutants.ts";
import { howItFailed } from "./run-check.ts";
import { oneLine, outputEnded, paragraphs } from "./text.ts";
import { isLanding, type Judgement, refresh, sendBack, type Work } from "./work.ts";

/** The questions on the rules, the tests and the edges. */
const MENDABLE = [2, 5, 6];

/** Scores the change, and meanwhile runs the check in a fresh checkout unless that is done. Quick work that needs no score gets `{}`. */
export async function judge(work: Work): Promise<Judgement> {
  await refresh(work);
  if ((work.settings.quick && !needsScore(work)) || !(await includeTheRest(work))) return {};
  phase("judge");
  await awaitMutants(work);
  const [judgement] = await Promise.all([askJudge(work), checkFresh(work, work.head)]);
  await git.reset(work.head, work.where);
  const { judgeError: error, ...scored } = judgement;
  record("judge", { round: work.round, ...scored, error });
  work.judgement = judgement;
  return judgement;
}

function needsScore({ options, settings }: Work): boolean {
  return options.requireJudge || typeof settings.minScore === "number";
}

async function askJudge(work: Work): Promise<Judgement> {
  const { base, head, steers, subject } = work;
  const item = paragraphs(work.item, work.remarks);
  const steering =
    steers.length > 0 && `The user added this to the item while the work went on:\n\n${steers.join("\n\n")}`;
  // The check in the fresh checkout runs meanwhile, and the prompt must not depend on which of the two is faster.
  const known = { check: passedCheck(work), evidence: facts(work), steering: steering || undefined };
  const prompt = prompts.judge({
    item,
    background: background(work, false),
    base,
    head,
    change: await describeChange(base, head),
    ...known,
  });
  try {
    const options = { as: "judge", schema: JUDGEMENT, endProcesses: true, ...images(work) };
    const { answers, ...given }: Required<Judgement> = await agent(prompt, options);
    const passed = answers.map((answer) => answer === "PASS");
    const score = passed[0] && passed[1] ? passed.slice(2).filter(Boolean).length / 6 : 0;
    const findings = given.findings.map(oneLine).filter(Boolean);
    for (const finding of findings) log(`finding: ${finding}`);
    return { score, answers, findings };
  } catch (error) {
    if (needsScore(work)) throw error;
    const { message } = error as Error;
    log(`judge failed on ${subject}: ${message}`);
    return { judgeError: message };
  }
}

/** False when the round has been sent back, or a low score or the fresh checkout does that now. */
export async function accept(work: Work, { score, answers = [], findings = [] }: Judgement): Promise<boolean> {
  await refresh(work);
  if (work.sentBack) return false;
  const { minScore = 0, hasSetup } = work.settings;
  // The user sets the limit by the scores that they see, which have two digits.
  const shown = score?.toFixed(2);
  const needed = Math.max(minScore, work.reopened?.refusesZero ? 0.01 : 0);
  const low = Number(shown) < needed && `The judge scored the change ${shown}, and it needs ${minScore || "more"}.`;
  const mayPolish = minScore > 0 && !work.wasPolished && !isLanding(work);
  const polishes =
    mayPolish && work.round < (work.options.rounds ?? 0) && MENDABLE.some((at) => answers[at] === "FAIL");
  const why = low || (polishes && "The judge found faults in the rules, the tests or the edges.");
  const unmet = why && paragraphs(why, findings.join("\n"));
  if (why) log(`sent back: ${why}`);
  work.wasPolished ||= polishes;
  const fresh = hasSetup && !work.knownFailures ? await checkFresh(work, work.head) : undefined;
  if (!fresh?.code) return unmet ? sendBack(work, "judge", unmet) : true;

  const failure = `The check passes in your worktree, but in a fresh checkout of the commit it ${howItFailed(fresh)}.`;
  log(`sent back: in a fresh checkout, the check ${howItFailed(fresh)}`);
  const ignored = await ignoredFiles();
  const cause = ignored && `Git ignores these files that were made here, so they do not ship: ${ignored}`;
  return sendBack(work, "fresh", paragraphs(failure, cause, outputEnded(fresh.stdout), unmet));
}
