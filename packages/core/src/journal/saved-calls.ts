import type { CallRecord } from "./history.ts";

/**
 * The calls of earlier attempts that the script has not made again yet.
 *
 * Identical calls are told apart by their cause first and by their position second. Position alone holds while a resume
 * takes the old path. But a caught failure may now succeed, and then its branch reaches a call sooner than the branch
 * that owns the saved result.
 */
export class SavedCalls {
  readonly #byKey = new Map<string, Set<CallRecord>>();
  readonly #byCause = new Map<number, Map<string, Set<CallRecord>>>();
  readonly #calls: readonly CallRecord[];
  /** The calls from here on are in neither map yet. A resume that makes them in their old order never needs the maps. */
  #next = 0;

  constructor(calls: readonly CallRecord[]) {
    this.#calls = calls;
  }

  has(key: string): boolean {
    this.#indexTheRest();
    return Boolean(this.#byKey.get(key)?.size);
  }

  /** Takes the first call with this key that had the same cause. */
  takeExact(key: string, cause: number): CallRecord | undefined {
    const next = this.#calls[this.#next];
    if (next?.cause === cause && next.key === key) return this.#calls[this.#next++];
    this.#indexTheRest();
    return this.#take(this.#byCause.get(cause)?.get(key));
  }

  /** Takes the nearest call with this key that followed from `cause` by way of calls that are no longer made. */
  takeDescendant(key: string, cause: number): CallRecord | undefined {
    const causes = new Set([cause]);
    for (const id of causes) {
      const found = this.takeExact(key, id);
      if (found) return found;
      for (const calls of this.#byCause.get(id)?.values() ?? []) for (const call of calls) causes.add(call.id);
    }
    return undefined;
  }

  takeAny(key: string): CallRecord | undefined {
    this.#indexTheRest();
    return this.#take(this.#byKey.get(key));
  }

  #indexTheRest(): void {
    for (; this.#next < this.#calls.length; this.#next++) {
      const call = this.#calls[this.#next] as CallRecord;
      const siblings = this.#byCause.get(call.cause) ?? new Map();
      this.#byCause.set(call.cause, siblings);
      for (const index of [this.#byKey, siblings]) index.set(call.key, (index.get(call.key) ?? new Set()).add(call));
    }
  }

  #take(calls: Set<CallRecord> | undefined): CallRecord | undefined {
    const call = calls?.values().next().value;
    if (!call) return undefined;
    this.#byKey.get(call.key)?.delete(call);
    this.#byCause.get(call.cause)?.get(call.key)?.delete(call);
    return call;
  }
}
