import type { History } from "../journal/history.ts";
import { detailOf, readEntries } from "../journal/read.ts";

/** Something that the user has told the run's agents. */
export interface Steer {
  id: string;
  seq: number;
  at: number;
  text: string;
  /** The turn that it is for, or 0 for whichever comes first. */
  call: number;
  /** It is for the next turn of each child run. */
  all?: boolean;
  /** The turns that got it. */
  deliveredTo: number[];
}

/** Oldest first. A redo takes back a delivery but not the user's words, so they are delivered again. */
export function readSteers(history: History): Steer[] {
  const steers = readEntries(history.store, "steer", { details: true });
  if (steers.length === 0) return [];
  const deliveries = Map.groupBy(history.read("steer-delivered"), ({ data }) => data.id);
  return steers.map((entry) => ({
    id: entry.data.id,
    seq: entry.seq,
    at: entry.at,
    text: detailOf(history.store, entry),
    call: history.calls.has(entry.call) ? entry.call : 0,
    all: entry.data.all,
    deliveredTo: (deliveries.get(entry.data.id) ?? []).map(({ call }) => call),
  }));
}
