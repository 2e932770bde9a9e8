import type { Store } from "@workflows/store";
import { type Clock, HOUR_MS, MINUTE_MS, systemClock } from "../base/clock.ts";
import { describeError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import type { Shell } from "../base/shell.ts";
import { callKeys } from "../journal/call-key.ts";
import { hasRole } from "../journal/call-kinds.ts";
import type { Ending, Question, Settings } from "../journal/entries.ts";
import type { CallRecord } from "../journal/history.ts";
import { Journal } from "../journal/journal.ts";
import { readEntries } from "../journal/read.ts";
import { readEnding, readSettings } from "../journal/saved-run.ts";
import { Activity, type Standstill } from "./activity.ts";
import { type Deadline, deadlineOf } from "./deadline.ts";
import type { RunEvent } from "./events.ts";
import { Inbox } from "./inbox.ts";
import type { Mailbox } from "./messages.ts";
import type { ModelSource } from "./models.ts";
import { childController } from "./signals.ts";
import { Slots } from "./slots.ts";
import { SlowCalls } from "./slow-calls.ts";
import { Stop } from "./stop.ts";
import type { EnterWorkspace, Workspace } from "./workspace.ts";

/** What an attempt runs on. The test kits put fakes here. */
export interface Host {
  store: Store;
  runsDir: string;
  shell: Shell;
  models: ModelSource;
  enterWorkspace: EnterWorkspace;
  clock?: Clock;
  mailbox?: Mailbox;
  /** Nobody watches the run, so by default it waits out a provider's trouble. */
  unattended?: boolean;
  /** Ends the attempt, with `pausedUntil`, when nothing in the run can go on for longer than this. */
  leavesPausesOverMs?: number;
  /** Awaited before each model request. */
  beforeRequest?(turn: { call: CallRecord; workspace: Workspace }): Promise<void>;
  /** Interrupts the run. The reason `"shutdown"` tells that the user did not ask for that. */
  signal?: AbortSignal;
  onEvent?(event: RunEvent): void;
  /** Makes it a dry run, in which only child runs start. Gets each call that a script makes. */
  dryRun?(call: CallRecord): void;
}

const UNATTENDED_PATIENCE_MS = 8 * HOUR_MS;

/** State that a higher layer keeps for the length of an attempt. */
type Service = object & { close?(): Promise<void> };

/** One process's attempt at a run: what the run and all of its children share. */
export class Execution {
  readonly host: Host;
  readonly journal: Journal;
  readonly settings: Settings;
  readonly clock: Clock;
  readonly inbox: Inbox = new Inbox(this);
  readonly deadline?: Deadline;
  /** How long a turn may wait for its provider. */
  readonly patienceMs: number;
  /** How the attempt before this one ended, unless it was killed or a redo has come between. */
  readonly endingBefore?: Ending;
  readonly commandSlots: Slots = new Slots(LIMITS.commandsAtOnce);
  readonly keyOf: (identity: string) => string;
  /** The journal's entries up to this one are from earlier attempts. */
  readonly startSeq: number;
  /** A run that only waited has had nothing fixed, so its caught failures are replayed and not run again. */
  readonly replaysFailures: boolean;
  /** Once it is set, nothing new starts and no workflow code runs. */
  stopped?: Stop;

  readonly #controller = new AbortController();
  /** Aborted by the first stop, also one that drains. */
  readonly #stopping = new AbortController();
  readonly #activity = new Activity((standstill) => this.#rest(standstill));
  readonly #slowCalls: SlowCalls;
  readonly #services = new Map<unknown, Service>();
  #paying = 0;

  constructor(host: Host) {
    const { store, runsDir } = host;
    const before = readEnding(store);
    this.host = host;
    this.replaysFailures =
      before?.status === "waiting" ||
      (before?.status === "interrupted" && !!(before.cancelledWait || before.pausedUntil));
    this.endingBefore = before;
    this.clock = host.clock ?? systemClock;
    this.settings = readSettings(store);
    this.journal = new Journal(store);
    this.patienceMs = this.settings.patienceMs ?? (host.unattended ? UNATTENDED_PATIENCE_MS : 0);
    // Synced, so that the store notices the loss of this attempt even if it pays for nothing.
    this.startSeq = this.journal.add({ type: "attempt", at: this.clock.now(), data: { runsDir } }, { sync: true }).seq;
    this.keyOf = callKeys(readEntries(store, "attempt").map(({ data }) => data.runsDir));
    this.deadline = deadlineOf(store);
    this.#slowCalls = new SlowCalls(this.journal, this.clock, (event) => this.emit(event));
  }

  /** Aborted, with a `Stop`, when everything that still runs must end. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** The attempt's one instance of a class, made on first use. */
  service<T extends Service>(type: new (execution: Execution) => T): T {
    if (!this.#services.has(type)) this.#services.set(type, new type(this));
    return this.#services.get(type) as T;
  }

  async close(): Promise<void> {
    for (const service of this.#services.values()) await service.close?.();
  }

  /** A log line or a warning is also saved, unless the caller has `saved` it. */
  emit(event: RunEvent, { saved = false }: { saved?: boolean } = {}): void {
    try {
      if (!saved && (event.type === "log" || event.type === "warning")) {
        const note = { type: event.type, text: event.type === "log" ? event.text : event.message, phase: null };
        this.journal.add({ type: "notes", call: event.parent, data: {}, detail: [note] });
      }
      this.#slowCalls.observe(event);
      this.host.onEvent?.(this.#masked(event));
    } catch (error) {
      this.stop(Stop.failure(describeError(error)));
    }
  }

  /** The first stop decides how the attempt ends. */
  stop(stop: Stop): void {
    this.stopped ??= stop;
    this.#stopping.abort(this.stopped);
    if (!stop.drains || this.#paying === 0) this.#controller.abort(this.stopped);
  }

  /** Runs a turn, which a draining stop waits for. */
  async paying<T>(turn: () => Promise<T>): Promise<T> {
    this.#paying++;
    try {
      return await turn();
    } finally {
      this.#paying--;
      // The turn's own outcome is saved first.
      setImmediate(() => this.stopped && this.stop(this.stopped));
    }
  }

  /** Counts `action` as work that gets on by itself. The run is `waiting` when a question is open and there is none. */
  working<T>(action: () => Promise<T>): Promise<T> {
    return this.#activity.working(action);
  }

  /** Inside `working`, waits for something that only other work or an answer can bring about. */
  idle<T>(blocked: Promise<T>): Promise<T> {
    return this.#activity.idle(blocked);
  }

  /** Slots for use inside a call, which is idle while it waits for one. */
  slots(size: number): Slots {
    return new Slots(size, (wait) => this.idle(wait));
  }

  /** Keeps a question open until an answer to it has been journaled, or `signal` aborts. */
  leaveOpen(question: Question, signal: AbortSignal): Promise<void> {
    return this.#activity.asking(question, this.inbox.nextAnswer(question.id, signal));
  }

  /** Inside a call, waits for the time `until`. Rejects with the stop when the run stops, and when it leaves its worker. */
  async pause(
    call: CallRecord,
    given: { until: number; since?: number; reason: string },
    signal: AbortSignal,
  ): Promise<void> {
    const { clock, journal, deadline } = this;
    const { until, since = clock.now(), reason } = given;
    const { id } = call;
    const { controller, release } = childController(signal, this.#stopping.signal);
    try {
      controller.signal.throwIfAborted();
      const long = hasRole(call, "turn") || until - since >= MINUTE_MS;
      journal.add({ type: "pause", call: id, at: clock.now(), data: { until, since, reason, long } });
      this.emit({ type: "paused", id, until, reason, long });
      const end = Math.min(until, deadline?.time ?? until);
      await this.#activity.pausing(end, clock.until(end, controller.signal));
      if (deadline && end < until) throw deadline.stop;
    } finally {
      release();
    }
    journal.add({ type: "pause-ended", call: id });
    this.emit({ type: "pause-ended", id });
  }

  #rest({ questions, pauses }: Standstill): void {
    if (pauses.length === 0) {
      this.stop(new Stop({ status: "waiting", questions }));
      return;
    }
    const pausedUntil = pauses.reduce((a, b) => Math.min(a, b));
    if (pausedUntil - this.clock.now() > (this.host.leavesPausesOverMs ?? Infinity))
      this.stop(new Stop({ status: "interrupted", pausedUntil }));
  }

  #masked(event: RunEvent): RunEvent {
    const { secrets } = this.journal;
    // The rest of a start is our own words, and the run's folder would make every run load the rules for tokens.
    if (event.type === "run-started") return { ...event, title: secrets.mask(event.title) };
    return event.type === "call-ended" ? event : secrets.mask(this.#withChild(event));
  }

  #withChild(event: RunEvent): RunEvent {
    if (!("parent" in event && event.parent)) return event;
    let call = this.journal.calls.get(event.parent);
    // The set-up of an isolated agent runs under its turn.
    while (call && !hasRole(call, "child")) call = this.journal.calls.get(call.parent);
    return call ? { ...event, child: { id: call.id, runId: call.runId as string, workflow: call.label } } : event;
  }
}
