interface Waiter {
  start(): void;
  abort(reason: unknown): void;
}

/** Lets a fixed number of holders in, first come first served. */
export class Slots {
  #free: number;
  #holds = 0;
  #freedDuringHold = 0;
  readonly #idle: (wait: Promise<void>) => Promise<void>;
  readonly #queue = new Set<Waiter>();
  // Adding a listener takes time for each one already there, so a wide fan-out shares one.
  readonly #bySignal = new WeakMap<AbortSignal, Set<Waiter>>();

  /** Each wait for a slot passes through `idle`. */
  constructor(size: number, idle = (wait: Promise<void>): Promise<void> => wait) {
    this.#free = size;
    this.#idle = idle;
  }

  /** `onWaited` is called when the slot was not free at once. */
  async use<T>(signal: AbortSignal, action: () => Promise<T>, onWaited?: () => void): Promise<T> {
    signal.throwIfAborted();
    const waits = this.#free === 0;
    if (waits) await this.#idle(this.#wait(signal));
    else this.#free--;
    try {
      signal.throwIfAborted();
      if (waits) onWaited?.();
      return await action();
    } finally {
      // The outcome may end the run, and should get the chance before the next holder starts.
      if (this.#queue.size > 0) setImmediate(() => this.#release());
      else this.#release();
    }
  }

  /** Keeps those who wait from getting a slot until the function that it returns is called. */
  hold(): () => void {
    this.#holds++;
    return () => {
      if (--this.#holds > 0) return;
      for (; this.#freedDuringHold > 0; this.#freedDuringHold--) this.#release();
    };
  }

  #wait(signal: AbortSignal): Promise<void> {
    const waiters = this.#bySignal.get(signal) ?? this.#watch(signal);
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        waiters.delete(waiter);
        this.#queue.delete(waiter);
      };
      const waiter: Waiter = {
        start() {
          leave();
          resolve();
        },
        abort(reason) {
          leave();
          reject(reason);
        },
      };
      waiters.add(waiter);
      this.#queue.add(waiter);
    });
  }

  #watch(signal: AbortSignal): Set<Waiter> {
    const waiters = new Set<Waiter>();
    this.#bySignal.set(signal, waiters);
    signal.addEventListener("abort", () => {
      for (const waiter of waiters) waiter.abort(signal.reason);
    });
    return waiters;
  }

  #release(): void {
    const next = this.#queue.values().next().value;
    if (!next) this.#free++;
    else if (this.#holds > 0) this.#freedDuringHold++;
    else next.start();
  }
}
