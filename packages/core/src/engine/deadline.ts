import type { Store } from "@workflows/store";
import { durationText } from "../base/clock.ts";
import { readEntries } from "../journal/read.ts";
import { requiredEntry } from "../journal/saved-run.ts";
import { Stop } from "./stop.ts";

export interface Deadline {
  time: number;
  stop: Stop;
}

/**
 * A start and each resume save the settings, and so get the whole time. It counts from their first attempt: a wait for
 * a worker takes none of it, and a change of workers adds none.
 */
export function deadlineOf(store: Store): Deadline | undefined {
  const { seq, data } = requiredEntry(store, "settings");
  const [first] = readEntries(store, "attempt", { after: seq });
  if (data.deadlineMs === undefined || !first) return undefined;
  const limit = durationText(data.deadlineMs);
  const message = `the run has reached its deadline of ${limit}; a resume gets another ${limit}, or what its --deadline says`;
  // Error deadline-reached: The run has used up its --deadline.
  const stop = new Stop({ status: "failed", error: { code: "deadline-reached", message } });
  return { time: first.at + data.deadlineMs, stop };
}
