/** @import { Judgement, Work } from "workflows:stages" */
/** @import * as Stages from "workflows:stages" */
import { JUDGEMENT } from "./answers.js";
import { describeChange } from "./change.js";
import { checkFresh, facts, passedCheck } from "./evidence.js";
import { isQuick } from "./plan.js";
import { howItFailed } from "./run-check.js";
import { listed, oneLine, outputEnded, paragraphs } from "./text.js";
import { refresh, sendBack } from "./work.js";

/** @type {typeof Stages.judge} */
export async function judge(work) {
  await refresh(work);
  if (isQuick(work) && !needsScore(work)) return {};
  phase("judge");
  const [judgement] = await Promise.all([askJudge(work), checkFresh(work, work.head)]);
  await git.reset(work.head, work.where);
  const { judgeError: error, ...scored } = judgement;
  record("judge", { round: work.round, ...scored, error });
  work.judgement = judgement;
  return judgement;
}

/** @param {Work} work */
function needsScore({ options, settings }) {
  return options.requireJudge || typeof settings.minScore === "number";
}

/**
 * @param {Work} work
 * @returns {Promise<Judgement>}
 */
async function askJudge(work) {
  const { item, base, head, steers, subject } = work;
  const steering =
    steers.length > 0 && `The user added this to the item while the work went on:\n\n${steers.join("\n\n")}`;
  // The check in the fresh checkout runs meanwhile, and the prompt must not depend on which of the two is faster.
  const known = { check: passedCheck(work), evidence: facts(work), steering: steering || undefined };
  const prompt = prompts.judge({ item, base, head, change: await describeChange(base, head), ...known });
  try {
    const { answers, ...given } = await agent(prompt, { as: "judge", schema: JUDGEMENT, endProcesses: true });
    const passed = answers.map((/** @type {string} */ answer) => answer === "PASS");
    const score = passed[0] && passed[1] ? passed.slice(2).filter(Boolean).length / 6 : 0;
    const findings = given.findings.map(oneLine).filter(Boolean);
    for (const finding of findings) log(`finding: ${finding}`);
    return { score, answers, findings };
  } catch (error) {
    if (needsScore(work)) throw error;
    log(`judge failed on ${subject}: ${error.message}`);
    return { judgeError: error.message };
  }
}

/** @type {typeof Stages.accept} */
export async function accept(work, { score, findings = [] }) {
  await refresh(work);
  const { minScore, hasSetup } = work.settings;
  // The user sets the limit by the scores that they see, which have two digits.
  const shown = score?.toFixed(2);
  const low = Number(shown) < minScore && `The judge scored the change ${shown}, and it needs ${minScore}.`;
  const unmet = low && paragraphs(low, findings.join("\n"));
  if (low) log(`sent back: ${low}`);
  if (!hasSetup || (await checkFresh(work, work.head)) || !work.check || !work.freshCheck) {
    return unmet ? sendBack(work, "judge", unmet) : true;
  }

  const failure = `The check passes in your worktree, but in a fresh checkout of the commit it ${howItFailed(work.freshCheck)}.`;
  log(`sent back: in a fresh checkout, the check ${howItFailed(work.freshCheck)}`);
  const ignored = await ignoredFiles();
  const cause = ignored && `Git ignores these files that were made here, so they do not ship: ${ignored}`;
  return sendBack(work, "fresh", paragraphs(failure, cause, outputEnded(work.freshCheck.stdout), unmet));
}

/** The ignored files that were made during the work. A folder that has many stands for them all. */
export async function ignoredFiles() {
  const groups = new Map();
  for (const path of await git.ignored()) {
    const top = path.replace(/(?<=\/).*/s, "");
    if (groups.has(top)) groups.get(top).push(path);
    else groups.set(top, [path]);
  }
  return listed([...groups].flatMap(([top, paths]) => (paths.length > 8 ? `${top} (${paths.length} files)` : paths)));
}
