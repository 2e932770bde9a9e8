/**
 * Lets jobs go one after another, as long as each is quick. Jobs that share the processor all end as late as the last
 * of them, so nothing that follows them overlaps. In a line, the first is on to its next step while the others wait.
 */
export class Line {
  readonly #patienceMs: number;
  #last: Promise<void> = Promise.resolve();

  /** A job that takes longer than `patienceMs` is waiting for something, or is large, and the next starts beside it. */
  constructor(patienceMs: number) {
    this.#patienceMs = patienceMs;
  }

  async join<T>(job: () => Promise<T>): Promise<T> {
    const [before, own] = [this.#last, Promise.withResolvers<void>()];
    this.#last = own.promise;
    await before;
    const timer = setTimeout(own.resolve, this.#patienceMs);
    try {
      return await job();
    } finally {
      clearTimeout(timer);
      own.resolve();
    }
  }
}
