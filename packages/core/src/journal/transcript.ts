import type { Store } from "@workflows/store";
import type { TranscriptEntry } from "../base/transcript.ts";
import { type Format1Entry, fromFormat1 } from "./format-1.ts";
import { detailOf, type SavedEntry } from "./read.ts";

/** What a `transcript` entry holds, whichever format it was saved in. */
export function transcriptOf(store: Store, entry: SavedEntry<"transcript">): TranscriptEntry {
  const saved = detailOf(store, entry) as TranscriptEntry | Format1Entry;
  return "type" in saved ? fromFormat1(saved) : saved;
}
