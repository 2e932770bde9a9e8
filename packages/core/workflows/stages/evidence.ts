// What we measure ourselves, each time in a fresh checkout.

import type { CheckResult } from "./api.ts";
import { startMutants } from "./mutants.ts";
import { compareTests, onOldCode } from "./named-tests.ts";
import { howItFailed, runCheck } from "./run-check.ts";
import { someTests } from "./some-tests.ts";
import { changedTests } from "./test-files.ts";
import { listed, paragraphs, tail } from "./text.ts";
import { caution, isLanding, type Work } from "./work.ts";

const NOT_FOUND = 127;
const MOST_LINES = 30;

const MEANINGS: Record<"base" | "oldTests" | "newTests", Record<string, string>> = {
  base: { passed: "The check passed before the change.", failed: "The check failed before the change." },
  oldTests: {
    unchanged: "No test that existed was changed or deleted.",
    passed: "Tests were changed or deleted, and the check also passes with their old versions.",
    failed:
      "The check fails with the old versions of the changed tests. Make sure that the item calls for those changes.",
    weakened:
      "A test that existed is skipped or gone, or asserts something else. Make sure that the item calls for that.",
    unknown:
      "Tests were changed or deleted, but the check fails in a fresh checkout with their new versions too, so read how they changed.",
  },
  newTests: {
    none: "No test was added or changed.",
    "fail-on-base":
      "The check fails on the old code with the new tests. Only the names below, if any, show which assertion fails.",
    "do-not-build": "The new tests do not build or load on the old code, so none of their assertions was tried there.",
    "pass-on-base": "The new tests pass on the old code too, so they do not show that the change works.",
    unknown: "The old code fails the check anyway, so nothing is known of the new tests.",
  },
};

/** A landing runs each round's check in a fresh checkout, and measures nothing else. */
export function measures(work: Work): boolean {
  return Boolean(work.check) && work.options.fresh !== false && !isLanding(work);
}

/** Runs the check on the base, unless that is done. */
export function checkBase(work: Work): Promise<void> {
  work.checkingBase = (work.checkingBase ?? Promise.resolve()).then(() => runOnBase(work));
  // Whoever needs the result meets the error.
  work.checkingBase.catch(() => undefined);
  return work.checkingBase;
}

async function runOnBase(work: Work): Promise<void> {
  const { base, checks } = work;
  if (!measures(work) || (checks.base?.commit === base && checks.base.command === work.check)) return;
  const result = await runCheck(work, { commit: base, fresh: true });
  checks.base = result;
  work.evidence.base = result.code === 0 ? "passed" : "failed";
  if (result.code !== 0) log(`on the start commit, the check ${howItFailed(result)}\n${tail(result.stdout)}`.trim());
  const advice = `the check does not find a program on the start commit; if the project installs it, give that command as --install`;
  caution(work, "not found", result.code === NOT_FOUND && !result.setUpFailed && advice);
}

/** For the agents. */
export function baseFailure({ checks: { base }, check }: Work): string | undefined {
  if (!base?.code || base.command !== check) return undefined;
  return `Before any change, in a fresh checkout, it ${howItFailed(base)}:\n\n${base.stdout.slice(-2000).trim()}`;
}
/** Measures what the change did to the tests. */
export async function checkTests(work: Work): Promise<void> {
  await checkBase(work);
  if (!measures(work)) return;
  const { base, head, evidence } = work;
  const newNames = compareTests(work);
  if (work.settings.evidence === false) return;
  const { edited, written, files, all } = await changedTests(work);
  const found = await git.weakenings({ from: base, to: head, paths: all, ...work.where });
  const serious = found.filter(({ isMild }) => !isMild).map(({ what, path, line }) => `${what} at ${path}:${line}`);
  evidence.weakenings = found.length > 0 ? found.slice(0, MOST_LINES) : undefined;
  caution(work, "weakened", serious.length > 0 && `the change checks less, as it ${listed(serious)}`);

  // The same dependencies have served the base or the change.
  const run = (commit: string, command?: string, retries?: number): Promise<CheckResult> =>
    runCheck(work, { commit, fresh: true, trustsInstall: true, retries }, command);
  /** A failure of only some tests counts if the same command passes on the commit that they are from. */
  async function runOn(
    overlay: string,
    source: string,
    paths: string[],
    { retries, areAll = true }: { retries?: number; areAll?: boolean } = {},
  ): Promise<CheckResult> {
    const some = commandFor(work, paths);
    const result = some && (await run(overlay, some, retries));
    // The other files may be cases that an old test reads.
    if (result && result.code === 0 && (result.ranNoTest || !areAll)) return run(overlay, undefined, retries);
    if (result && (result.code === 0 || (await run(source, some)).code === 0)) return result;
    const problem = `the command of --test-files fails on tests that the check passes, so the whole check ran: ${some}`;
    if (some && (source === head ? work.checks.fresh : work.checks.base)?.code === 0)
      caution(work, "some tests", problem);
    return run(overlay, undefined, retries);
  }

  const old = edited.paths.every((path) => files.includes(path)) ? edited.paths : [];
  if (edited.paths.length === 0) evidence.oldTests = "unchanged";
  else if ((await runOn(await git.overlay({ onto: head, from: base, ...edited }), base, old)).code === 0)
    evidence.oldTests = "passed";
  // A checkout that lacks its dependencies fails with any tests.
  else evidence.oldTests = (await checkFresh(work, head))?.code === 0 ? "failed" : "unknown";
  const { gone, skipped } = evidence.tests ?? {};
  if (
    evidence.oldTests === "unchanged" &&
    (gone || skipped || found.some(({ ofTests, path }) => ofTests && !all.includes(path)))
  )
    evidence.oldTests = "weakened";
  work.editedTests = edited.paths;
  const warning = `the check fails with the old versions of these tests, so read how they changed: ${listed(edited.paths)}`;
  caution(work, "old tests", evidence.oldTests === "failed" && warning);

  const added = written.paths.filter((path) => files.includes(path));
  const isKnown = evidence.base === "passed" || (evidence.tests && newNames.length > 0);
  if (written.paths.length === 0) evidence.newTests = newNames.length > 0 ? undefined : "none";
  else if (!isKnown) evidence.newTests = "unknown";
  else {
    const how = { retries: 0, areAll: added.length === written.paths.length };
    const result = await runOn(await git.overlay({ onto: base, from: head, ...written }), head, added, how);
    const named = onOldCode(newNames, result);
    if (evidence.tests) Object.assign(evidence.tests, named);
    if (result.code === 0) evidence.newTests = "pass-on-base";
    else if (named.failOnBase) evidence.newTests = "fail-on-base";
    else if (evidence.base === "failed") evidence.newTests = "unknown";
    else evidence.newTests = result.doesNotBuild ? "do-not-build" : "fail-on-base";
  }
  await startMutants(work, all, commandFor(work, added));
}

