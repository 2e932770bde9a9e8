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

/** Everything that the interpreter reports, over all attempts at a run. */
export class Recorder {
  readonly events: FlowEvent[] = [];
  readonly sleepCalls: number[] = [];
  readonly steps: Map<string, { state: StepState; output?: unknown }> = new Map();
  readonly #seen = new Set<string>();

  /** `answered` is the step that this attempt answers. If it asks again, that is news. */
  hooks(beforeStep: (path: string) => void, answered?: string): FlowHooks {
    this.#seen.delete(`questionnaire-asked ${answered}`);
    this.#seen.delete(`interaction-requested ${answered}`);
    return {
      guest: (code) => code(),
      sleep: async (ms) => void this.sleepCalls.push(ms),
      beforeStep,
      onState: (path, state, output) => {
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
