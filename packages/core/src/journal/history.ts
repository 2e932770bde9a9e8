import type { Entry, Query, Store } from "@workflows/store";
import type { SavedError } from "../errors.ts";
import type { CallStart, EntryType } from "./entries.ts";

/** One call, as all of its entries leave it. */
export interface CallRecord extends CallStart {
  /** The call's number in its store, from 1. */
  id: number;
  state: "open" | "succeeded" | "failed" | "cancelled";
  /** The entry that holds its arguments. */
  startSeq: number;
  /** The entry that ended its latest attempt, and holds its result. */
  endSeq?: number;
  /** Outcomes reach the script in this order. A call keeps the place of its first outcome. */
  place?: number;
  startedAt: number;
  endedAt?: number;
  firstError?: SavedError;
  error?: SavedError;
}

const CALL_TYPES: readonly EntryType[] = [
  "call-started",
  "call-running",
  "call-moved",
  "call-succeeded",
  "call-failed",
  "call-cancelled",
];

/** Reads a store without the entries that a redo has superseded. */
export class History {
  readonly store: Store;
  /** In the order in which they started. */
  readonly calls: Map<number, CallRecord> = new Map();
  /** The highest call number that was ever given. */
  lastCall = 0;
  #smallResults?: Map<number, string>;
  readonly #rewinds: { to: number; seq: number }[];

  /** With `before`, it is the history as it stood just before that entry. */
  constructor(store: Store, before = Infinity) {
    this.store = store;
    const rewinds = store.read({ types: ["rewind"] }).filter(({ seq }) => seq < before);
    this.#rewinds = rewinds.map(({ seq, data }) => ({ seq, to: (data as { to: number }).to }));
    this.#rewinds.push({ to: before, seq: Infinity });
    for (const entry of store.read({ types: CALL_TYPES })) {
      this.lastCall = Math.max(this.lastCall, entry.call);
      if (this.counts(entry)) this.apply(entry);
    }
  }

  counts({ seq }: { seq: number }): boolean {
    return !this.#rewinds.some((rewind) => seq >= rewind.to && seq < rewind.seq);
  }

  read(type: EntryType, query: Omit<Query, "types"> = {}): Entry[] {
    return this.store.read({ ...query, types: [type] }).filter((entry) => this.counts(entry));
  }

  /** The JSON text of a call's result. */
  result(call: CallRecord): string {
    const seq = call.endSeq as number;
    this.#smallResults ??= this.store.smallDetails("call-succeeded", 1024);
    return this.#smallResults.get(seq) ?? (this.store.detail(seq) as string);
  }

  protected apply({ seq, at, type, call: id, data }: Entry): CallRecord {
    if (type === "call-started") {
      const started: CallRecord = Object.assign(data as CallStart, {
        id,
        state: "open" as const,
        startSeq: seq,
        startedAt: at,
      });
      this.calls.set(id, started);
      return started;
    }
    const call = this.calls.get(id) as CallRecord;
    if (type === "call-running") {
      Object.assign(call, { state: "open", startedAt: at, endedAt: undefined, endSeq: undefined, error: undefined });
    } else if (type === "call-moved") {
      call.cause = (data as { cause: number }).cause;
      call.place &&= seq;
    } else {
      call.state = type === "call-succeeded" ? "succeeded" : type === "call-failed" ? "failed" : "cancelled";
      call.endSeq = seq;
      call.endedAt = at;
      if (call.state !== "cancelled") call.place ??= seq;
      if (call.state === "failed") {
        call.error = data as SavedError;
        call.firstError ??= call.error;
      }
    }
    return call;
  }
}
