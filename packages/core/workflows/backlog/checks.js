// Which checks a landing has to pass, when items have checks and folders of their own.
/** @import { Check, Item, Queue } from "./types.d.ts" */

const TIMEOUT_MS = 30 * 60_000;

/**
 * The item's own check, and the `others`: the run's, and those of the items that have landed since it started.
 * @param {Queue} queue
 * @param {Item} item
 * @returns {Promise<{ own?: Check, others: Check[] }>}
 */
export async function checksFor({ options, landed }, item) {
  const { replacedCheck } = await settings();
  const [own, ...others] = [item, {}, ...landed.slice(item.knew)].map((/** @type {Partial<Item>} */ one) => {
    const command = (replacedCheck ?? one.check ?? options.check)?.trim();
    return command ? { command, dir: one.dir ?? worktree.dir ?? "" } : undefined;
  });
  const distinct = new Map(others.filter(Boolean).map((check) => [JSON.stringify(check), check]));
  distinct.delete(JSON.stringify(own));
  return { own, others: [...distinct.values()] };
}

/**
 * @param {Check} check
 * @param {string} commit
 */
export async function passes({ command, dir }, commit) {
  const { checkRetries: retries } = await settings();
  return (await git.check(command, { commit, dir, fresh: true, retries, timeoutMs: TIMEOUT_MS })).code === 0;
}

/**
 * One command that runs all the checks from the folder `cwd`.
 * @param {Check[]} checks
 * @param {string} cwd
 */
export function allOf(checks, cwd) {
  if (checks.length === 0 || (checks.length === 1 && checks[0].dir === cwd)) return checks[0]?.command;
  const quoted = (/** @type {string} */ word) => `'${word.replaceAll("'", "'\\''")}'`;
  const top = cwd ? "../".repeat(cwd.split("/").length) : "./";
  const from = (/** @type {Check} */ { command, dir }) =>
    dir === cwd ? `sh -c ${quoted(command)}` : `(cd ${quoted(top + dir)} && sh -c ${quoted(command)})`;
  return checks.map(from).join(" && ");
}
