/** Time, as a run sees it. Tests pass in their own, so that none waits for real minutes. */
export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
  /** For limits: calls `action` after `ms` awake, unless the function that it returns is called first. */
  after(ms: number, action: () => void): () => void;
  /** For waits: resolves once `now()` has reached `time`. Rejects with the signal's reason after an abort. */
  until(time: number, signal: AbortSignal): Promise<void>;
}

export const MINUTE_MS = 60_000;
export const HOUR_MS: number = 60 * MINUTE_MS;

/** A command, a turn or a step that has run this long gets a warning. */
export const SLOW_MS: number = 30 * MINUTE_MS;

/**
 * Node's timers run on through a sleep of macOS, and while a process is stopped. A limit is therefore counted in steps,
 * so that a suspension of any length uses up only one of them.
 */
const STEP_MS = 1000;
/** A limit leaves out the time asleep and a wait must not, so a wait looks at the time of day this often. */
const LOOK_EVERY_MS = 10_000;

export const systemClock: Clock = {
  now: () => Date.now(),
  after(ms, action) {
    let timer: NodeJS.Timeout;
    const start = (left: number): void => {
      timer = left > STEP_MS ? setTimeout(start, STEP_MS, left - STEP_MS) : setTimeout(action, left);
    };
    start(ms);
    return () => clearTimeout(timer);
  },
  async until(time, signal) {
    signal.throwIfAborted();
    while (Date.now() < time) await delay(systemClock, Math.min(time - Date.now(), LOOK_EVERY_MS), signal);
  },
};

/** Rejects with the signal's reason after an abort. */
export function delay(clock: Pick<Clock, "after">, ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const cancel = clock.after(ms, () => {
      signal?.removeEventListener("abort", abort);
      resolve();
    });
    function abort(): void {
      cancel();
      reject(signal?.reason);
    }
    signal?.addEventListener("abort", abort);
  });
}

/** As a user would give it to a flag, such as `90s`, `30m` or `8h`. */
export function durationText(ms: number): string {
  if (ms >= HOUR_MS && ms % HOUR_MS === 0) return `${ms / HOUR_MS}h`;
  if (ms >= MINUTE_MS && ms % MINUTE_MS === 0) return `${ms / MINUTE_MS}m`;
  return `${ms / 1000}s`;
}
