// What the reports of two checks say about the tests, by name.
import type { CheckResult, TestFacts, Tests } from "./api.ts";
import { listed, paragraphs } from "./text.ts";
import { caution, type Work } from "./work.ts";

const MOST_NAMES = 20;
const some = <T>(all: T[]): T[] | undefined => (all.length > 0 ? all.slice(0, MOST_NAMES) : undefined);
const ranIn = ({ passed, failed }: Tests): string[] => [...passed, ...failed.map(({ name }) => name)];

/** A name counts as often as it is there. */
function without(names: string[], others: string[], key = (name: string): string => name): string[] {
  const left = new Map<string, number>();
  for (const name of others.map(key)) left.set(name, (left.get(name) ?? 0) + 1);
  return names.filter((name) => (left.set(key(name), (left.get(key(name)) ?? 0) - 1).get(key(name)) as number) < 0);
}

/** Counts the tests, and warns of those that no longer run. Gives the new ones. */
export function compareTests(work: Work): string[] {
  const { checks, settings, evidence } = work;
  const [before, after] = [checks.base?.tests, checks.fresh?.tests];
  const isSilent = settings.testReport && !after && checks.fresh?.code === 0;
  const silent = `the check wrote no report at ${settings.testReport}`;
  caution(work, "report", isSilent && before && `${silent}, although it did before the change`);
  if (isSilent && !before) log(`${silent}, so the tests are not known by name`);
  const [was, is] = [before ? ranIn(before) : [], after ? ranIn(after) : []];
  // A file that did not load before has a report's place of a test.
  const lost = after && before ? without(before.passed, is) : [];
  const added = before ? without(is, was) : [];
  const skipped = without(lost, without(lost, after?.skipped ?? []));
  // One that has moved to another file or group has kept its last name.
  const gone = without(without(lost, skipped), added, (name) => name.split(/ > |::/).at(-1) as string);
  // Node's runner counts a file that exits before its first test as one test that passes.
  if (work.checks.fresh && gone.length > 0 && is.every((name) => /^\S+\.[cm]?[jt]s$/.test(name)))
    work.checks.fresh.ranNoTest = true;
  caution(work, "gone", gone.length > 0 && `these tests ran before the change, and are gone: ${listed(gone)}`);
  caution(work, "skipped tests", skipped.length > 0 && `these tests are now skipped: ${listed(skipped)}`);
  evidence.tests = after && {
    before: before && was.length,
    after: is.length,
    gone: some(gone),
    skipped: some(skipped),
  };
  return added;
}

/** How the new tests fared in a run on the old code. */
export function onOldCode(added: string[], { tests, doesNotBuild }: CheckResult): Partial<TestFacts> {
  const [isNew, seen] = [new Set(added), new Set(tests ? [...ranIn(tests), ...tests.skipped] : [])];
  const failOnBase = some(tests?.failed.filter(({ name }) => isNew.has(name)) ?? []);
  // A runner may stop at its first failure.
  return { failOnBase, notOnBase: doesNotBuild ? some(added.filter((name) => !seen.has(name))) : undefined };
}

/** The failing tests, if each also fails on the base and all that ran there have run. */
export function knownFailures(result: CheckResult, base: CheckResult | undefined): string[] | undefined {
  const [now, before] = [result.tests, base?.tests];
  if (!now?.failed[0] || !before || result.timedOutAfterMs || (result.doesNotBuild && !base?.doesNotBuild))
    return undefined;
  const [names, known] = [now, before].map(({ failed }) => failed.map(({ name }) => name)) as [string[], string[]];
  return without(names, known).length === 0 && ranIn(now).length >= ranIn(before).length ? names : undefined;
}

/** For an implementer. Those that the change has broken come first. */
export function failingTests({ tests }: CheckResult, base?: CheckResult): string | undefined {
  const known = new Set(base?.tests?.failed.map(({ name }) => name));
  const failed = (tests?.failed ?? []).slice().sort((a, b) => Number(known.has(a.name)) - Number(known.has(b.name)));
  const lines = some(failed)?.map(
    ({ name, message }) => `- ${name}${known.has(name) ? " (it failed before the change too)" : ""}: ${message}`,
  );
  return (
    lines && paragraphs(`${failed.length === 1 ? "This test fails" : `${failed.length} tests fail`}:`, lines.join("\n"))
  );
}
