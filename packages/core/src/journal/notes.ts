import type { Note } from "./entries.ts";
import type { History } from "./history.ts";
import { detailOf } from "./read.ts";

/** `parent` is the `run` call of the child that made the note, or 0. The notes of one entry share its `seq`. */
export type SavedNote = Note & { seq: number; at: number; parent: number };

/** The log lines, warnings and records that still count, oldest first. */
export function readNotes(history: History): SavedNote[] {
  const entries = history.read("notes", { details: true });
  const newest = new Map(entries.map(({ seq, call, data }) => [`${call} ${data.cause ?? `at ${seq}`}`, seq]));
  const current = new Set(newest.values());
  return entries
    .filter(({ seq }) => current.has(seq))
    .flatMap((entry) => {
      const { seq, at, call: parent } = entry;
      return detailOf(history.store, entry).map((note) => ({ ...note, seq, at, parent }));
    });
}
