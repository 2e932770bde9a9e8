import { type Clock, durationText, SLOW_MS } from "../base/clock.ts";
import { hasRole } from "../journal/call-kinds.ts";
import type { CallRecord, History } from "../journal/history.ts";
import type { RunEvent } from "./events.ts";

export function slowWarning(what: string, parent?: number): RunEvent & { type: "warning" } {
  const message = `${what} has run for ${durationText(SLOW_MS)} and has not ended`;
  // Error slow: A command has run for 30 minutes (a warning).
  return { type: "warning", code: "slow", message, ...(parent && { parent }) };
}

/** Warns of a turn or a step that takes long, not counting its time in a queue or a pause. The shell times commands. */
export class SlowCalls {
  readonly #history: History;
  readonly #clock: Clock;
  readonly #emit: (event: RunEvent) => void;
  readonly #timers = new Map<number, () => void>();

  constructor(history: History, clock: Clock, emit: (event: RunEvent) => void) {
    this.#history = history;
    this.#clock = clock;
    this.#emit = emit;
  }

  observe(event: RunEvent): void {
    const { type } = event;
    if (type === "paused" || type === "call-ended") this.#cancel(event.id);
    if (type === "turn-started" || type === "pause-ended" || (type === "call-started" && hasRole(event, "step"))) {
      const call = this.#history.calls.get(event.id) as CallRecord;
      // The wait for news of a pull request has pauses too, and is meant to take long.
      if (hasRole(call, "turn") || hasRole(call, "step")) this.#start(call);
    }
  }

  #start(call: CallRecord): void {
    const { id, label, parent } = call;
    this.#cancel(id);
    const what = `${hasRole(call, "turn") ? "the turn of" : "the step"} ${label} (call ${id})`;
    const warn = (): void => this.#emit(slowWarning(what, parent));
    this.#timers.set(id, this.#clock.after(SLOW_MS, warn));
  }

  #cancel(id: number): void {
    this.#timers.get(id)?.();
    this.#timers.delete(id);
  }
}
