import type { Store } from "@workflows/store";
import type { SavedError } from "../base/errors.ts";
import type { JsonObject } from "../base/json.ts";
import type { CallStart, EntryType } from "./entries.ts";
import { detailOf, type Filter, readEntries, type SavedEntry } from "./read.ts";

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

const CALL_TYPES = [
  "call-started",
  "call-running",
  "call-moved",
  "call-succeeded",
  "call-failed",
  "call-cancelled",
] as const;

/** What a `call-restarted` entry takes back. */
const TURN_TYPES: ReadonlySet<EntryType> = new Set(["transcript", "steer-delivered"]);

export type CallEntry = SavedEntry<(typeof CALL_TYPES)[number]>;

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
    const rewinds = readEntries(store, "rewind").filter(({ seq }) => seq < before);
    this.#rewinds = rewinds.map(({ seq, data }) => ({ seq, to: data.to }));
    this.#rewinds.push({ to: before, seq: Infinity });
    for (const entry of readEntries(store, CALL_TYPES)) {
      this.lastCall = Math.max(this.lastCall, entry.call);
      if (this.counts(entry)) this.apply(entry);
    }
  }

  counts({ seq }: { seq: number }): boolean {
    return !this.#rewinds.some((rewind) => seq >= rewind.to && seq < rewind.seq);
  }

  read<T extends EntryType>(types: T | readonly T[], filter?: Filter): SavedEntry<T>[] {
    const entries = readEntries(this.store, types, filter).filter((entry) => this.counts(entry));
    if (!entries.some(({ type }) => TURN_TYPES.has(type))) return entries;
    const restarts = new Map(this.read("call-restarted", { call: filter?.call }).map(({ call, seq }) => [call, seq]));
    return entries.filter(({ type, call, seq }) => !TURN_TYPES.has(type) || seq > (restarts.get(call) ?? 0));
  }

  args(call: CallRecord): JsonObject {
    return detailOf(this.store, { type: "call-started", seq: call.startSeq });
  }

  /** The JSON text of a call's result. */
  result(call: CallRecord): string {
    const seq = call.endSeq as number;
    this.#smallResults ??= this.store.smallDetails("call-succeeded", 1024);
    const saved = this.#smallResults.get(seq) ?? (this.store.detail(seq) as string);
    // A reload gives today's stages the results that an earlier release saved, which lack these lists.
    const isOld = call.label === "pending" && call.kind === "git" && !saved.includes('"submodules":');
    return isOld ? JSON.stringify({ links: [], submodules: [], bySetUp: [], ...JSON.parse(saved) }) : saved;
  }

  protected apply({ seq, at, type, call: id, data }: CallEntry): CallRecord {
    if (type === "call-started") {
      const started: CallRecord = Object.assign(data, {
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
      call.cause = data.cause;
      call.place &&= seq;
    } else {
      call.state = type === "call-succeeded" ? "succeeded" : type === "call-failed" ? "failed" : "cancelled";
      call.endSeq = seq;
      call.endedAt = at;
      if (call.state !== "cancelled") call.place ??= seq;
      if (type === "call-failed") {
        call.error = data;
        call.firstError ??= call.error;
      }
    }
    return call;
  }
}
