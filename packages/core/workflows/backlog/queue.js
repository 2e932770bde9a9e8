// Decides which item starts when.
/** @import { Given, Item, Queue } from "./types.d.ts" */
import { charge, update } from "./item.js";
import { combine, land } from "./landing.js";

const UNDER_WAY = ["waiting", "running", "queued", "landing"];

/**
 * @param {Queue["options"] | typeof args} options
 * @returns {Queue}
 */
export function openQueue(options) {
  const { start, parallel, rounds, check, separate } = options;
  const own = { start, parallel, rounds, check, separate };
  return { options: own, items: [], tip: start, landing: Promise.resolve() };
}

/**
 * Adds items to the queue, and returns when each has ended.
 * @param {Queue} queue
 * @param {Given[]} given
 */
export async function shipAll(queue, given) {
  for (const one of given) admit(queue, one);
  const { check, separate, parallel } = queue.options;
  if (!separate && !check && given.some((item) => !item.check && !item.shippedAs)) {
    warn("there is no check, so items that break each other can both land; give one with --check");
  }

  const active = new Set();
  for (;;) {
    skipHeldUp(queue);
    const isReady = (/** @type {Item} */ item) => item.status === "waiting" && before(queue, item).every(isDone);
    const next = active.size < parallel && queue.items.find(isReady);
    if (!next && active.size === 0) return;
    // An item keeps its place until it has landed, which bounds the worktrees too.
    if (next && (active.size === 0 || (await afford()))) {
      const working = carry(queue, next).then(() => active.delete(working));
      active.add(working);
    } else if (active.size > 0) await Promise.race(active);
  }
}

/**
 * @param {Queue} queue
 * @param {Given} given
 */
function admit(queue, given) {
  /** @type {Item} */
  const item = { ...given, status: "waiting", cost: 0, tokens: 0, warnings: [], followUps: [] };
  queue.items.push(item);
  const reason = item.shippedAs && `the base has it already, as ${item.shippedAs.slice(0, 7)}`;
  update(item, reason ? { status: "skipped", reason, done: true } : {});
}

const isDone = (/** @type {Item} */ item) => item.done;

/**
 * @param {Queue} queue
 * @param {Item} item
 */
function before({ items }, { after }) {
  return after.map((name) => items.find((other) => other.name === name));
}

/**
 * The items of this run that an item builds on, each before those that build on it.
 * @param {Queue} queue
 * @param {Item} item
 * @param {Set<Item>} found
 */
function below(queue, item, found = new Set()) {
  for (const one of before(queue, item).filter(({ head }) => head)) {
    if (found.has(one)) continue;
    below(queue, one, found);
    found.add(one);
  }
  return [...found];
}

/** @param {Queue} queue */
function skipHeldUp(queue) {
  for (let found = true; found; ) {
    found = false;
    for (const item of queue.items.filter(({ status }) => status === "waiting")) {
      const cause = before(queue, item).find(({ status, done }) => !done && !UNDER_WAY.includes(status));
      if (!cause) continue;
      const fate = { blocked: "was blocked", skipped: "was skipped", shipped: "cannot be built on" }[cause.status];
      update(item, { status: "skipped", reason: `it comes after ${cause.name}, which ${fate ?? cause.status}` });
      found = true;
    }
  }
}

/**
 * Takes one item from its start to its end.
 * @param {Queue} queue
 * @param {Item} item
 */
async function carry(queue, item) {
  update(item, { status: "running", start: queue.tip });
  if (!queue.options.separate) {
    if (!(await ship(queue, item))) return;
    update(item, { status: "queued" });
    const landing = queue.landing.then(() => land(queue, item));
    queue.landing = landing;
    // A large worktree takes a while to remove, and the next landing does not wait for that.
    for (const runId of await landing) await git.discard(runId);
    return;
  }

  const made = before(queue, item).filter(({ head }) => head);
  const included = made.flatMap((one) => below(queue, one));
  const [first, ...others] = made.filter((one) => !included.includes(one));
  Object.assign(item, { start: first?.head ?? item.start, startsFrom: first?.name });
  const scratch = others.length > 0 ? await combine(queue, item, others) : [];
  if (item.status === "running" && (await ship(queue, item))) {
    await git.discard(item.ship.runId, { keepBranch: true });
    update(item, { status: "shipped", reason: item.ship.reason, done: true });
  }
  for (const runId of scratch) await git.discard(runId);
}

/**
 * Gives whether the item has a commit that can be built on. Otherwise it has ended.
 * @param {Queue} queue
 * @param {Item} item
 */
async function ship(queue, item) {
  const { options } = queue;
  const { text, rounds = options.rounds, check = options.check, quick, trailers, dir } = item;
  phase(`item ${item.name}`);
  const given = { item: text, rounds, check, quick, trailers, "require-judge": args["require-judge"] };
  // `land` and the inbox read this. What has landed is on the branch of this run.
  const all = below(queue, item).map(({ name, ship }) => ({ name, runId: options.separate ? ship.runId : runId }));
  const buildsOn = options.separate ? all : all.slice(-1);
  const result = await run("ship", { ...given, buildsOn }, { from: item.start, dir, settle: true });
  charge(item, result);
  Object.assign(item, { ship: result, branch: result.branch });

  const { status, reason, score, checked } = result;
  if (status !== "shipped") {
    // The remedy in a failure is written for a run of its own.
    const instead = `a resume does not try an item again, so in its place use: workflows revise ${result.runId} "<request>"`;
    const why = status === "failed" && /\bresume\b/.test(reason) ? `${reason}\n${instead}` : reason;
    update(item, { status: ["blocked", "failed"].includes(status) ? status : "stopped", reason: why });
    return false;
  }
  const doubt =
    (score === 0 && "the judge scored it 0") || (checked === false && "its check did not pass in a fresh checkout");
  if (doubt) update(item, { status, reason: `${doubt}, so it stays on its own branch` });
  else item.head = await git.head({ run: result.runId });
  return !doubt;
}
