import type { Ended } from "../again.ts";
import type { BacklogItem, ItemWorkflow, Maker } from "../api.ts";
import { oneLine } from "../text.ts";

export interface Item extends BacklogItem {
  status: "waiting" | "running" | "queued" | "landing" | "landed" | "skipped" | Ended["status"];
  reason?: string;
  /** Whether it has ended so that others can build on it. */
  done?: boolean;
  /** Whether an agent changed it in the merge queue. */
  mended?: boolean;
  /** The commit that it started from, and its own. */
  start?: string;
  head?: string;
  /** Without a merge queue: the item on whose branch its own starts. */
  startsFrom?: string;
  ship?: Ended;
  /** Its own branch, while it has one. */
  branch?: string;
  cost: number | null;
  tokens: number;
  warnings: string[];
  followUps: string[];
}

export interface QueueOptions {
  /** The commit that the items start from. */
  start: string;
  /** How many items are under way at once. */
  parallel: number;
  rounds?: number;
  check?: string;
  /** Leaves each item on a branch of its own. */
  separate?: boolean;
  /** The workflow of each item. The default is `ship`. */
  workflow?: ItemWorkflow | string;
  "require-judge"?: boolean;
}

export interface Queue {
  options: QueueOptions;
  items: Item[];
  /** The newest commit of the run's branch. */
  tip: string;
  /** Settles when the last item in the merge queue has left it. */
  landing: Promise<unknown>;
}

/** What the result and the records say of an item. */
export function factsOf(item: Item): object {
  const { id, name, subject, after, status, reason, ship, branch, cost, tokens } = item;
  const [runId, score, head] = [
    ship?.runId ?? item.earlier?.runId ?? null,
    ship?.score ?? null,
    item.done ? item.head : undefined,
  ];
  return { name, subject, after, status, reason, runId, branch, score, cost, head, id, tokens };
}

/** An item that has left the merge queue is not yet on the user's base. */
export function forPeople(status: string): string {
  return status === "landed" ? "on branch" : status;
}

export function update(item: Item, change: Partial<Item>): void {
  Object.assign(item, change);
  record("item", factsOf(item));
  if (change.reason) log(`${item.name} ${forPeople(item.status)}: ${brief(change.reason)}`);
}

/** Adds what a child run has spent and found. */
export function charge(item: Item, { cost, tokens, warnings, followUps }: Ended): void {
  item.cost = item.cost === null || cost === null ? null : Number((item.cost + cost).toPrecision(12));
  item.tokens += tokens;
  item.warnings.push(...warnings);
  item.followUps.push(...followUps);
}

export function brief(reason: string): string {
  const letters = [...oneLine(reason)];
  return letters.length > 200 ? `${letters.slice(0, 200).join("")}…` : letters.join("");
}

export function before({ items }: Queue, { after }: Item): Item[] {
  return after.flatMap((name) => items.find((other) => other.name === name) ?? []);
}

/** Those that an item comes after, directly or not, each before those that come after it. */
export function below(queue: Queue, item: Item, found: Set<Item> = new Set()): Item[] {
  for (const one of before(queue, item)) {
    if (!found.has(one)) below(queue, one, found);
    found.add(one);
  }
  return [...found];
}

/** The workflow that makes an item, with its arguments. */
export function makerOf({ options }: Queue, item: Item): Maker {
  const { workflow = "ship" } = options;
  const { name, item: key } = typeof workflow === "string" ? { name: workflow, item: "item" } : workflow;
  const { text, check = options.check, quick, trailers } = item;
  return { name, args: { [key]: text, check, quick, trailers, "require-judge": options["require-judge"] } };
}
