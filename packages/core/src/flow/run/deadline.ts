import { WorkflowError } from "../../base/errors.ts";
import { childController } from "../../engine/signals.ts";

export interface Deadline {
  signal: AbortSignal;
  /** Starts the clock, unless it runs already. */
  start(): void;
}

/** Aborts `action` once `limitMs`, less `spentMs`, has passed on its clock. */
export async function withDeadline<T>(
  outer: AbortSignal,
  { limitMs, spentMs = 0 }: { limitMs?: number; spentMs?: number },
  action: (deadline: Deadline) => Promise<T>,
): Promise<T> {
  const { controller, release } = childController(outer);
  const overrun = (): Error => new WorkflowError("time-budget", `it ran past its maxDurationMs of ${limitMs}`);
  let timer: NodeJS.Timeout | undefined;
  let end = Infinity;
  function start(): void {
    if (limitMs === undefined || timer) return;
    end = performance.now() + limitMs - spentMs;
    timer = setTimeout(() => controller.abort(overrun()), Math.max(0, limitMs - spentMs));
  }
  try {
    const result = await action({ signal: controller.signal, start });
    // Code that never yields keeps the timer from firing.
    if (performance.now() > end) throw overrun();
    return result;
  } finally {
    clearTimeout(timer);
    release();
  }
}
