// How `eval` and `optimize` run an item, and how they test what comes of it.
import { OptimizeError } from "../errors.ts";
import type { Item } from "./items.ts";

export const CHECK_TIMEOUT_MS = 30 * 60_000;

/** Runs a workflow on an item, in a repository that ends at its start commit. End with `git.discard`. */
export function shipItem(workflow: string, item: Item, given: object, options: RunOptions = {}): Promise<ChildResult> {
  // The checkout has another path on each worker of a queue.
  const place = item.repo === undefined ? undefined : { repo: item.repo, base: item.start };
  const hide = item.folder === undefined ? [] : [item.folder];
  const sealed = { sealed: true, judged: true, hide, dir: item.dir, from: place ? undefined : item.start };
  return run(workflow, { item: item.text, ...place, ...given }, { ...options, ...sealed });
}

/** Whether the item's own check passes on what a run has shipped. */
export async function hiddenCheck(item: Item, runId: string): Promise<{ passed: boolean; logFile: string }> {
  const logFile = `${runDir.slice(0, runDir.lastIndexOf("/"))}/${runId}/check.log`;
  // The run's own tests make way, so that they can neither clash with the real ones nor stand in for them.
  const { testsFrom, tests: globs } = item;
  const tests = testsFrom && { fresh: true, commit: await withRealScripts(item, runId), testsFrom, globs };
  const how = { run: runId, timeoutMs: CHECK_TIMEOUT_MS, logFile, ...tests };
  const { code, ranNoTest, otherCopy } = await git.check(item.check as string, how);
  if (otherCopy) warn(`${item.name}: the hidden tests may have run on another copy of the project: ${otherCopy}`);
  return { passed: code === 0 && !ranNoTest, logFile };
}

/** The run's commit, with the real commit's scripts in each package.json. Else a rewritten one would solve any task. */
async function withRealScripts({ start, testsFrom, repo }: Item, run: string): Promise<string> {
  const head = await git.head({ run });
  const texts: Record<string, string> = {};
  for (const { path } of await git.changes({ run, from: start, to: head, globs: ["package.json"] })) {
    const own = manifestIn(await git.read(path, { run, commit: head }));
    const real = manifestIn(await git.read(path, { cwd: repo, commit: testsFrom }));
    if (own && real) texts[path] = JSON.stringify({ ...own, scripts: real.scripts }, null, 2);
  }
  return Object.keys(texts).length > 0 ? git.overlay({ run, onto: head, from: head, paths: [], texts }) : head;
}

/** One that does not parse runs no script, so the check fails by itself. */
function manifestIn(text: string | null): { scripts?: object } | null {
  try {
    return JSON.parse(text?.trim() ?? "null");
  } catch {
    return null;
  }
}

/**
 * Saved tasks may have been edited, or meet another machine or other settings. Then every paid run would fail their
 * tests, or pass them without any work.
 */
export async function requireSolvable(items: readonly Item[]): Promise<void> {
  const tested = items.filter(({ testsFrom }) => testsFrom);
  if (tested.length === 0) return;
  phase("try the hidden tests on the real commits");
  const project = await settings();
  const failures: { name: string; result: CheckResult }[] = [];
  const free: string[] = [];
  for (const { name, check = "", repo, dir = project.dir ?? "", start, testsFrom, tests } of tested) {
    const how = { fresh: true, verbatim: true, cwd: repo, dir };
    const result = await git.check(check, { ...how, commit: testsFrom, timeoutMs: CHECK_TIMEOUT_MS });
    if (result.code !== 0 || result.ranNoTest || result.otherCopy) {
      failures.push({ name, result });
      continue;
    }
    const before = await git.check(check, { ...how, commit: start, testsFrom, globs: tests, ...beforeThe(result) });
    if (before.code === 0) free.push(`${name}.md`);
  }
  const [first] = failures;
  const lines = first
    ? [
        `the check of these items does not pass on their tests-from: ${failures.map(({ name }) => `${name}.md`).join(", ")}`,
        "mend or remove them, or start in the project with the install and the set-up that found them, and start a new run",
        first.result.otherCopy ?? `the output for ${first.name}.md ended:\n${outputEnd(first.result)}`,
      ]
    : [];
  if (free.length > 0) {
    lines.push(
      `the check of these items passes on their start, so any change would solve them: ${free.join(", ")}`,
      "correct their start or their check, or remove them, and start a new run",
    );
  }
  if (lines.length > 0) throw new OptimizeError("bad-items", lines.join("\n"));
}

/** For a check that should fail, before the commit on which it has `passed`. The bug that the commit mends may be a hang. */
export function beforeThe(passed: CheckResult): CheckOptions {
  return { trustsInstall: true, timeoutMs: 60_000 + 5 * passed.ms };
}

export function outputEnd({ stdout }: CheckResult): string {
  return stdout.trimEnd().split("\n").slice(-12).join("\n").slice(-2000).replace(/^/gm, "  ");
}
