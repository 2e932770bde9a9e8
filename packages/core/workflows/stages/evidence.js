// What we measure ourselves, each time in a fresh checkout.
/** @import { Work } from "workflows:stages" */
import { howItFailed, runCheck } from "./run-check.js";
import { changedTests } from "./test-files.js";
import { listed, paragraphs, tail } from "./text.js";
import { caution } from "./work.js";

const NOT_FOUND = 127;

const MEANINGS = {
  base: { passed: "The check passed before the change.", failed: "The check failed before the change." },
  oldTests: {
    unchanged: "No test that existed was changed or deleted.",
    passed: "Tests were changed or deleted, and the check also passes with their old versions.",
    failed:
      "The check fails with the old versions of the changed tests. Make sure that the item calls for those changes.",
    unknown:
      "Tests were changed or deleted, but the check fails in a fresh checkout with their new versions too, so read how they changed.",
  },
  newTests: {
    none: "No test was added or changed.",
    "fail-on-base": "The new tests fail on the old code, so they test the change.",
    "pass-on-base": "The new tests pass on the old code too, so they do not show that the change works.",
    unknown: "The old code fails the check anyway, so nothing is known of the new tests.",
  },
};

/** @param {Work} work */
export function measures({ check, options }) {
  return Boolean(check) && options.fresh !== false;
}

/**
 * Runs the check on the base, unless that is done.
 * @param {Work} work
 */
export async function checkBase(work) {
  const { base, baseCheck } = work;
  if (!measures(work) || (baseCheck?.commit === base && baseCheck.command === work.check)) return;
  const result = await git.check(work.check, {
    commit: base,
    fresh: true,
    retries: work.settings.checkRetries,
    ...work.where,
  });
  work.check = result.command;
  work.baseCheck = { ...result, commit: base };
  work.evidence.base = result.code === 0 ? "passed" : "failed";
  if (result.code !== 0) log(`on the start commit, the check ${howItFailed(result)}\n${tail(result.stdout)}`.trim());
  const advice = `the check does not find a program on the start commit; if the project installs it, give that command as --setup`;
  caution(work, "not found", result.code === NOT_FOUND && !result.setUpFailed && advice);
}

/**
 * For the agents.
 * @param {Work} work
 */
export function baseFailure({ baseCheck, check }) {
  if (!baseCheck?.code || baseCheck.command !== check) return undefined;
  return `Before any change, in a fresh checkout, it ${howItFailed(baseCheck)}:\n\n${baseCheck.stdout.slice(-2000).trim()}`;
}

/**
 * Measures what the change did to the tests.
 * @param {Work} work
 */
export async function checkTests(work) {
  await checkBase(work);
  if (!measures(work) || work.settings.evidence === false) return;
  const { base, head, evidence } = work;
  const { edited, written } = await changedTests(work);
  const passes = async (/** @type {string} */ commit, /** @type {number} */ retries = undefined) =>
    (await runCheck(work, { commit, fresh: true, retries })).code === 0;

  if (edited.paths.length === 0) evidence.oldTests = "unchanged";
  else if (await passes(await git.overlay({ onto: head, from: base, ...edited }))) evidence.oldTests = "passed";
  // A checkout that lacks its dependencies fails with any tests. The commit needs this result anyway, and reuses it.
  else evidence.oldTests = (await passes(head)) ? "failed" : "unknown";
  work.editedTests = edited.paths;
  const warning = `the check fails with the old versions of these tests, so read how they changed: ${listed(edited.paths)}`;
  caution(work, "old tests", evidence.oldTests === "failed" && warning);

  if (written.paths.length === 0) evidence.newTests = "none";
  else if (evidence.base === "failed") evidence.newTests = "unknown";
  else if (await passes(await git.overlay({ onto: base, from: head, ...written }), 0))
    evidence.newTests = "pass-on-base";
  else evidence.newTests = "fail-on-base";
}

/**
 * Whether the check passes on a commit in a checkout that no agent has touched.
 * @param {Work} work
 * @param {string} commit
 */
export async function checkFresh(work, commit) {
  if (!measures(work)) return false;
  const known = work.freshCheck?.commit === commit && work.freshCheck.command === work.check;
  if (!known) work.freshCheck = { ...(await runCheck(work, { commit, fresh: true })), commit };
  work.evidence.fresh = work.freshCheck.code === 0 ? "passed" : "failed";
  return measures(work) && work.freshCheck.code === 0;
}

/**
 * Spares the reviewer and the judge a run of the check, if we have seen it pass on the commit that they get.
 * @param {Work} work
 */
export function passedCheck({ check, head, passed, freshCheck }) {
  const seen = [passed, freshCheck].some((run) => run?.code === 0 && run.commit === head && run.command === check);
  if (!seen) return undefined;
  return `This command passed on this exact tree. Do not repeat it, and run only what tests a doubt of your own:\n\n${check}`;
}

/**
 * For the reviewer and the judge.
 * @param {Work} work
 */
export function facts(work) {
  const { evidence, editedTests } = work;
  if (!measures(work) || !evidence.base) return undefined;
  const lines = Object.entries(MEANINGS)
    .filter(([fact]) => evidence[fact])
    .map(([fact, meanings]) => `- ${fact}: ${evidence[fact]}. ${meanings[evidence[fact]]}`);
  return paragraphs(
    `These facts were measured with the check, \`${work.check}\`. None of them blocks by itself.`,
    lines.join("\n"),
    evidence.oldTests && editedTests.length > 0 && `The changed or deleted tests: ${listed(editedTests)}`,
    evidence.flaky && "The check failed once and then passed on the same files.",
    baseFailure(work),
  );
}
