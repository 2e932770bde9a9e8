// The merge queue's step. The run's branch moves only to a commit that has passed, so a stop at any point leaves it sound.
/** @import { Check, Item, Queue } from "./types.d.ts" */
import { allOf, brokenBy, checksFor, passes } from "./checks.js";
import { charge, update } from "./item.js";

/**
 * Gives the child runs whose worktrees and branches are no longer needed.
 * @param {Queue} queue
 * @param {Item} item
 */
export async function land(queue, item) {
  update(item, { status: "landing" });
  phase(`land ${item.name}`);
  const onto = queue.tip;
  let span = { from: item.start, head: item.head, onto };
  const { own, others } = await checksFor(queue, item);
  const replayed = await git.replay({ ...span, check: own[0]?.command, aside: true });
  let { head } = replayed;

  const menders = [];
  let checks = replayed.conflict ? own : [...own, ...(await brokenBy(others, { head, onto }))];
  let sound = !replayed.conflict && checks.length === own.length && (await passes(own, head));
  while (!sound) {
    const mended = await withAgents(queue, item, { ...span, checks });
    if (!mended.head) {
      update(item, { status: mended.status, reason: `it could not land: ${mended.reason}` });
      return menders;
    }
    menders.push(mended.runId);
    head = mended.head;
    span = { from: onto, head, onto };
    // What the agents changed may break a check that they were not given.
    const broken = await brokenBy(
      others.filter((check) => !checks.includes(check)),
      span,
    );
    checks = [...checks, ...broken];
    sound = broken.length === 0;
  }

  await git.reset(head);
  queue.tip = head;
  const what = replayed.conflict ? "a conflict was resolved" : "a failing check was mended";
  const how = menders.length > 0 ? `, after ${what}` : "";
  const reason = head === onto ? "the branch had its change already" : `it is commit ${head.slice(0, 7)}${how}`;
  update(item, { status: "landed", reason, done: true, mended: menders.length > 0, head, branch: undefined });
  return [...menders, item.ship.runId];
}

/**
 * Without a merge queue, puts further items on top of the one that `item` would start from. Gives the child runs whose
 * branches hold the result.
 * @param {Queue} queue
 * @param {Item} item
 * @param {Item[]} others
 */
export async function combine(queue, item, others) {
  const children = [];
  for (const other of others) {
    const { own } = await checksFor(queue, other);
    const span = { from: queue.options.start, head: other.head, onto: item.start };
    const { head, runId, status, reason, mended } = await withAgents(queue, other, { ...span, checks: own }, item);
    if (!head) {
      update(item, { status, reason: `the items that it comes after could not be combined: ${reason}` });
      break;
    }
    item.start = head;
    const how = mended ? ", which an agent changed to fit" : "";
    item.warnings.push(`its branch starts from that of ${item.startsFrom}, and has a copy of ${other.name}${how}`);
    children.push(runId);
  }
  return children;
}

/**
 * Runs `integrate` in a child. The result has a `head` only if it worked, and only then is the child's worktree left.
 * @param {Queue} queue
 * @param {Item} item
 * @param {{ from: string, head: string, onto: string, checks: Check[] }} change
 * @param {Item} payer
 */
async function withAgents({ options }, item, { checks, ...span }, payer = item) {
  const { text, rounds = options.rounds, quick, dir, ship } = item;
  const check = allOf(checks, dir ?? worktree.dir ?? "");
  const landing = { ...span, item: text, rounds, quick, check, memory: ship.memory };
  phase(`land ${payer.name}`);
  const from = span.onto;
  const result = await run("builtin:backlog", { landing, check }, { from, dir, label: "landing", settle: true });
  charge(payer, result);
  if (["ready", "contained"].includes(result.status)) return result;
  if (result.branch) await git.discard(result.runId);
  return { status: result.status, reason: result.reason };
}
