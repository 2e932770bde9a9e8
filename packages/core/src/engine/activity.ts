import type { Question } from "../journal/entries.ts";

/** What holds a run up when no work is left: its open questions, and the times at which its pauses end. */
export interface Standstill {
  questions: Question[];
  pauses: number[];
}

/** Counts what a run is doing, to tell when nothing in it gets on by itself. */
export class Activity {
  readonly #onStandstill: (standstill: Standstill) => void;
  readonly #questions = new Set<Question>();
  readonly #pauses = new Set<{ until: number }>();
  #working = 0;
  /** Only the newest look counts, since work may have been handed on after an earlier one was planned. */
  #looks = 0;

  constructor(onStandstill: (standstill: Standstill) => void) {
    this.#onStandstill = onStandstill;
  }

  async working<T>(action: () => Promise<T>): Promise<T> {
    this.#working++;
    try {
      return await action();
    } finally {
      this.#lessWork();
    }
  }

  async idle<T>(blocked: Promise<T>): Promise<T> {
    this.#lessWork();
    try {
      return await blocked;
    } finally {
      this.#working++;
    }
  }

  asking(question: Question, answered: Promise<void>): Promise<void> {
    return this.#held(this.#questions, question, answered);
  }

  pausing(until: number, over: Promise<void>): Promise<void> {
    return this.#held(this.#pauses, { until }, over);
  }

  async #held<T>(holds: Set<T>, hold: T, blocked: Promise<void>): Promise<void> {
    holds.add(hold);
    try {
      await this.idle(blocked);
    } finally {
      holds.delete(hold);
    }
  }

  #lessWork(): void {
    this.#working--;
    const look = ++this.#looks;
    if (!this.#standsStill()) return;
    // One piece of work hands over to the next within microtasks, so the count is settled by the next immediate.
    setImmediate(() => {
      if (look !== this.#looks || !this.#standsStill()) return;
      const questions = [...this.#questions].sort((a, b) => a.id - b.id);
      this.#onStandstill({ questions, pauses: [...this.#pauses].map(({ until }) => until) });
    });
  }

  #standsStill(): boolean {
    return this.#working === 0 && this.#questions.size + this.#pauses.size > 0;
  }
}
