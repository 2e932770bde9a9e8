import { WorkflowError } from "../../base/errors.ts";
import { childController } from "../../engine/signals.ts";
import type { StepOptions } from "../build/types.ts";
import { LARGEST } from "../build/validate.ts";
import type { FlowRun, Visit } from "./flow-run.ts";

export interface Deadline {
  signal: AbortSignal;
  /** Starts the clock, unless it runs already. */
  start(): void;
  /** Holds the clock until the next `start`. */
  stop(): void;
}

/** A step's `maxDurationMs` as of now. A function may give the time that is left, which can be none. */
export async function limitOf(
  flow: FlowRun,
  { node, path, frame }: Visit<StepOptions>,
  isNewTry: boolean = true,
): Promise<number | undefined> {
  const { maxDurationMs } = node;
  if (typeof maxDurationMs !== "function") return maxDurationMs;
  const ms = await flow.guest(() => maxDurationMs({ ctx: flow.context(frame, path) }));
  if (typeof ms !== "number" || Number.isNaN(ms)) {
    throw new WorkflowError("bad-call", `its maxDurationMs gave ${String(ms)}; return a number of milliseconds`);
  }
  // Error time-budget: A step ran past `maxDurationMs`.
  const first = flow.firstLimits.get(path) ?? ms;
  flow.firstLimits.set(path, first);
  if (isNewTry && ms !== first) {
    flow.hooks.warn(
      `${path}: maxDurationMs is called for each try, and gave ${ms} for this one after ${first} for the first`,
    );
  }
  if (ms <= 0) throw new WorkflowError("time-budget", `its maxDurationMs gave ${ms}, which leaves it no time`);
  return Math.min(Math.ceil(ms), LARGEST);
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
  let leftMs = (limitMs ?? Infinity) - spentMs;
  function start(): void {
    if (limitMs === undefined || timer) return;
    end = performance.now() + leftMs;
    timer = setTimeout(() => controller.abort(overrun()), Math.max(0, leftMs));
  }
  function stop(): void {
    if (!timer) return;
    clearTimeout(timer);
    leftMs = end - performance.now();
    timer = undefined;
    end = Infinity;
  }
  try {
    const result = await action({ signal: controller.signal, start, stop });
    // Code that never yields keeps the timer from firing.
    if (performance.now() > end) throw overrun();
    return result;
  } finally {
    clearTimeout(timer);
    release();
  }
}
