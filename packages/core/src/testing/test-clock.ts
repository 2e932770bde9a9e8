import { type Clock, delay } from "../base/clock.ts";

export interface TestClock extends Clock {
  /** Moves the time on, and fires the limits and waits that come due, in order. */
  advance(ms: number): void;
}

export interface TestClockOptions {
  /** The time at which it starts. The default is now. */
  start?: number;
  /** Jumps over each `sleep` and each wait for a provider, shortest first. A jump brings no limit nearer. */
  skipsWaits?: boolean;
}

interface Timer {
  due: number;
  action(): void;
}

/** Long enough for scripted calls that are under way to end first, as they would before a real wait did. */
const SKIP_AFTER_MS = 5;

/** A clock that moves only when it is told to. */
export function testClock({ start = Date.now(), skipsWaits = false }: TestClockOptions = {}): TestClock {
  let now = start;
  const limits = new Set<Timer>();
  const waits = new Set<Timer>();
  let skipping = false;

  function add(timers: Set<Timer>, ms: number, action: () => void): () => void {
    const timer = { due: now + ms, action };
    timers.add(timer);
    return () => void timers.delete(timer);
  }

  function fire(timer: Timer): void {
    limits.delete(timer);
    waits.delete(timer);
    now = Math.max(now, timer.due);
    timer.action();
  }

  function skipSoon(): void {
    if (skipping) return;
    skipping = true;
    setTimeout(() => {
      skipping = false;
      const wait = earliest(waits);
      if (!wait) return;
      for (const limit of limits) limit.due += Math.max(0, wait.due - now);
      fire(wait);
      skipSoon();
    }, SKIP_AFTER_MS);
  }

  return {
    now: () => now,
    after: (ms, action) => add(limits, ms, action),
    async until(time, signal) {
      signal.throwIfAborted();
      if (time <= now) return;
      if (skipsWaits) skipSoon();
      await delay({ after: (ms, action) => add(waits, ms, action) }, time - now, signal);
    },
    advance(ms) {
      const end = now + ms;
      const next = (): Timer | undefined => earliest([...limits, ...waits]);
      for (let timer = next(); timer && timer.due <= end; timer = next()) fire(timer);
      now = end;
    },
  };
}

function earliest(timers: Iterable<Timer>): Timer | undefined {
  return [...timers].sort((a, b) => a.due - b.due)[0];
}
