// `campaign --parallel`: the planner's items go through the merge queue, a batch at a time.
/** @import { Given } from "./types.d.ts" */
import { outcome } from "./outcome.js";
import { openQueue, shipAll } from "./queue.js";

const NUMBER = { type: "integer", minimum: 1 };

/** What the planner's answer may have besides its items. */
export const DEPENDENCIES = {
  rule:
    "The items are shipped at the same time, and none sees the work of another unless you say so. For each item that " +
    "needs another's work, add an entry to `dependencies`: its number as `item`, counted from 1, and as `after` the " +
    "numbers of the items that it needs.",
  schema: {
    type: "array",
    items: {
      type: "object",
      properties: { item: NUMBER, after: { type: "array", items: NUMBER } },
      required: ["item", "after"],
    },
  },
};

/** @typedef {{ items: string[], dependencies?: { item: number, after: number[] }[] }} Plan */

/**
 * @param {string} subject
 * @param {(prompt: string, minItems: number, head: string) => Promise<Plan>} plan
 */
export async function shipInParallel(subject, plan) {
  const { goal, "max-items": limit } = args;
  const queue = openQueue(args);
  const ending = () => {
    const result = outcome(queue, subject);
    return { ...result, items: result.items.map((item, index) => ({ ...item, item: queue.items[index].text })) };
  };

  let planned = await plan(prompts.split({ goal }), 1, queue.tip);
  while (planned.items.length > 0) {
    const batch = await itemsOf(planned, queue.items.length);
    let rest = batch;
    while (rest.length > 0 && queue.items.length < limit) {
      // A resume with a higher limit has to repeat the earlier items as they ran, and only then take more.
      const { maxItems = limit } = await settings();
      const taken = firstOf(rest, Math.min(maxItems, limit) - queue.items.length);
      await shipAll(queue, taken);
      rest = rest.filter((item) => !taken.includes(item));
    }
    const left = rest.map(({ text }) => text);
    if (left.length > 0) {
      const reason = `--max-items ${limit} is reached, with ${left.length} more in the queue`;
      const { report, ...result } = ending();
      return {
        ...result,
        status: "stopped",
        reason,
        queue: left,
        report: report.with(0, `stopped ${subject}: ${reason}`),
      };
    }
    if (!queue.items.every(({ done }) => done)) break;
    phase("plan the rest");
    const done = batch.map(({ text }) => text.trim()).join("\n\n");
    planned = await plan(prompts.requeue({ goal, done }), 0, queue.tip);
  }
  return ending();
}

/**
 * @param {Plan} plan
 * @param {number} earlier How many items the batches before had.
 */
async function itemsOf({ items: texts, dependencies = [] }, earlier) {
  /** @type {Given[]} */
  const items = [];
  for (const text of texts) {
    const name = String(earlier + items.length + 1);
    items.push({ name, subject: await subjectOf(text), text, after: [], id: `${runId} ${name}` });
  }
  /** @type {(item: Given, other: Given, seen?: Set<string>) => boolean} */
  const needs = (item, other, seen = new Set()) =>
    item === other ||
    item.after.some((name) => !seen.has(name) && needs(items[Number(name) - earlier - 1], other, seen.add(name)));
  for (const { item: number, after } of dependencies) {
    for (const otherNumber of new Set(after)) {
      const [item, other] = [items[number - 1], items[otherNumber - 1]];
      if (item && other && !needs(other, item)) item.after.push(other.name);
      else warn(`the planner put its item ${number} after ${otherNumber}, which cannot be, so that is left out`);
    }
  }
  return items;
}

/**
 * At most `count` of these items, and none without those of them that it comes after.
 * @param {Given[]} items
 * @param {number} count
 */
function firstOf(items, count) {
  const left = new Set(items.map(({ name }) => name));
  while (left.size > Math.max(items.length - count, 0)) {
    left.delete(items.find(({ name, after }) => left.has(name) && !after.some((other) => left.has(other))).name);
  }
  return items.filter(({ name }) => !left.has(name));
}
