import type { Entry, NewEntry, Store } from "@workflows/store";
import type { SavedError } from "../errors.ts";
import { isObject, type Json } from "../json.ts";
import type { Usage } from "../sessions/model.ts";
import type { TranscriptEntry } from "../sessions/transcript.ts";
import type { CallStart, Ending, EntryType, OutcomeSummary, Totals } from "./entries.ts";
import { type CallRecord, History } from "./history.ts";
import { addUsage, readTotals } from "./totals.ts";

/** The history of the process that holds the run's lock, which also writes it. */
export class Journal extends History {
  totals: Totals;
  readonly #children = new Map<number, CallRecord[]>();

  constructor(store: Store) {
    super(store);
    this.totals = readTotals(store);
    for (const call of this.calls.values()) this.callsOf(call.parent).push(call);
  }

  /** The calls that a run, or the child of the `run` call `parent`, made in earlier attempts. */
  callsOf(parent: number): CallRecord[] {
    const calls = this.#children.get(parent) ?? [];
    this.#children.set(parent, calls);
    return calls;
  }

  add(entry: NewEntry & { type: EntryType }, options?: { sync: boolean }): Entry {
    return this.store.append([entry], options)[0] as Entry;
  }

  start(start: CallStart, args: string): CallRecord {
    return this.apply(this.add({ type: "call-started", call: ++this.lastCall, data: start, detail: args }));
  }

  /** The call runs again, or has got its slot. Its time counts from here. */
  run({ id }: CallRecord): void {
    this.apply(this.add({ type: "call-running", call: id }));
  }

  /** The script came to a saved call by another path, so the call takes a new place at the end of the order. */
  move({ id }: CallRecord, cause: number): void {
    this.apply(this.add({ type: "call-moved", call: id, data: { cause } }));
  }

  succeed({ id }: CallRecord, json: string): void {
    this.apply(this.add({ type: "call-succeeded", call: id, detail: json }));
  }

  fail({ id }: CallRecord, error: SavedError): void {
    this.apply(this.add({ type: "call-failed", call: id, data: error }));
  }

  cancel({ id }: CallRecord): void {
    this.apply(this.add({ type: "call-cancelled", call: id }));
  }

  /** Paid output reaches the disk together with its price. */
  saveTranscript({ id }: CallRecord, entry: TranscriptEntry, usage?: Usage): void {
    const entries: NewEntry[] = [{ type: "transcript", call: id, detail: JSON.stringify(entry) }];
    if (usage) entries.push({ type: "usage", call: id, data: usage });
    this.store.append(entries, { sync: usage !== undefined });
    if (usage) this.totals = addUsage(this.totals, usage);
  }

  end(ending: Ending): void {
    const result: Json = ending.status === "finished" ? ending.result : null;
    const resultStatus = isObject(result) && typeof result.status === "string" ? result.status : undefined;
    const data: OutcomeSummary = { status: ending.status, resultStatus, totals: this.totals };
    this.add({ type: "outcome", data, detail: JSON.stringify(ending) }, { sync: true });
  }
}
