import { type Brief, hasRole, itemResultOf, type Json, type ShownCall, type ShownRun } from "@workflows/core";
import { spentBy } from "./call-facts.ts";
import { allCalls } from "./clock.ts";
import { dataOf, listOf, numberIn, pick, textOf, titleOf, topicOf, wordsOf } from "./format.ts";
import { childId, childStatus } from "./ships.ts";
import { warningsOf } from "./verdict.ts";

/** A piece of work of a backlog, a campaign or a landing. */
export interface Item {
  title: string;
  status: string;
  name?: string;
  reason?: string;
  after?: string[];
  score?: number;
  cost?: number | null;
  doubted?: boolean;
  /** The child run that works on it. */
  call?: ShownCall;
  runId?: string;
  brief?: Brief;
}

export interface Items {
  items: Item[];
  /** The one that is landing, and those that wait behind it. Only an unfinished run with a merge queue has this. */
  queue?: Item[];
}

/** With a `brief`, each item is as it stands now. */
export function itemsOf(run: ShownRun, brief?: Brief): Items {
  const recorded = dataOf(run.records, "item").filter((data) => wordsOf(pick(data, "name")) && pick(data, "status"));
  if (recorded.length > 0) {
    const { items, queue } = backlogItems(run, recorded);
    return { items: items.map((item) => asItStands(item, brief)), queue };
  }
  const landings = dataOf(run.records, "landing").filter((data) => pick(data, "runId"));
  return { items: landings.length > 0 ? landings.map(stated) : campaignItems(run) };
}

function asItStands(item: Item, backlog?: Brief): Item {
  const brief = backlog?.items.find(({ standing }) => standing.change === item.runId);
  if (!brief) return item;
  const { state, reason, run, change, doubts } = brief.standing;
  const hasMovedOn = run !== change || /^(landed|dropped|landing)$/.test(state);
  const isUnread = state === "read-first";
  return {
    ...{ ...item, brief, runId: run, doubted: isUnread ? false : item.doubted && !hasMovedOn },
    ...((hasMovedOn || isUnread) && {
      status: state.replace("-", " "),
      reason: isUnread ? doubts.map(({ text }) => text).join("; ") : reason,
    }),
  };
}

function stated(data: Json): Item {
  const { name, subject: title = name ?? "", status = "", reason, after, score, runId, cost } = itemResultOf(data);
  return { title, status, name, reason, after, score, runId, cost };
}

function childFacts(call: ShownCall): Partial<Item> {
  const result = pick(call.result, "result");
  return { call, runId: childId(call), cost: spentBy(allCalls([call])).cost, doubted: warningsOf(result).length > 0 };
}

/** An item has a record for each change of its state. */
function backlogItems(run: ShownRun, recorded: Json[]): Items {
  const children = run.calls.filter((call) => hasRole(call, "child"));
  const latest = new Map(recorded.map((data, place) => [pick(data, "name"), { data, place }]));
  const all = [...latest.values()].map(({ data, place }) => {
    const item = stated(data);
    const call = children.findLast((one) =>
      item.runId ? childId(one) === item.runId : one.phase === `item ${item.name}`,
    );
    const busy = item.status === "running" || item.status === "landing";
    const word = { waiting: "not started", landed: "on branch" }[item.status as "landed"] ?? item.status;
    const status = busy && run.state !== "running" ? "unfinished" : word;
    return {
      place,
      was: item.status,
      item: { ...item, ...(call && childFacts(call)), status, ...(item.cost && { cost: item.cost }) },
    };
  });
  const inState = (state: string): Item[] =>
    all
      .filter(({ was }) => was === state)
      .sort((a, b) => a.place - b.place)
      .map(({ item }) => item);
  const queue = run.state === "finished" ? undefined : [...inState("landing"), ...inState("queued")];
  return { items: all.map(({ item }) => item), queue };
}

function campaignItems(run: ShownRun): Item[] {
  const children = run.calls.filter((call) => hasRole(call, "child"));
  const isInTurn = children[0]?.phase?.startsWith("item 1: ") || pick(listOf(pick(run.result, "items"))[0], "item");
  if (!isInTurn) return [];
  const ran = children.map((call) => ({
    title: topicOf(call) || call.label,
    status: childStatus(call, run),
    reason: wordsOf(pick(call.result, "result", "reason")) ?? call.error,
    score: numberIn(pick(call.result, "result", "score")),
    ...childFacts(call),
  }));
  // Until the run has ended, only the planner's latest answer has the rest.
  const plan = run.calls.findLast((call) => hasRole(call, "turn") && Array.isArray(pick(call.result, "items")));
  const planned = listOf(pick(plan?.result, "items")).slice(children.filter(({ id }) => plan && id > plan.id).length);
  const status = run.state === "finished" ? "never ran" : "not started";
  const rest = listOf(pick(run.result, "queue") ?? planned).map((item) => ({ title: titleOf(textOf(item)), status }));
  return [...ran, ...rest];
}
