import type { CheckResult } from "./api.ts";
import { checkBase, checkFresh, checkTests, ignoredFiles } from "./evidence.ts";
import { commitRound } from "./gate.ts";
import { dropMutants } from "./mutants.ts";
import { failingTests, knownFailures } from "./named-tests.ts";
import { howItFailed, reportCheck, runCheck } from "./run-check.ts";
import { listed, outputEnded, paragraphs } from "./text.ts";
import { caution, isLanding, refresh, sendBack, type Work } from "./work.ts";

/** Runs the check, if there is one, and measures the tests. False when the round is sent back. */
export async function check(work: Work): Promise<boolean> {
  if (work.sentBack || !(await takeFiles(work))) return false;
  await refresh(work);
  if (!work.check) return true;
  phase(`round ${work.round}: check`);
  await dropMutants(work);
  await checkBase(work);
  const { base, flaky } = work.evidence;
  work.evidence = { base, flaky };
  const { result, ignored } = await checkRound(work);
  reportCheck(result, work.round);
  work.checks.round = result;
  work.knownFailures = await excused(work, result);
  if (result.code === 0 || work.knownFailures) {
    await checkTests(work);
    return true;
  }
  const [failing, ended] = [failingTests(result, work.checks.base), outputEnded(result.stdout)];
  const how = `It ${howItFailed(result)} on the work that is committed so far.`;
  const cause = ignored && `It ran in a fresh checkout, which lacks these files that Git ignores here: ${ignored}`;
  return sendBack(work, "check", paragraphs(failing ? paragraphs(how, failing, ended) : `${how} ${ended}`, cause));
}

async function excused(work: Work, result: CheckResult): Promise<string[] | undefined> {
  if (!work.settings.knownFailures || result.code === 0) return undefined;
  if (!result.tests) log("--known-failures needs the tests by name; give the check's report as --test-report");
  return (
    result.tests &&
    knownFailures(result, work.checks.base ?? (await runCheck(work, { commit: work.base, fresh: true })))
  );
}

/** A pass in a fresh checkout is also the proof for the commit. */
async function checkRound(work: Work): Promise<{ result: CheckResult & { commit: string }; ignored?: string }> {
  const { head: commit, needsSetUp, settings, evidence } = work;
  const fresh = await checkFresh(work, commit);
  if (!fresh)
    return { result: await runCheck(work, { commit, ...((needsSetUp || isLanding(work)) && { fresh: true }) }) };
  if (fresh.code === 0) return { result: fresh };
  const ignored = await ignoredFiles();
  // Without a set-up, a fresh checkout may only lack its dependencies.
  const mayLack = !settings.hasSetup && !fresh.timedOutAfterMs && (ignored || evidence.base === "failed");
  const hasRun = fresh.tests && !fresh.doesNotBuild;
  const own = mayLack && !(hasRun && settings.knownFailures) && (await runCheck(work, { commit }));
  return own && !(own.code !== 0 && hasRun) ? { result: own } : { result: fresh, ignored };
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
