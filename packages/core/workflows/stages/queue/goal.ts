// `campaign --parallel`: the planner's items go through the merge queue, a batch at a time.
import type { BacklogItem as Given } from "../api.ts";
import type { QueueOptions } from "./item.ts";
import { outcome, type QueueResult } from "./outcome.ts";
import { openQueue, shipAll } from "./queue.ts";

/** Items are counted from 1. */
interface Plan {
  items: string[];
  dependencies?: { item: number; after: number[] }[];
}

/** As `shipItems`, for items that come in batches. `plan` gets the branch's commit, and the batch that has just landed. */
export async function shipPlanned(
  subject: string,
  plan: (head: string, done?: string) => Promise<Plan>,
  options: QueueOptions & { "max-items": number },
): Promise<QueueResult> {
  const limit = options["max-items"];
  const queue = openQueue(options);
  const ending = (): QueueResult => {
    const result = outcome(queue, subject);
    return { ...result, items: result.items.map((item, index) => ({ ...item, item: queue.items[index]?.text })) };
  };

  let planned = await plan(queue.tip);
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
    planned = await plan(queue.tip, done);
  }
  return ending();
}

async function itemsOf({ items: texts, dependencies = [] }: Plan, earlier: number): Promise<Given[]> {
  const items: Given[] = [];
  for (const text of texts) {
    const name = String(earlier + items.length + 1);
    items.push({ name, subject: await subjectOf(text), text, after: [], id: `${runId} ${name}` });
  }
  const needs = (item: Given | undefined, other: Given, seen = new Set<string>()): boolean =>
    item === other ||
    (item?.after ?? []).some(
      (name) => !seen.has(name) && needs(items[Number(name) - earlier - 1], other, seen.add(name)),
    );
  for (const { item: number, after } of dependencies) {
    for (const otherNumber of new Set(after)) {
      const [item, other] = [items[number - 1], items[otherNumber - 1]];
      if (item && other && !needs(other, item)) item.after.push(other.name);
      else warn(`the planner put its item ${number} after ${otherNumber}, which cannot be, so that is left out`);
    }
  }
  return items;
}

/** At most `count` of these items, and none without those of them that it comes after. */
function firstOf(items: Given[], count: number): Given[] {
  const left = new Set(items.map(({ name }) => name));
  while (left.size > Math.max(items.length - count, 0)) {
    left.delete(items.find(({ name, after }) => left.has(name) && !after.some((other) => left.has(other)))?.name ?? "");
  }
  return items.filter(({ name }) => !left.has(name));
}