/** The command that runs only these tests, if the project has one. It starts in the working folder. */
function commandFor({ settings }: Work, paths: string[]): string | undefined {
  const dir = worktree?.dir ? `${worktree.dir}/` : "";
  if (!paths.every((path) => path.startsWith(dir))) return undefined;
  return someTests(
    settings.testFiles,
    paths.map((path) => path.slice(dir.length)),
  );
}

/** Runs the check on a commit in a checkout that no agent has touched, unless the work measures nothing. */
export async function checkFresh(work: Work, commit: string): Promise<Work["checks"]["fresh"]> {
  if (!measures(work)) return undefined;
  const { checks } = work;
  if (checks.fresh?.commit !== commit || checks.fresh.command !== work.check)
    checks.fresh = await runCheck(work, { commit, fresh: true });
  work.evidence.fresh = checks.fresh.code === 0 ? "passed" : "failed";
  return checks.fresh;
}

/** Whether a fresh check has earned the trailer `Checked`. */
export function vouches(fresh: CheckResult | undefined): boolean {
  return fresh?.code === 0 && !fresh.otherCopy && !fresh.ranNoTest;
}

/** Spares the reviewer and the judge a run of the check, if we have seen it pass on the commit that they get. */
export function passedCheck({ check, head, checks }: Work): string | undefined {
  const seen = [checks.round, checks.fresh].some(
    (run) => run?.code === 0 && run.commit === head && run.command === check,
  );
  if (!seen) return undefined;
  return `This command passed on this exact tree. Do not repeat it, and run only what tests a doubt of your own:\n\n${check}`;
}

/** For the reviewer and the judge. */
export function facts(work: Work): string | undefined {
  const { evidence, editedTests = [] } = work;
  if (!measures(work) || !evidence.base) return undefined;
  const lines = (["base", "oldTests", "newTests"] as const).flatMap((fact) =>
    evidence[fact] ? `- ${fact}: ${evidence[fact]}. ${MEANINGS[fact][evidence[fact]]}` : [],
  );
  return paragraphs(
    `These facts were measured with the check, \`${work.check}\`. None of them blocks by itself.`,
    lines.join("\n"),
    evidence.oldTests && editedTests.length > 0 && `The changed or deleted tests: ${listed(editedTests)}`,
    work.checks.fresh?.ranNoTest && "The check ran no test.",
    work.knownFailures && `These tests fail, as they did before the change: ${listed(work.knownFailures)}`,
    evidence.tests && `The tests by name: ${JSON.stringify(evidence.tests)}`,
    ...marked(
      "Make sure that the item calls for each of these:",
      evidence.weakenings,
      (one) => `${one.what}: ${one.text}`,
    ),
    ...marked(
      "No test fails with these faults, so read their lines:",
      evidence.mutants?.survivors,
      (one) => one.change,
    ),
    evidence.flaky && "The check failed once and then passed on the same files.",
    baseFailure(work),
  );
}

function marked<T extends { path: string; line: number }>(
  title: string,
  all: T[] = [],
  say: (one: T) => string,
): string[] {
  return all.length > 0 ? [title, all.map((one) => `- ${one.path}:${one.line}: ${say(one)}`).join("\n")] : [];
}

/** The ignored files that were made during the work. A folder that has many stands for them all. */
export async function ignoredFiles(): Promise<string> {
  const groups = Map.groupBy(await git.ignored(), (path) => path.replace(/(?<=\/).*/s, ""));
  return listed([...groups].flatMap(([top, paths]) => (paths.length > 8 ? `${top} (${paths.length} files)` : paths)));
}
