import { setImmediate } from "node:timers/promises";
import { inspect } from "node:util";
import { describeError, restoreError, type SavedError } from "../../base/errors.ts";
import type { Json } from "../../base/json.ts";
import { type CallSpec, isStoreFault, KeyedCalls } from "../../engine/call.ts";
import type { Scope } from "../../engine/scope.ts";
import { Slots } from "../../engine/slots.ts";
import { Stop } from "../../engine/stop.ts";
import type { AwaitAnswer } from "../../engine/together.ts";
import type { RunContext, WorkflowNode } from "../build/types.ts";
import { toSaved } from "../values.ts";
import type { FlowHooks } from "./events.ts";
import { type Frame, Results } from "./results.ts";

/** Unwinds a line of steps that was waiting for an answer when the run stopped. */
export class Blocked extends Error {}

/** A conversation, as the id of its last turn. */
export interface Thread {
  last?: number;
  /** The step that is using it. */
  user?: string;
}

/** A frame, with the way in which its line of steps waits for an answer. */
export type Line = Frame & { awaitAnswer: AwaitAnswer };

/** One execution of a node. */
export interface Visit<Node> {
  node: Node;
  path: string;
  frame: Line;
  input: unknown;
}

/** The key of a further call of a node. No name is empty, so no path has `//`. */
export function keyOf(path: string, part: string): string {
  return `${path}//${part}`;
}

/** What all steps share during one attempt at a typed run. */
export class FlowRun {
  readonly scope: Scope;
  readonly hooks: FlowHooks;
  readonly calls: KeyedCalls;
  readonly results: Results = new Results();
  readonly threads: Map<string, Thread> = new Map();
  readonly #slots: Slots;
  readonly #workflow: WorkflowNode;
  readonly #input: unknown;
  /** How many results of the author's code are waiting in `afterGuest`. */
  #unsaved = 0;

  constructor(scope: Scope, workflow: WorkflowNode, input: unknown, hooks: FlowHooks) {
    this.scope = scope;
    this.hooks = hooks;
    this.calls = new KeyedCalls(scope);
    this.#slots = new Slots(workflow.maxConcurrency);
    this.#workflow = workflow;
    this.#input = input;
  }

  /** The author's code gets copies: a change to a shared value would be missing after a resume. */
  context(frame: Frame, path: string): RunContext {
    return {
      runId: this.scope.runId,
      workflowName: this.#workflow.name,
      path,
      getInitData: <T>() => structuredClone(this.#input) as T,
      getStepResult: <T>(wanted: string) => this.results.read(wanted, frame, path) as T,
      scope(name) {
        let found: Frame | undefined = frame;
        while (found && name !== undefined && found.info?.name !== name) found = found.outer;
        return structuredClone(found?.info);
      },
    };
  }

  /** Calls the author's code, and gives its errors their place in the file. */
  async guest<T>(code: () => T): Promise<Awaited<T>> {
    try {
      return await this.hooks.guest(code);
    } catch (error) {
      const isData = typeof error === "object" && !(error instanceof Error);
      throw restoreError({ ...describeError(isData ? inspect(error) : error), location: this.hooks.locate?.(error) });
    } finally {
      const pause = this.hooks.afterGuest?.();
      if (pause) await this.#holdResult(pause);
    }
  }

  async #holdResult(pause: Promise<void>): Promise<void> {
    this.#unsaved++;
    await pause;
    this.#unsaved--;
    this.scope.signal.throwIfAborted();
  }

  /** Makes the call of a step. Only these hold a slot, so nested fan-out cannot deadlock. */
  work(key: string, spec: CallSpec, previous?: number): Promise<Json> {
    const call = (): Promise<Json> => this.calls.call(key, spec, { previous });
    if (this.calls.get(key)?.state === "succeeded") return call();
    // The call counts as work by itself, for as long as it is neither queued nor paused.
    return this.scope.execution.idle(this.#slots.use(this.scope.signal, call));
  }

  /** Saves what a map, a condition or a selector gives, since it may read the clock or a file. */
  async decide(key: string, kind: string, label: string, code: () => unknown): Promise<unknown> {
    const run = async (): Promise<Json> => {
      await this.checkpoint();
      return toSaved(await this.guest(code));
    };
    return ((await this.calls.call(key, { kind, label, args: {}, run })) as { output?: Json }).output;
  }

  /** Lets a signal in, which a row of instant steps would keep out, and throws if the run has stopped. */
  async checkpoint(): Promise<void> {
    // The next step may block for long, so finished ones are saved first.
    do await setImmediate();
    while (this.#unsaved > 0);
    if (this.scope.execution.stopped) throw this.scope.execution.stopped;
  }

  /** The error as a step's failure. Whatever is not the step's fault is thrown on, past retries and `optional`. */
  failure(error: unknown): SavedError {
    if (error instanceof Stop || error instanceof Blocked || isStoreFault(error)) throw error;
    if (this.scope.execution.stopped) throw this.scope.execution.stopped;
    return describeError(error);
  }

  async backOff(path: string, attempt: number, { message, code }: SavedError, ms: number = 0): Promise<void> {
    const { signal } = this.scope;
    this.hooks.onEvent({ type: "step-retry", path, attempt, error: message, code });
    // An aborted timer rejects with an error of its own, and not with the stop.
    if (ms > 0) await this.hooks.sleep(ms, signal).catch(() => signal.throwIfAborted());
  }
}
