import { isSetUp } from "../calls/setup.ts";
import { type CallSpec, hasOutcome, type Outcome, perform, recordCall, savedOutcome } from "../engine/call.ts";
import type { Progress } from "../engine/progress.ts";
import type { Scope } from "../engine/scope.ts";
import type { CallRecord } from "../journal/history.ts";
import { PlaceQueue } from "../journal/place-queue.ts";
import { SavedCalls } from "../journal/saved-calls.ts";
import { Sessions } from "../sessions/sessions.ts";

/** A call that the script has made in this attempt. */
export interface ScriptCall {
  /** The sandbox's id for it. */
  id: number;
  spec: CallSpec;
  phase: string | null;
  /** The turn before it in its session. */
  previous?: ScriptCall;
  cause?: number;
  record?: CallRecord;
  /** Settles when it no longer runs. */
  running?: Promise<void>;
  outcome?: Outcome | "saved";
}

/**
 * Matches a script's calls with the journal, runs those that need it, and hands their outcomes over one at a time.
 *
 * An outcome's place is its position in the journal, and the next one handed over is always the lowest among the calls
 * that the script has made. So a resume repeats the recorded order, and passes over calls that are no longer made.
 */
export class Replay {
  /** How many calls succeeded at their first try before any did not. That far, the script takes its old path. */
  readonly sureCalls: number;
  readonly #scope: Scope;
  readonly #progress: Progress;
  readonly #saved: SavedCalls;
  readonly #order = new PlaceQueue<ScriptCall>();
  readonly #running = new Set<Promise<void>>();
  /** The calls of the script's last step that are identical to a saved one with another cause. */
  #inexact: ScriptCall[] = [];
  /** Those of them that do not descend from a saved call either. They get one only if its owner has not come for it. */
  readonly #unmatched = new Set<ScriptCall>();
  /** The calls that have a place from an earlier attempt and are not handed over yet. Each may lead to an owner. */
  readonly #replaying = new Set<ScriptCall>();
  /** Calls start only when no outcome is left to hand over, since the next one may end the script. */
  #unstarted: ScriptCall[] = [];
  #cause = 0;
  #wake?: () => void;
  /** Set from a failure until the script has dealt with it. It may end the run, so no queued turn starts meanwhile. */
  #releaseTurns?: () => void;

  constructor(scope: Scope, progress: Progress) {
    this.#scope = scope;
    this.#progress = progress;
    const saved = scope.execution.journal.callsOf(scope.id).filter((call) => !isSetUp(call));
    const doubtful = saved.findIndex((call) => call.state !== "succeeded" || call.firstError);
    this.sureCalls = doubtful < 0 ? saved.length : doubtful;
    this.#saved = new SavedCalls(saved);
    scope.signal.addEventListener("abort", () => this.#wake?.());
  }

  add(call: ScriptCall): void {
    call.cause = this.#cause;
    if (!this.#match(call, "exact")) this.#inexact.push(call);
  }

  /** The next outcome for the script. Rejects when the scope is aborted. */
  async next(): Promise<{ call: ScriptCall; outcome: Outcome }> {
    const { execution, signal, workspace } = this.#scope;
    for (;;) {
      signal.throwIfAborted();
      if (!execution.stopped) this.#matchTheRest();
      const first = execution.stopped ? undefined : this.#order.peek();
      if (first?.item.outcome) {
        const snapshot = workspace.snapshot();
        if (!snapshot) return this.#handOver(first.item);
        await snapshot;
      } else {
        const woken = new Promise<void>((resolve) => {
          this.#wake = resolve;
        });
        if (!execution.stopped) for (const call of this.#unstarted.splice(0)) this.#start(call);
        this.#letTurnsStart();
        await execution.idle(woken);
      }
    }
  }

  /** After the scope was aborted, waits until no call runs. With `cancel`, those that never started are recorded so. */
  async close(cancel: boolean): Promise<void> {
    await Promise.all(this.#running);
    this.#letTurnsStart();
    if (!cancel) return;
    for (const { record } of this.#unstarted)
      if (record?.state === "open") this.#scope.execution.journal.cancel(record);
  }

  #letTurnsStart(): void {
    this.#releaseTurns?.();
    this.#releaseTurns = undefined;
  }

  #handOver(call: ScriptCall): { call: ScriptCall; outcome: Outcome } {
    const record = call.record as CallRecord;
    const outcome = call.outcome === "saved" ? savedOutcome(this.#scope.execution, record) : (call.outcome as Outcome);
    this.#order.removeFirst();
    this.#replaying.delete(call);
    this.#cause = record.id;
    call.outcome = "saved";
    return { call, outcome };
  }

  #matchTheRest(): void {
    for (const call of this.#inexact.splice(0)) if (!this.#match(call, "descendant")) this.#unmatched.add(call);
    for (const call of this.#unmatched) {
      if (this.#replaying.size > 0) return;
      this.#unmatched.delete(call);
      this.#match(call, "any");
    }
  }

  #match(call: ScriptCall, reach: "exact" | "descendant" | "any"): boolean {
    const { execution } = this.#scope;
    const { spec, phase, cause = 0 } = call;
    if (call.previous && !call.previous.record) return false;
    const previous = call.previous?.record?.id;
    const key = execution.keyOf(JSON.stringify([spec.kind, spec.identity ?? spec.args, previous ?? 0]));

    let record = this.#saved.takeExact(key, cause);
    if (!record && this.#saved.has(key)) {
      if (reach !== "exact") record = this.#saved.takeDescendant(key, cause);
      if (reach === "any") record ??= this.#saved.takeAny(key);
      if (!record) return false;
      execution.journal.move(record, cause);
    }
    record ??= recordCall(this.#scope, spec, { key, cause, phase, previous });
    call.record = record;
    execution.host.dryRun?.(record);

    if (record.place) {
      this.#order.add(record.place, call);
      this.#replaying.add(call);
    }
    if (hasOutcome(execution, record)) {
      call.outcome = "saved";
      this.#progress.skip();
    } else {
      this.#progress.flush();
      this.#unstarted.push(call);
    }
    return true;
  }

  #start(call: ScriptCall): void {
    const { execution, signal } = this.#scope;
    const record = call.record as CallRecord;
    const placed = record.place !== undefined;
    const run = (): Promise<void> =>
      perform(execution, record, call.spec, signal, (outcome) => {
        call.outcome = outcome;
        if ("error" in outcome) this.#releaseTurns ??= execution.service(Sessions).hold();
        if (!placed) this.#order.add(record.place as number, call);
        this.#wake?.();
      });
    // The turns of one session never overlap, even when the script does not wait for each.
    const running = call.previous?.running?.then(run) ?? run();
    call.running = running;
    call.previous = undefined;
    this.#running.add(running);
    void running.then(() => this.#running.delete(running));
  }
}
