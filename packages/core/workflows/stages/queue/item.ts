import type { Ended } from "../again.ts";
import type { BacklogItem, ItemWorkflow, Maker } from "../api.ts";
import { ABOUT, type About } from "../background.ts";
import { oneLine } from "../text.ts";

/** Every session of every item pays for each. */
const TITLES = 60;

export interface Item extends BacklogItem {
  status: "asking" | "waiting" | "running" | "queued" | "landing" | "landed" | "skipped" | Ended["status"];
  reason?: string;
  /** It starts when these have ended, however they end, since they touch the same code. */
  behind?: string[];
  /** Whether it has ended so that others can build on it. */
  done?: boolean;
  wasDone?: boolean;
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
  /** Has the items sorted first. With `confirm`, none starts before every question has its answer. */
  triage?: boolean;
  confirm?: boolean;
  /** The user has asked for a least score, so the judge also sees what triage finds small. */
  scoresSmallItems?: boolean;
  /** The titles of a backlog's items by name, which each item is told. */
  titles?: [name: string, subject: string][];
}

export interface Queue {
  options: QueueOptions;
  items: Item[];
  /** The newest commit of the run's branch. */
  tip: string;
  /** Settles when the last item in the merge queue has left it. */
  landing: Promise<unknown>;
  /** Each settles when the user has answered. */
  asking: Set<Promise<unknown>>;
}

/** What the result and the records say of an item. */
export function factsOf(item: Item): object {
  const { id, name, subject, after, status, reason, ship, branch, cost, tokens } = item;
  const [runId, score, head] = [
    ship?.runId ?? item.earlier?.runId ?? null,
    ship?.score ?? null,
    item.done ? item.head : undefined,
  ];
  return { name, subject, after, status, reason, runId, branch, score, cost, head, id, tokens, wasDone: item.wasDone };
}

/** An item that has left the merge queue is not yet on the user's base. */
export function forPeople(status: string): string {
  return status === "landed" ? "on branch" : status;
}

export function update(item: Item, change: Partial<Item>, { quietly = false } = {}): void {
  Object.assign(item, change);
  record("item", factsOf(item));
  const reason = item.earlier ? oneLine(change.reason ?? "") : brief(change.reason ?? "");
  if (reason && !quietly) log(`${item.name} ${forPeople(item.status)}: ${reason}`);
}

/** Changes what an item asks for, also for a run that continues this one. */
export function amend(item: Item, change: Partial<BacklogItem>): void {
  record("triaged", Object.assign(item, change));
}

/** Puts parts in the place of an item. The last has its name and its id, so it is finished when they all are. */
export async function split({ items }: Queue, item: Item, parts: string[]): Promise<void> {
  const { name, id, text: partOf } = item;
  for (const [index, text] of parts.entries()) {
    const own = { text, subject: await subjectOf(text), partOf, parts: undefined };
    if (index === parts.length - 1) return amend(item, own);
    const part: Item = {
      ...item,
      name: `${name}-part-${index + 1}`,
      id: `${id}-${index + 1}`,
      warnings: [],
      followUps: [],
    };
    const trailers = Object.fromEntries(Object.keys(item.trailers ?? {}).map((key) => [key, part.id]));
    items.splice(items.indexOf(item), 0, part);
    amend(part, { ...own, trailers, tick: undefined, issue: undefined });
    update(part, { status: "waiting", reason: undefined });
    item.after = [part.name];
  }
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

const indexes = new WeakMap<Item[], Map<string, Item>>();

/** A queue only gains items, and none changes its name. */
export function named({ items }: Queue, names: string[]): Item[] {
  if (indexes.get(items)?.size !== items.length) indexes.set(items, new Map(items.map((item) => [item.name, item])));
  return names.flatMap((name) => indexes.get(items)?.get(name) ?? []);
}

export function before(queue: Queue, { after }: Item): Item[] {
  return named(queue, after);
}

/** Those that an item comes after, directly or not, each before those that come after it. */
export function below(queue: Queue, item: Item): Item[] {
  const [found, entered] = [new Set<Item>(), new Set<Item>()];
  // A chain may be longer than the call stack.
  const stack = before(queue, item).reverse();
  for (let one = stack.pop(); one; one = stack.pop()) {
    if (entered.has(one)) found.add(one);
    else
      stack.push(
        one,
        ...before(queue, one)
          .filter((other) => !entered.has(other))
          .reverse(),
      );
    entered.add(one);
  }
  return [...found];
}

/** The workflow that makes an item, with its arguments. */
export function makerOf({ options }: Queue, item: Item): Maker {
  const { workflow = "ship" } = options;
  const { name, item: key } = typeof workflow === "string" ? { name: workflow, item: "item" } : workflow;
  const { text, check = options.check, quick, trailers, attachments, history, tick, partOf, isSmall } = item;
  const others = options.titles?.flatMap(([other, subject]) => (other === item.name ? [] : subject)).slice(0, TITLES);
  const isUnscored = isSmall && !options.scoresSmallItems;
  const about: About | undefined = others && { attachments, history, tick, partOf, others, isUnscored, mayEnd: true };
  return {
    name,
    args: { [key]: text, check, quick, trailers, "require-judge": options["require-judge"], [ABOUT]: about },
  };
}
