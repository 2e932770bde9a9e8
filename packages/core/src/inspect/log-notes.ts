import type { History } from "../journal/history.ts";
import { detailOf, readEntries, type SavedEntry } from "../journal/read.ts";
import type { LogEvent } from "./log-entries.ts";

/** Gives the lines of a `notes` entry. One that replaces another repeats its lines, and a log says each only once. */
export function noteReader(history: History): (entry: SavedEntry<"notes">) => LogEvent[] {
  const { store } = history;
  const placeOf = (entry: SavedEntry<"notes">): string =>
    `${entry.call} ${entry.data.cause ?? `at ${entry.seq}`} ${history.counts(entry)}`;
  const versions = Map.groupBy(readEntries(store, "notes"), placeOf);
  const linesOf = (entry: SavedEntry<"notes">): { type: "log" | "warning"; text: string }[] =>
    detailOf(store, entry).flatMap((note) => (note.type === "record" ? [] : [{ type: note.type, text: note.text }]));
  return (entry) => {
    const earlier = (versions.get(placeOf(entry)) ?? []).filter(({ seq }) => seq < entry.seq).map(linesOf);
    return linesOf(entry).filter(({ text }, index) => !earlier.some((lines) => lines[index]?.text === text));
  };
}
