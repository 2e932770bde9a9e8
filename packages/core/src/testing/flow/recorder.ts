import type { FlowHooks, StepState } from "../../flow/run/events.ts";
import type { FlowEvent } from "./test-run.ts";

/** These come again whenever a resume passes their place. */
const REPLAYED: ReadonlySet<string> = new Set([
  "branch-arm",
  "loop-iteration",
  "foreach-item-started",
  "foreach-item-completed",
  "questionnaire-asked",
  "interaction-requested",
]);

type Sleep = (ms: number, signal: AbortSignal) => unknown;

/** Everything that the interpreter reports, over all attempts at a run. */
export class Recorder {
  readonly events: FlowEvent[] = [];
  readonly sleepCalls: number[] = [];
  readonly steps: Map<string, { state: StepState; output?: unknown }> = new Map();
  /** By step name. */
  readonly turns: Map<string, number> = new Map();
  readonly warnings: string[];
  /** The step that ended the newest attempt, by its crash or by being cancelled. */
  endedAt?: string;
  readonly #seen = new Set<string>();
  readonly #sleep?: Sleep;

  constructor(warnings: string[], sleep?: Sleep) {
    this.warnings = warnings;
    this.#sleep = sleep;
  }

  /** `answered` is the step that this attempt answers. If it asks again, that is news. */
  hooks(beforeStep: (path: string) => void, answered?: string): FlowHooks {
    this.#seen.delete(`questionnaire-asked ${answered}`);
    this.#seen.delete(`interaction-requested ${answered}`);
    this.endedAt = undefined;
    return {
      guest: (code) => code(),
      sleep: async (ms, signal) => {
        this.sleepCalls.push(ms);
        await this.#sleep?.(ms, signal);
      },
      warn: (message) => void this.warnings.push(message),
      onTurn: (step) => void this.turns.set(step, (this.turns.get(step) ?? 0) + 1),
      onMap: (event) => void this.events.push(event),
      beforeStep,
      onState: (path, state, output) => {
        if (state === "crashed" || state === "cancelled") this.endedAt ??= path;
        // A crash unwinds the constructs around it as any stop does.
        const holdsCrash = (): boolean =>
          [...this.steps].some(([inner, step]) => step.state === "crashed" && isInside(inner, path));
        this.steps.set(path, { state: state === "cancelled" && holdsCrash() ? "crashed" : state, output });
      },
      onEvent: (event) => {
        const key = `${event.type} ${event.path}`;
        if (this.#seen.has(key)) return;
        if (REPLAYED.has(event.type)) this.#seen.add(key);
        this.events.push(event);
      },
    };
  }
}

export function isInside(inner: string, outer: string): boolean {
  return inner.startsWith(outer) && /^[/#@]/.test(inner.slice(outer.length));
}
