import type { Scope } from "../engine/scope.ts";
import type { Note } from "../journal/entries.ts";

/** Saves a script's log lines, warnings and records. A resume makes them all again, and saves only what differs. */
export class Notes {
  readonly #scope: Scope;
  readonly #saved = new Map<number | undefined, string | undefined>();
  #step: Note[] = [];

  constructor(scope: Scope) {
    this.#scope = scope;
    for (const { data, detail } of scope.execution.journal.read("notes", { call: scope.id, details: true })) {
      this.#saved.set(data.cause, detail);
    }
  }

  add(note: Note): void {
    this.#step.push(note);
  }

  /** Ends the step that the outcome of the call `cause` began, or 0 for the script's first. */
  save(cause: number): void {
    if (this.#step.length === 0 && !this.#saved.has(cause)) return;
    const { execution, id } = this.#scope;
    const detail = this.#step;
    this.#step = [];
    if (this.#saved.get(cause) === JSON.stringify(detail)) return;
    execution.journal.add({ type: "notes", call: id, data: { cause }, detail });
  }
}
