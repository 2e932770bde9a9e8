import { describeError, restoreError, type SavedError } from "../base/errors.ts";
import type { Json, JsonObject } from "../base/json.ts";
import { hasRole } from "../journal/call-kinds.ts";
import type { CallStart } from "../journal/entries.ts";
import type { CallRecord } from "../journal/history.ts";
import type { Execution } from "./execution.ts";
import { machineFault } from "./machine-fault.ts";
import type { Scope } from "./scope.ts";
import { Cancelled, Stop } from "./stop.ts";

/** A durable call that has not been matched with the journal yet. */
export interface CallSpec {
  kind: string;
  label: string;
  /** Saved and shown. */
  args: JsonObject;
  /** What makes two calls of a kind identical, where that is not `args`. */
  identity?: Json;
  /** Of a `run`: the id that the child gets if the call is new. */
  runId?: string;
  /** Its failure is never what a script has tested for, so a fault of the machine in it holds the run. */
  isOurs?: { repository?: string };
  /** Throws to fail the call. A `Stop` suspends the run and leaves the call open. */
  run(call: CallRecord, signal: AbortSignal): Promise<Json>;
}

export type Outcome = { json: string } | { error: SavedError };

/** What an earlier attempt left, unless the call must run. */
export function hasOutcome({ replaysFailures }: Execution, call: CallRecord): boolean {
  return call.state === "succeeded" || (call.state === "failed" && replaysFailures);
}

/** A call that fails again gives its first error, so that the workflow takes the path that it took before. */
export function savedOutcome({ journal }: Execution, call: CallRecord): Outcome {
  return call.state === "succeeded" ? { json: journal.result(call) } : { error: call.firstError as SavedError };
}

export function recordCall(
  { execution, id: parent }: Scope,
  { kind, label, args, runId }: CallSpec,
  start: Pick<CallStart, "key" | "cause" | "phase" | "previous">,
): CallRecord {
  return execution.journal.start({ parent, ...start, kind, label, runId }, JSON.stringify(args));
}

/**
 * Runs a call and saves its outcome. It never rejects. `onOutcome` is called in the same tick as the save, so that the
 * order of those callbacks is the journal's order. It is not called for a call that was stopped or cancelled.
 */
export function perform(
  execution: Execution,
  call: CallRecord,
  spec: CallSpec,
  signal: AbortSignal,
  onOutcome: (outcome: Outcome) => void,
): Promise<void> {
  const { journal } = execution;
  const { id, parent, kind, label, phase } = call;

  async function attempt(): Promise<void> {
    if (call.startSeq < execution.startSeq) journal.run(call);
    execution.emit({ type: "call-started", id, parent, kind, label, phase });
    let json: string;
    try {
      signal.throwIfAborted();
      if (execution.host.dryRun && !hasRole(call, "child")) await execution.leaveOpen({ id, question: label }, signal);
      json = JSON.stringify(await spec.run(call, signal));
    } catch (error) {
      if (error instanceof Stop) return execution.stop(error);
      if (isStoreFault(error)) throw error;
      if (signal.aborted) return signal.reason instanceof Cancelled ? journal.cancel(call) : undefined;
      const fault =
        spec.isOurs && machineFault(describeError(error).message, [execution.host.runsDir, spec.isOurs.repository]);
      if (fault) return execution.stop(fault);
      journal.fail(call, describeError(error));
      return onOutcome(savedOutcome(execution, call));
    }
    journal.succeed(call, json);
    onOutcome({ json });
  }

  return execution.working(async () => {
    await attempt().catch((error) => execution.stop(new Stop({ status: "failed", error: describeError(error) })));
    execution.emit({ type: "call-ended", id, state: call.state });
  });
}

export function isStoreFault(error: unknown): boolean {
  return error instanceof Error && error.name === "StoreError";
}

/** Makes the calls of a scope that have a key of their own, unique in it, and so need no replay of their order. */
export class KeyedCalls {
  readonly #scope: Scope;
  readonly #calls: Map<string, CallRecord>;

  constructor(scope: Scope) {
    this.#scope = scope;
    this.#calls = new Map(scope.execution.journal.callsOf(scope.id).map((call) => [call.key, call]));
  }

  get(key: string): CallRecord | undefined {
    return this.#calls.get(key);
  }

  /** Gives the saved result, or runs the call. After a stop or an abort, it rejects with the reason. */
  async call(
    key: string,
    spec: CallSpec,
    options: { phase?: string; previous?: number; signal?: AbortSignal } = {},
  ): Promise<Json> {
    const { execution } = this.#scope;
    const { phase = null, previous, signal = this.#scope.signal } = options;
    if (execution.stopped) throw execution.stopped;
    const call = this.get(key) ?? recordCall(this.#scope, spec, { key, cause: 0, phase, previous });
    this.#calls.set(key, call);
    let outcome = hasOutcome(execution, call) ? savedOutcome(execution, call) : undefined;
    if (!outcome) {
      await perform(execution, call, spec, signal, (ended) => {
        outcome = ended;
      });
    }
    if (execution.stopped || !outcome) throw execution.stopped ?? signal.reason;
    if ("error" in outcome) throw restoreError(call.error ?? outcome.error);
    return JSON.parse(outcome.json);
  }
}
