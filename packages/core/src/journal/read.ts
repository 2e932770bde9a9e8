// The typed way into a store. Outside this folder, only code that copies a journal whole uses the store's own methods.
import type { NewEntry, Query, Store } from "@workflows/store";
import type { Entries, EntryType } from "./entries.ts";

type DataOf<T extends EntryType> = "data" extends keyof Entries[T]
  ? Exclude<Entries[T]["data" & keyof Entries[T]], undefined>
  : null;
export type DetailOf<T extends EntryType> = Entries[T] extends { detail: infer Detail } ? Detail : never;

export type SavedEntry<T extends EntryType = EntryType> = {
  [Type in T]: { seq: number; at: number; call: number; type: Type; data: DataOf<Type>; detail?: string };
}[T];

/** An entry to save, with its detail as a value. */
export type Draft = { [Type in EntryType]: { type: Type; call?: number; at?: number } & Entries[Type] }[EntryType];

export type Filter = Omit<Query, "types">;

/** Oldest first, with those that a redo has superseded. `History.read` leaves those out. */
export function readEntries<T extends EntryType>(
  store: Store,
  types: T | readonly T[],
  filter?: Filter,
): SavedEntry<T>[] {
  return store.read({ ...filter, types: [types].flat() }) as SavedEntry<T>[];
}

export function lastEntry<T extends EntryType>(
  store: Store,
  types: T | readonly T[],
  filter?: Filter,
): SavedEntry<T> | undefined {
  return store.last({ ...filter, types: [types].flat() }) as SavedEntry<T> | undefined;
}

/** It costs no further read if the entry was read with `details`. */
export function detailOf<T extends EntryType>(
  store: Store,
  entry: { type: T; seq: number; detail?: string },
): DetailOf<T> {
  return JSON.parse(entry.detail ?? store.detail(entry.seq) ?? "null");
}

export function toEntry(draft: Draft): NewEntry {
  return "detail" in draft ? { ...draft, detail: JSON.stringify(draft.detail) } : draft;
}

export function saveEntries(store: Store, drafts: readonly Draft[], options?: { sync: boolean }): SavedEntry[] {
  return store.append(drafts.map(toEntry), options) as SavedEntry[];
}
