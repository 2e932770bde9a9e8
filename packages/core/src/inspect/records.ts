import type { Json } from "../base/json.ts";
import type { History } from "../journal/history.ts";
import { migratedRecords } from "../journal/migrations.ts";
import { readNotes } from "../journal/notes.ts";

/** A fact that a script saved with `record`. */
export interface ShownRecord {
  kind: string;
  data: Json;
  phase: string | null;
  at: string;
}

/** By the `run` call of the child that made them, or 0. Oldest first. */
export function readRecords(history: History): Map<number, ShownRecord[]> {
  const records = new Map<number, ShownRecord[]>();
  for (const note of [...readNotes(history), ...migratedRecords(history)]) {
    if (note.type !== "record") continue;
    const own = records.get(note.parent) ?? [];
    own.push({ kind: note.kind, data: note.data, phase: note.phase, at: new Date(note.at).toISOString() });
    records.set(note.parent, own);
  }
  return records;
}
