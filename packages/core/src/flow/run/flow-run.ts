import { setImmediate } from "node:timers/promises";
import { inspect } from "node:util";
import { describeError, restoreError, type SavedError } from "../../base/errors.ts";
import type { Json } from "../../base/json.ts";
import { type CallSpec, isStoreFault, KeyedCalls } from "../../engine/call.ts";
import type { Scope } from "../../engine/scope.ts";
import { Slots } from "../../engine/slots.ts";
import { Stop } from "../../engine/stop.ts";
import type { AwaitAnswer } from "../../engine/together.ts";
import { walk } from "../build/tree.ts";
import type { RunContext, WorkflowNode } from "../build/types.ts";
import { fitted, fromSaved, toSaved } from "../values.ts";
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
  /** What the `maxDurationMs` function of a step gave for its first try, by path. */
  readonly firstLimits: Map<string, number> = new Map();
  /** The names of the workflow's arms, which are the keys of what `parallel` and `branch` give. */
  readonly arms: ReadonlySet<string>;
  #crash?: Stop;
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
    const arms = [...walk(workflow.nodes)].flatMap(({ node }) => ("arms" in node ? node.arms : []));
    this.arms = new Set(arms.map(({ name }) => name));
  }

  /** Whether the run has stopped because a step crashed. */
  get crashed(): boolean {
    return this.#crash !== undefined && this.scope.execution.stopped === this.#crash;
  }

  /** Stops the run at once, so that no other arm starts anything new. */
  crash(error: SavedError): Stop {
    const stop = Stop.failure(error);
    this.#crash ??= stop;
    this.scope.execution.stop(stop);
    return stop;
  }

  /** `input` as its schema takes it. A misfit is thrown a moment later, when the members beside it have their slots. */
  async fitInput(schema: object, input: unknown): Promise<unknown> {
    try {
      return fitted("input", schema, input);
    } catch (error) {
      await this.checkpoint();
      throw error;
    }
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
    const call = (): Promise<Json> => this.#call(key, spec, previous);
    if (this.calls.get(key)?.state === "succeeded") return call();
    // The call counts as work by itself, for as long as it is neither queued nor paused.
    return this.scope.execution.idle(this.#slots.use(this.scope.signal, call));
  }

  /** A call that ends well while a crash waits for it has completed all the same. */
  async #call(key: string, spec: CallSpec, previous?: number): Promise<Json> {
    const late = this.crashed;
    try {
      return await this.calls.call(key, spec, { previous });
    } catch (error) {
      const call = this.calls.get(key);
      if (late || !this.crashed || call?.state !== "succeeded") throw error;
      return JSON.parse(this.scope.execution.journal.result(call));
    }
  }

  /** Saves what a map, a condition or a selector gives, since it may read the clock or a file. */
  async decide(key: string, kind: string, label: string, code: () => unknown): Promise<unknown> {
    const evaluate = async (): Promise<Json> => toSaved(await this.guest(code), this.arms);
    const run = (): Promise<Json> => (kind === "map" ? this.begin(evaluate) : this.checkpoint().then(evaluate));
    return fromSaved(await this.#call(key, { kind, label, args: {}, run }));
  }

  /**
   * Runs code that has got its turn, and makes a crash wait for its result. Members that were let in together begin one
   * after another, so this also holds when the one before has crashed at once.
   */
  begin<T>(code: () => Promise<T>): Promise<T> {
    return this.scope.execution.paying(async () => {
      await this.checkpoint().catch((stop: unknown) => {
        if (!this.crashed || this.scope.signal.aborted) throw stop;
      });
      return code();
    });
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
