// The merge queue's step. The run's branch moves only to a commit that has passed, so a stop at any point leaves it sound.

import { besides, type Check, checkOf } from "../checks.ts";
import { type Placed, place } from "../place.ts";
import { restacked } from "../stack.ts";
import { below, charge, type Item, makerOf, type Queue, update } from "./item.ts";

export function land(queue: Queue, item: Item): Promise<Placed> {
  return inTurn(queue, async () => {
    update(item, { status: "landing" });
    const onto = queue.tip;
    const placed = await placeItem(queue, item, { from: item.start as string, onto }, item);
    const { status, head, mended, hadConflict } = placed;
    if (status === "stopped" || status === "failed") {
      update(item, { status, reason: `it could not land: ${placed.reason}` });
      return placed;
    }
    await git.reset(head);
    queue.tip = head;
    const how = mended ? `, after ${hadConflict ? "a conflict was resolved" : "a failing check was mended"}` : "";
    const reason = head === onto ? "the branch had its change already" : `it is commit ${head.slice(0, 7)}${how}`;
    // Only its own branch has what another item has made too, and that item may be dropped.
    const isWhole = head !== onto && (onto === item.start || (await hasAllFiles(item, { from: onto, to: head })));
    update(item, {
      status: "landed",
      reason,
      done: true,
      mended,
      head,
      branch: isWhole ? undefined : item.branch,
    });
    return placed;
  });
}

async function hasAllFiles({ start, head }: Item, placed: { from: string; to: string }): Promise<boolean> {
  const own = await git.changes({ from: start as string, to: head as string });
  return (await git.changes(placed)).length >= own.length;
}

/** Without a merge queue, puts further items on top of the one that `item` would start from. */
export async function combine(queue: Queue, item: Item, others: Item[]): Promise<Placed[]> {
  const all: Placed[] = [];
  for (const other of others) {
    const span = { from: queue.options.start, onto: item.start as string };
    const placed = await inTurn(queue, () => placeItem(queue, other, span, item));
    const { status, head, reason, mended } = placed;
    all.push(placed);
    if (status === "stopped" || status === "failed") {
      update(item, { status, reason: `the items that it comes after could not be combined: ${reason}` });
      break;
    }
    item.start = head;
    const how = mended ? ", which an agent changed to fit" : "";
    item.warnings.push(`its branch starts from that of ${item.startsFrom}, and has a copy of ${other.name}${how}`);
  }
  return all;
}

/** A replay needs the run's one worktree. */
function inTurn<T>(queue: Queue, step: () => Promise<T>): Promise<T> {
  const turn = queue.landing.then(step);
  queue.landing = turn;
  return turn;
}

/** An item is free to change what it comes after, so it need not pass the checks of those. */
async function placeItem(
  queue: Queue,
  item: Item,
  { from, onto }: { from: string; onto: string },
  payer: Item,
): Promise<Placed> {
  phase(`land ${payer.name}`);
  const { options, items } = queue;
  const { replacedCheck } = await settings();
  const checkFor = (one: Partial<Item>): Check | undefined =>
    checkOf(replacedCheck ?? one.check ?? options.check ?? one.ship?.check, one.dir);
  const under = below(queue, item);
  const landed = items.filter((one) => one.status === "landed" && !under.includes(one));
  const { text, dir, rounds = options.rounds, ship } = item;
  const change = {
    from,
    head: item.head as string,
    item: text,
    maker: makerOf(queue, item),
    check: checkFor(item),
    dir,
    rounds,
  };
  const others = options.separate ? [] : besides(change.check, [{}, ...landed].map(checkFor));
  const placed = await place({ ...change, memory: ship?.memory, ownFiles: ship?.ownFiles, settle: true }, onto, others);
  for (const mender of placed.menders) charge(payer, mender);
  return placed;
}

/** Takes in the items that the user has dropped, revised or answered while the run went on. */
export async function catchUp(queue: Queue): Promise<void> {
  // The test kit has no other runs.
  const run = await readRun(runId).catch((error) => (error.code === "no-run" ? undefined : Promise.reject(error)));
  if (!run?.isStale) return;
  const join = run.joining?.map(({ id }) => id);
  const { head, layers } = await restacked(run, { join, rounds: queue.options.rounds });
  await git.reset(head);
  queue.tip = head;
  for (const item of queue.items) {
    const layer = layers.find(({ part, status }) => part.id === item.ship?.runId && status !== "stopped");
    if (layer?.status === "contained" && item.status === "landed") continue;
    if (layer)
      update(item, {
        status: "landed",
        reason: `it is commit ${layer.head.slice(0, 7)}`,
        done: true,
        head: layer.head,
      });
    else if (item.status === "landed")
      update(item, { status: "shipped", reason: "it was taken off the branch", done: false });
  }
}
