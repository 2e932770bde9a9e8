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
  readonly #byCause = new Map<string, Set<CallRecord>>();

  constructor(calls: Iterable<CallRecord>) {
    for (const call of calls) {
      this.#byKey.set(call.key, (this.#byKey.get(call.key) ?? new Set()).add(call));
      const place = causeKey(call.key, call.cause);
      this.#byCause.set(place, (this.#byCause.get(place) ?? new Set()).add(call));
    }
  }

  has(key: string): boolean {
    return Boolean(this.#byKey.get(key)?.size);
  }

  /** Takes the first call with this key that had the same cause. */
  takeExact(key: string, cause: number): CallRecord | undefined {
    return this.#take(this.#byCause.get(causeKey(key, cause)));
  }

  takeAny(key: string): CallRecord | undefined {
    return this.#take(this.#byKey.get(key));
  }

  #take(calls: Set<CallRecord> | undefined): CallRecord | undefined {
    const call = calls?.values().next().value;
    if (!call) return undefined;
    this.#byKey.get(call.key)?.delete(call);
    this.#byCause.get(causeKey(call.key, call.cause))?.delete(call);
    return call;
  }
}

function causeKey(key: string, cause: number): string {
  return `${cause} ${key}`;
}
