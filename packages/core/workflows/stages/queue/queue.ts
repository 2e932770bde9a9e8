// Decides which item starts when.
import { runItem } from "../again.ts";
import type { BacklogItem } from "../api.ts";
import { release } from "../place.ts";
import { before, below, charge, type Item, makerOf, type Queue, type QueueOptions, split, update } from "./item.ts";
import { catchUp, combine, land } from "./landing.ts";
import { outcome, type QueueResult } from "./outcome.ts";
import { confirm, triage } from "./triage.ts";

const AT_WORK = ["running", "queued", "landing"];
const UNDER_WAY = ["asking", "waiting", ...AT_WORK];
const FATES: Record<string, string> = { blocked: "was blocked", skipped: "was skipped", shipped: "cannot be built on" };

/** Ships items in parallel, and lands each on the run's branch through a merge queue. */
export async function shipItems(title: string, items: BacklogItem[], options: QueueOptions): Promise<QueueResult> {
  const open = items.filter(({ shippedAs, earlier }) => !shippedAs && !earlier?.isDone);
  const queue = openQueue({ ...options, titles: open.map(({ name, subject }) => [name, subject]) });
  await enlist(queue, items);
  if (options.triage) await triage(queue);
  if (options.confirm) await confirm(queue);
  await drain(queue);
  await (options.separate ? git.leave() : catchUp(queue));
  return outcome(queue, title);
}

export function openQueue(options: QueueOptions): Queue {
  return { options, items: [], tip: options.start, landing: Promise.resolve(), asking: new Set() };
}

/** Adds items to the queue, and returns when each has ended. */
export async function shipAll(queue: Queue, given: BacklogItem[]): Promise<void> {
  await enlist(queue, given);
  await drain(queue);
}

async function enlist(queue: Queue, given: BacklogItem[]): Promise<void> {
  for (const one of given) {
    const item: Item = { ...one, status: "waiting", cost: 0, tokens: 0, warnings: [], followUps: [] };
    queue.items.push(item);
    const { shippedAs, earlier, parts } = item;
    if (parts) await split(queue, item, parts);
    const reason = shippedAs ? `the base has it already, as ${shippedAs.slice(0, 7)}` : earlier?.reason;
    update(
      item,
      reason ? { status: "skipped", reason, done: Boolean(shippedAs || earlier?.isDone), head: earlier?.head } : {},
    );
  }
  const { check, separate } = queue.options;
  if (!separate && !check && given.some((item) => !item.check && !item.shippedAs && !item.earlier)) {
    warn("there is no check, so items that break each other can both land; give one with --check");
  }
  skipHeldUp(queue);
}

async function drain(queue: Queue): Promise<void> {
  const { items, asking, options } = queue;
  const active = new Set<Promise<unknown>>();
  for (;;) {
    skipHeldUp(queue);
    const free = items.filter((item) => item.status === "waiting" && before(queue, item).every(({ done }) => done));
    // What waits for an answer keeps no other item waiting.
    const ahead = new Set([...free, ...items.filter(({ status }) => AT_WORK.includes(status))].map(({ name }) => name));
    const next = active.size < options.parallel && free.find(({ behind }) => !behind?.some((name) => ahead.has(name)));
    if (!next && active.size + asking.size === 0) return;
    // An item keeps its place until it has landed, which bounds the worktrees too.
    if (next && (active.size === 0 || (await afford()))) {
      const working: Promise<unknown> = carry(queue, next).then(() => active.delete(working));
      active.add(working);
    } else if (active.size + asking.size > 0 && (!next || active.size > 0)) await Promise.race([...active, ...asking]);
  }
}

function skipHeldUp(queue: Queue): void {
  for (let found = true; found; ) {
    found = false;
    for (const item of queue.items.filter(({ status }) => status === "waiting")) {
      const cause = before(queue, item).find(({ status, done }) => !done && !UNDER_WAY.includes(status));
      if (!cause) continue;
      update(item, {
        status: "skipped",
        reason: `it comes after ${cause.name}, ${cause.earlier ? `and ${cause.reason}` : `which ${FATES[cause.status] ?? cause.status}`}`,
      });
      found = true;
    }
  }
}

/** Takes one item from its start to its end. */
async function carry(queue: Queue, item: Item): Promise<void> {
  update(item, { status: "running", start: queue.tip });
  if (!queue.options.separate) {
    const runId = await ship(queue, item);
    if (!runId) return;
    update(item, { status: "queued" });
    // A large worktree takes a while to remove, and the next landing does not wait for that.
    await release(await land(queue, item));
    if (item.done) await git.discard(runId, { keepBranch: Boolean(item.branch) });
    return;
  }

  const made = before(queue, item).filter(({ head }) => head);
  const included = made.flatMap((one) => below(queue, one));
  const [first, ...others] = made.filter((one) => !included.includes(one));
  [item.start, item.startsFrom] = [first?.head ?? item.start, first?.name];
  const scratch = await combine(queue, item, others);
  const runId = item.status === "running" && (await ship(queue, item));
  if (runId) {
    await git.discard(runId, { keepBranch: true });
    await git.offer(runId, { name: item.name, base: first?.branch, facts: item.warnings });
    update(item, { status: "shipped", reason: item.ship?.reason, done: true });
  }
  for (const placed of scratch) await release(placed);
}

/** Gives the item's run if that has a commit that can be built on. Otherwise the item has ended. */
async function ship(queue: Queue, item: Item): Promise<string | undefined> {
  const { rounds = queue.options.rounds, start: from, dir } = item;
  const { name, args: given } = makerOf(queue, item);
  phase(`item ${item.name}`);
  const result = await runItem(name, given, { from, dir, rounds, settle: true });
  charge(item, result);
  [item.ship, item.branch] = [result, result.branch];
  const { status, reason, runId, doubts } = result;
  const doubt = doubts.find(({ blocks }) => blocks);
  if (result.endedAs === "done") update(item, { status: "skipped", reason, done: true });
  else if (status !== "shipped") update(item, { status, reason });
  else if (doubt) update(item, { status, reason: `${doubt.text}, so it stays on its own branch` });
  else item.head = await git.head({ run: runId });
  return item.head && runId;
}
