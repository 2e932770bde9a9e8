// What the stages read from an earlier run.
import { paragraphs } from "./text.js";

/** @param {EarlierRun} run */
export function firstItem({ args: given, result, workflow, runId }) {
  const item = [given.item, given.goal, result?.subject].find((text) => typeof text === "string" && text.trim());
  return item ?? landedItems(given, result) ?? `The work of ${workflow} in run ${runId}`;
}

/**
 * What is on the branch of a backlog.
 * @param {EarlierRun["args"]} given
 * @param {EarlierRun["result"]} result
 */
function landedItems({ folder, issues, items }, result) {
  if (!Array.isArray(items) || !Array.isArray(result?.items) || !(folder ?? issues)) return undefined;
  const texts = items.filter((_, index) => result.items[index]?.status === "landed").map(({ text }) => text);
  return paragraphs(`The backlog ${folder ?? issues}`, ...texts.map((text) => `<item>\n${text}\n</item>`));
}

/**
 * Its work item, with what the user has asked for since.
 * @param {EarlierRun} run
 * @param {string[]} requests
 */
export function itemOf(run, requests = run.result?.requests ?? []) {
  return paragraphs(firstItem(run).trim(), ...requests.map((request) => `Requested afterwards:\n\n${request}`));
}

/**
 * @param {string} command
 * @param {{ runId: string }} run
 */
export function commandFor(command, { runId }) {
  return `workflows ${command} ${runId.slice(-8)}`;
}
