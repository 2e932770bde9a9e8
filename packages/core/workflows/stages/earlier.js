// What the stages read from an earlier run.
import { paragraphs } from "./text.js";

/**
 * Its work item, with what the user has asked for since.
 * @param {EarlierRun} run
 * @param {string[]} requests
 */
export function itemOf({ args: given, result, workflow, runId }, requests = result?.requests ?? []) {
  const item = [given.item, given.goal].find((text) => typeof text === "string" && text.trim());
  const later = requests.map((/** @type {string} */ request) => `## Requested afterwards\n\n${request.trim()}`);
  return paragraphs((item ?? `The work of ${workflow} in run ${runId}`).trim(), ...later);
}

/**
 * @param {string} command
 * @param {{ runId: string }} run
 */
export function commandFor(command, { runId }) {
  return `workflows ${command} ${runId.slice(-8)}`;
}
