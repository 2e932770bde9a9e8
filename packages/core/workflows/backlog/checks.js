// Which checks a landing has to pass, when items have checks and folders of their own.
/** @import { Check, Item, Queue } from "./types.d.ts" */

const TIMEOUT_MS = 30 * 60_000;

/**
 * The item's own check, if any, and the `others`: the run's, and those of the items that have landed. An item is free
 * to change what it comes after, so the checks of those items are left out.
 * @param {Queue} queue
 * @param {Item} item
 * @returns {Promise<{ own: Check[], others: Check[] }>}
 */
export async function checksFor({ options, items }, item) {
  const { replacedCheck } = await settings();
  const under = new Set(item.after);
  for (const name of under) for (const more of items.find((other) => other.name === name).after) under.add(more);
  const landed = items.filter(({ name, status }) => status === "landed" && !under.has(name));
  const [own, ...others] = [item, {}, ...landed].map((/** @type {Partial<Item>} */ one) => {
    const command = (replacedCheck ?? one.check ?? options.check)?.trim();
    return command ? { command, dir: one.dir ?? worktree.dir ?? "" } : undefined;
  });
  const distinct = new Map(others.filter(Boolean).map((check) => [JSON.stringify(check), check]));
  distinct.delete(JSON.stringify(own));
  return { own: own ? [own] : [], others: [...distinct.values()] };
}

/**
 * Whether a commit passes checks that all have the same folder. They share one fresh checkout and its set-up.
 * @param {Check[]} checks
 * @param {string} commit
 */
export async function passes(checks, commit) {
  if (checks.length === 0) return true;
  const [{ checkRetries: retries }, { dir }] = [await settings(), checks[0]];
  const timeoutMs = checks.length * TIMEOUT_MS;
  return (await git.check(allOf(checks, dir), { commit, dir, fresh: true, retries, timeoutMs })).code === 0;
}

/**
 * The checks that `head` fails although `onto` passes them. They run one by one only after they have failed together.
 * @param {Check[]} checks
 * @param {{ head: string, onto: string }} span
 */
export async function brokenBy(checks, { head, onto }) {
  const broken = [];
  for (const dir of new Set(head === onto ? [] : checks.map((check) => check.dir))) {
    const group = checks.filter((check) => check.dir === dir);
    for (const check of (await passes(group, head)) ? [] : group) {
      if (!(await passes([check], head)) && (await passes([check], onto))) broken.push(check);
    }
  }
  return broken;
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
