import type { Pause } from "../journal/entries.ts";
import type { History } from "../journal/history.ts";
import { lastEntry } from "../journal/read.ts";

/** The pauses that the latest attempt is in, or was in when it ended. The one that ends soonest comes first. */
export function openPauses(history: History): (Pause & { call: number })[] {
  const after = lastEntry(history.store, "attempt")?.seq;
  const newest = new Map(history.read(["pause", "pause-ended"], { after }).map((entry) => [entry.call, entry]));
  return [...newest.values()]
    .flatMap(({ type, call, data }) => (type === "pause" ? { call, ...data } : []))
    .filter(({ call }) => history.calls.get(call)?.state === "open")
    .sort((a, b) => a.until - b.until);
}
