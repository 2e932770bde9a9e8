import { checkTests } from "./evidence.ts";
import { commitRound } from "./gate.ts";
import { howItFailed, reportCheck, runCheck } from "./run-check.ts";
import { listed, outputEnded } from "./text.ts";
import { caution, isLanding, refresh, sendBack, type Work } from "./work.ts";

/** Runs the check, if there is one, and measures the tests. False when the round is sent back. */
export async function check(work: Work): Promise<boolean> {
  if (work.sentBack || !(await takeFiles(work))) return false;
  await refresh(work);
  if (!work.check) return true;
  phase(`round ${work.round}: check`);
  const fresh = work.needsSetUp || isLanding(work);
  const result = await runCheck(work, { commit: work.head, ...(fresh && { fresh }) });
  reportCheck(result, work.round);
  work.checks.round = result;
  const { base, flaky } = work.evidence;
  work.evidence = { base, flaky };
  if (result.code === 0) await checkTests(work);
  const failure = `It ${howItFailed(result)} on the work that is committed so far. ${outputEnded(result.stdout)}`;
  return result.code === 0 || sendBack(work, "check", failure);
}

/** Makes what your own code has written or committed a part of the change, if it passes the gate and the check. */
export function include(work: Work): Promise<boolean> {
  return check(work);
}

/** For a stage that is about to put the files back to `head`, and so would drop what a script has not included. */
export async function includeTheRest(work: Work): Promise<boolean> {
  const { gated: from, approved, checks } = work;
  if (!(await takeFiles(work))) return false;
  if (work.head === from) return true;
  const files = listed((await git.changes({ from, to: work.head })).map(({ path }) => path));
  const remedy = "if it means to, have it call include(work)";
  caution(
    work,
    "own files",
    approved && files && `the workflow changed these files after the review: ${files}; ${remedy}`,
  );
  return checks.round?.commit !== from || work.sentBack !== undefined || check(work);
}

/** False if the gate or the hook refuses them. */
async function takeFiles(work: Work): Promise<boolean> {
  // These files are an agent's, and wait for the next one. Without a worktree, any others may be the user's.
  const areWaiting = work.conflict || ["gate", "hook"].includes(work.sentBack?.by ?? "");
  if (areWaiting || (!worktree && work.reply === undefined)) return true;
  const { gated, head: given, base } = work;
  const { head, files } = await git.status(work.where);
  if (head === gated && given === gated && files.length === 0) return true;
  if (given !== gated && head === gated && files.length === 0) await git.reset(given, work.where);
  work.head = gated;
  if ((await commitRound(work, "files of the workflow")) !== "committed") return false;
  const [earlier, added] = [
    await git.changes({ from: base, to: gated }),
    await git.changes({ from: gated, to: work.head }),
  ];
  work.ownFiles.push(...added.map(({ path }) => path).filter((file) => !earlier.some(({ path }) => path === file)));
  return true;
}
