/** @import * as Stages from "workflows:stages" */
import { check } from "./check.js";
import { commit } from "./commit.js";
import { blocked, stopped } from "./endings.js";
import { findingLine, judgeFindings, placed } from "./findings.js";
import { implement } from "./implement.js";
import { accept, judge } from "./judge.js";
import { review } from "./review.js";
import { outputEnded, paragraphs } from "./text.js";
import { adopt, sendBack } from "./work.js";

/** @type {typeof Stages.mend} */
export async function mend(work, found, rounds = args.rounds) {
  const fixed = found.findings.filter(({ blocking }) => blocking);
  const list = fixed.map(findingLine).join("\n");
  const handoff = paragraphs(
    "The item is implemented and committed here. Mend what its review found:",
    list,
    work.verdict === "FIX" && work.review,
  );
  // The review that found them was round 1.
  Object.assign(work, { handoff, verdict: undefined, rounds: rounds + 1 });
  if (found.checked === false)
    sendBack(work, "check", `It fails on the work so far. ${outputEnded(work.freshCheck.stdout)}`);
  await adopt(work, { settled: true });

  for (let round = 2; round <= rounds + 1; round++) {
    if (!(await implement(work, round)))
      return { ...found, reason: `${found.reason}; ${(await blocked(work)).reason}` };
    if (!(await check(work)) || (await review(work)) !== "SHIP") continue;
    const judgement = await judge(work);
    if (judgement.score === 0)
      sendBack(work, "judge", paragraphs("The judge scored the change 0.", judgement.findings.join("\n")));
    if (work.sentBack || !(await accept(work, judgement))) continue;

    // The reviews saw the whole change, and the commit has the fixes alone.
    const whole = { base: work.base, item: work.item, subject: work.subject };
    Object.assign(work, { base: found.head, item: list, subject: "Fix what the review found" });
    const shipped = await commit(work, judgement);
    Object.assign(work, whole);
    if (!shipped) continue;
    const { score, answers, checked, evidence, warnings, followUps, reason } = shipped;
    const rest = { score, answers, checked, evidence, warnings, followUps, reason };
    const findings = await placed({ base: found.base, head: work.head }, judgeFindings(judgement, false));
    record("findings", { findings });
    return { ...found, ...rest, status: "approved", head: work.head, branch: worktree.branch, findings, fixed };
  }
  const { reason } = await stopped(work);
  return {
    ...found,
    rounds,
    attempt: worktree.branch,
    reason: `${found.reason}; the fixes were not approved, as ${reason}`,
  };
}
