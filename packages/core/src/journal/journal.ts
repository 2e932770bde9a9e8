import type { Entry, NewEntry, Store } from "@workflows/store";
import type { SavedError } from "../base/errors.ts";
import { isObject, type Json } from "../base/json.ts";
import type { Usage } from "../base/model.ts";
import type { Secrets } from "../base/secrets/secrets.ts";
import type { TranscriptEntry } from "../base/transcript.ts";
import type { CallStart, Ending, OutcomeSummary, Totals } from "./entries.ts";
import { type CallEntry, type CallRecord, History } from "./history.ts";
import { type Draft, readEntries, type SavedEntry, toEntry } from "./read.ts";
import { SecretMarker } from "./secret-marks.ts";
import { addUsage, readTotals } from "./totals.ts";

/** The history of the process that holds the run's lock, which also writes it. */
export class Journal extends History {
  totals: Totals;
  readonly secrets: Secrets;
  readonly #marker: SecretMarker;
  #requests?: number;
  readonly #children = new Map<number, CallRecord[]>();

  constructor(store: Store) {
    super(store);
    this.totals = readTotals(store);
    this.#marker = new SecretMarker(store);
    this.secrets = this.#marker.secrets;
    for (const call of this.calls.values()) this.callsOf(call.parent).push(call);
  }

  /** How many model requests the run has made, in every attempt. */
  get requests(): number {
    this.#requests ??= readEntries(this.store, "usage").length;
    return this.#requests;
  }

  /** The calls that a run, or the child of the `run` call `parent`, made in earlier attempts. */
  callsOf(parent: number): CallRecord[] {
    const calls = this.#children.get(parent) ?? [];
    this.#children.set(parent, calls);
    return calls;
  }

  add(entry: Draft, options?: { sync: boolean }): SavedEntry {
    return this.#append([toEntry(entry)], options) as SavedEntry;
  }

  /** Gives the first entry as it was saved. */
  #append(entries: NewEntry[], options?: { sync: boolean }): Entry {
    return this.store.append(this.#marker.withMarks(entries), options)[0] as Entry;
  }

  /** Arguments and results come as JSON text already. */
  #addToCall(entry: NewEntry & { type: CallEntry["type"] }): CallRecord {
    return this.apply(this.#append([entry]) as CallEntry);
  }

  start(start: CallStart, args: string): CallRecord {
    return this.#addToCall({ type: "call-started", call: ++this.lastCall, data: start, detail: args });
  }

  /** The call runs again, or has got its slot. Its time counts from here. */
  run({ id }: CallRecord): void {
    this.#addToCall({ type: "call-running", call: id });
  }

  /** The script came to a saved call by another path, so the call takes a new place at the end of the order. */
  move({ id }: CallRecord, cause: number): void {
    this.#addToCall({ type: "call-moved", call: id, data: { cause } });
  }

  succeed({ id }: CallRecord, json: string): void {
    this.#addToCall({ type: "call-succeeded", call: id, detail: json });
  }

  fail({ id }: CallRecord, error: SavedError): void {
    this.#addToCall({ type: "call-failed", call: id, data: error });
  }

  cancel({ id }: CallRecord): void {
    this.#addToCall({ type: "call-cancelled", call: id });
  }

  /** Paid output reaches the disk together with its price. */
  saveTranscript({ id }: CallRecord, entry: TranscriptEntry, usage?: Usage): void {
    const entries: Draft[] = [{ type: "transcript", call: id, detail: entry }];
    if (usage) entries.push({ type: "usage", call: id, data: usage });
    this.#append(entries.map(toEntry), { sync: usage !== undefined });
    if (!usage) return;
    this.totals = addUsage(this.totals, usage);
    if (this.#requests !== undefined) this.#requests++;
  }

  end(ending: Ending): void {
    const result: Json = ending.status === "finished" ? ending.result : null;
    const resultStatus = isObject(result) && typeof result.status === "string" ? result.status : undefined;
    const data: OutcomeSummary = { status: ending.status, resultStatus, totals: this.totals };
    this.add({ type: "outcome", data, detail: ending }, { sync: true });
  }
}
