import type { Store } from "@workflows/store";
import { type Clock, systemClock } from "../base/clock.ts";
import { describeError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import type { Shell } from "../base/shell.ts";
import { callKeys } from "../journal/call-key.ts";
import type { Question, Settings } from "../journal/entries.ts";
import type { CallRecord } from "../journal/history.ts";
import { Journal } from "../journal/journal.ts";
import { readEntries } from "../journal/read.ts";
import { readEnding, readSettings } from "../journal/saved-run.ts";
import type { RunEvent } from "./events.ts";
import type { ModelSource } from "./models.ts";
import { rejectOnAbort } from "./signals.ts";
import { Slots } from "./slots.ts";
import { Stop } from "./stop.ts";
import type { EnterWorkspace } from "./workspace.ts";

/** What an attempt runs on. The test kits put fakes here. */
export interface Host {
  store: Store;
  runsDir: string;
  shell: Shell;
  models: ModelSource;
  enterWorkspace: EnterWorkspace;
  clock?: Clock;
  /** Interrupts the run. */
  signal?: AbortSignal;
  onEvent?(event: RunEvent): void;
  /** Makes it a dry run, in which only child runs start. Gets each call that a script makes. */
  dryRun?(call: CallRecord): void;
}

/** State that a higher layer keeps for the length of an attempt. */
type Service = object & { close?(): Promise<void> };

/** One process's attempt at a run: what the run and all of its children share. */
export class Execution {
  readonly host: Host;
  readonly journal: Journal;
  readonly settings: Settings;
  readonly clock: Clock;
  readonly commandSlots: Slots = new Slots(LIMITS.commandsAtOnce);
  readonly keyOf: (identity: string) => string;
  /** The journal's entries up to this one are from earlier attempts. */
  readonly startSeq: number;
  /** A run that only waited has had nothing fixed, so its caught failures are replayed and not run again. */
  readonly replaysFailures: boolean;
  /** Once it is set, nothing new starts and no workflow code runs. */
  stopped?: Stop;

  readonly #controller = new AbortController();
  readonly #questions = new Set<Question>();
  readonly #services = new Map<unknown, Service>();
  #working = 0;
  #paying = 0;

  constructor(host: Host) {
    const { store, runsDir } = host;
    const before = readEnding(store);
    this.host = host;
    this.replaysFailures = before?.status === "waiting" || (before?.status === "interrupted" && !!before.cancelledWait);
    this.settings = readSettings(store);
    this.journal = new Journal(store);
    this.startSeq = this.journal.add({ type: "attempt", data: { runsDir } }).seq;
    this.keyOf = callKeys(readEntries(store, "attempt").map(({ data }) => data.runsDir));
    this.clock = host.clock ?? systemClock;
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
      this.host.onEvent?.(event);
    } catch (error) {
      this.stop(Stop.failure(describeError(error)));
    }
  }

  /** The first stop decides how the attempt ends. */
  stop(stop: Stop): void {
    this.stopped ??= stop;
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
  async working<T>(action: () => Promise<T>): Promise<T> {
    this.#working++;
    try {
      return await action();
    } finally {
      this.#lessWork();
    }
  }

  /** Inside `working`, waits for something that only other work or an answer can bring about. */
  async idle<T>(blocked: Promise<T>): Promise<T> {
    this.#lessWork();
    try {
      return await blocked;
    } finally {
      this.#working++;
    }
  }

  /** Keeps a question open until `signal` aborts. Its answer comes with a later attempt. */
  async leaveOpen(question: Question, signal: AbortSignal): Promise<never> {
    this.#questions.add(question);
    try {
      return await this.idle(rejectOnAbort(signal));
    } finally {
      this.#questions.delete(question);
    }
  }

  #lessWork(): void {
    if (--this.#working > 0 || this.#questions.size === 0) return;
    // One piece of work hands over to the next within microtasks, so the count is settled by the next immediate.
    setImmediate(() => {
      if (this.#working > 0 || this.#questions.size === 0) return;
      this.stop(new Stop({ status: "waiting", questions: [...this.#questions].sort((a, b) => a.id - b.id) }));
    });
  }
}
