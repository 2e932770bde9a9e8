import type { Store } from "@workflows/store";
import { hasRole } from "../../journal/call-kinds.ts";
import type { EntryType } from "../../journal/entries.ts";
import type { SavedEntry } from "../../journal/read.ts";
import { transcriptOf } from "../../journal/transcript.ts";

/** These say nothing about the disk. Any other entry is taken to. */
const WITHOUT_FILES: ReadonlySet<EntryType> = new Set<EntryType>([
  "call-started",
  "call-running",
  "call-moved",
  "usage",
  "notes",
  "question",
  "answer",
  "steer",
  "steer-delivered",
  "pause",
  "pause-ended",
]);

/** Follows a journal, and knows the `seq` of the latest entry of each sort that calls for a checkpoint. */
export class Milestones {
  /** The outcome of a call that did work. */
  outcome: number;
  /** What a request cost, or a tool gave. */
  progress = 0;
  /** An entry after which the files may differ. */
  change = 0;
  /** An entry that is only true together with the disk: a change, or a snapshot. */
  disk = 0;
  #seen: number;
  readonly #store: Store;
  readonly #bookkeeping = new Set<number>();

  /** The start of an attempt, which comes after `published`, counts as an outcome. */
  constructor(store: Store, published: number) {
    this.#store = store;
    this.#seen = published;
    this.outcome = published + 1;
  }

  /** Reads on, and gives the `seq` of the journal's last entry. */
  update(): number {
    for (const entry of this.#store.read({ after: this.#seen }) as SavedEntry[]) {
      this.#seen = entry.seq;
      this.#note(entry);
    }
    return this.#seen;
  }

  #note(entry: SavedEntry): void {
    const { seq, type, call } = entry;
    if (entry.type === "call-started" && hasRole(entry.data, "bookkeeping")) this.#bookkeeping.add(call);
    if (type === "usage") this.progress = seq;
    if (WITHOUT_FILES.has(type) || this.#bookkeeping.has(call)) return;
    if (entry.type === "transcript") {
      if (transcriptOf(this.#store, entry).event?.type !== "result") return;
      this.progress = seq;
    }
    if (type === "call-succeeded" || type === "call-failed") this.outcome = seq;
    if (type !== "snapshot") this.change = seq;
    this.disk = seq;
  }
}
