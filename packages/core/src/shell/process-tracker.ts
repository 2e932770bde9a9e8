import { renameSync, rmSync, writeFileSync } from "node:fs";
import type { Marker, ProcessTable } from "./process-table.ts";
import { endFamily, membersOf, type Sightings, signalProcess } from "./processes.ts";
import { startWatcher, type Watcher } from "./watcher.ts";

const FIRST_LOOK_MS = 200;
const LOOK_EVERY_MS = 1000;

/** The processes of one shell, without those of its children. */
interface Brood {
  groups: Set<number>;
  seen: Sightings;
}

/**
 * Keeps track of what a shell and its children have started. A shell is named by a path, which starts with its parent's.
 * Their descendants are noted while they run, since one that leaves its group may also drop or hide its environment.
 */
export class ProcessTracker {
  readonly #table: ProcessTable;
  readonly #record: string | undefined;
  readonly #broods = new Map<string, Brood>();
  /** The groups whose command has exited, each with its brood. */
  readonly #leaderless = new Map<number, Brood>();
  #watcher?: Watcher;
  #timer?: NodeJS.Timeout;
  #looksSoon = false;
  #recorded = "[]";

  /** `record` is the file from which `endProcesses` learns of them after a kill. */
  constructor(table: ProcessTable, record?: string) {
    this.#table = table;
    this.#record = record;
  }

  /** Must come before a command starts, so that no kill finds it unwatched for long. */
  prepare(): void {
    this.#watcher ??= startWatcher();
  }

  /** The books are kept here, while the new command runs, so that they delay no outcome. Call the result when it exits. */
  add(shell: string, group: number): () => void {
    this.#leaderless.get(group)?.groups.delete(group);
    this.#leaderless.delete(group);
    const brood = this.#broods.get(shell) ?? { groups: new Set(), seen: new Map() };
    this.#broods.set(shell, brood);
    brood.groups.add(group);
    this.#updateGroups();
    if (!this.#looksSoon) this.#lookIn(FIRST_LOOK_MS);
    return () => void this.#leaderless.set(group, brood);
  }

  /** Ends the processes of a shell and its children, and any other that carries `marker`. */
  async end(shell: string, marker: Marker): Promise<void> {
    const broods = [...this.#broods].filter(([path]) => path.startsWith(shell));
    if (broods.length === 0 && (shell !== "" || !this.#watcher)) return;
    this.#updateGroups();
    const groups = broods.flatMap(([, brood]) => [...brood.groups]);
    await endFamily({ groups, seen: new Map(broods.flatMap(([, { seen }]) => [...seen])), marker }, this.#table);
    for (const [path, brood] of broods) {
      for (const group of groups) brood.groups.delete(group);
      // A command may have started meanwhile.
      if (brood.groups.size === 0) this.#broods.delete(path);
    }
    this.#updateGroups();
    if (shell !== "" || this.#broods.size > 0) return;
    clearTimeout(this.#timer);
    this.#looksSoon = false;
    this.#watcher?.close();
    this.#watcher = undefined;
    this.#save();
  }

  /** The id of an empty group can be given to a stranger, so it must not stay on the list. */
  #updateGroups(): void {
    for (const [group, brood] of this.#leaderless) {
      if (signalProcess(-group, 0)) continue;
      this.#leaderless.delete(group);
      brood.groups.delete(group);
    }
    this.#watcher?.watch([...this.#broods.values()].flatMap(({ groups }) => [...groups]));
  }

  #lookIn(ms: number): void {
    clearTimeout(this.#timer);
    this.#looksSoon = ms === FIRST_LOOK_MS;
    this.#timer = setTimeout(() => this.#look(), ms).unref();
  }

  #look(): void {
    this.#looksSoon = false;
    this.#updateGroups();
    const living = [...this.#broods.values()].filter(({ groups, seen }) => groups.size + seen.size > 0);
    if (living.length === 0) return;
    try {
      const rows = this.#table.rows();
      for (const brood of living) brood.seen = new Map(membersOf(rows, brood).map((row) => [row.pid, row.started]));
    } catch {
      // The machine is out of processes or files for now. The groups and the marker still hold.
    }
    this.#save();
    this.#lookIn(LOOK_EVERY_MS);
  }

  #save(): void {
    const text = JSON.stringify([...this.#broods.values()].flatMap(({ seen }) => [...seen]));
    if (!this.#record || text === this.#recorded) return;
    try {
      if (text === "[]") rmSync(this.#record, { force: true });
      else {
        writeFileSync(`${this.#record}.new`, text);
        renameSync(`${this.#record}.new`, this.#record);
      }
      this.#recorded = text;
    } catch {
      // The run's directory does not exist yet, or the disk is full, which the store will report.
    }
  }
}
