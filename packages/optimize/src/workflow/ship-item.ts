// How `eval` and `optimize` run an item, and how they test what comes of it.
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
  const tests = item.testsFrom && { fresh: true, testsFrom: item.testsFrom, globs: item.tests };
  const how = { run: runId, timeoutMs: CHECK_TIMEOUT_MS, logFile, ...tests };
  const { code, ranNoTest, otherCopy } = await git.check(item.check as string, how);
  if (otherCopy) warn(`${item.name}: the hidden tests may have run on another copy of the project: ${otherCopy}`);
  return { passed: code === 0 && !ranNoTest, logFile };
}
