// On Linux, Node starts a command by forking itself. That holds up the event loop for a time that grows with its memory,
// and afterwards each page that it writes faults once more. A run that has loaded Pi pays several times what a Git
// command itself costs, and all of its branches wait meanwhile. So a small process forks in its place.
import { LauncherProcess } from "./launcher-process.ts";
import { type Spawn, spawnHere } from "./spawn.ts";

/** The process costs about as much as it saves on this many commands, so a run that has no more gets none. */
export const COMMANDS_WITHOUT: number = 20;

/** Starts commands from a process of its own while that is ready, and from this one otherwise. */
export class Launcher {
  readonly #starting = new Set<Promise<unknown>>();
  #process?: LauncherProcess;
  #commands = 0;

  readonly spawn: Spawn = (command, onOutput) => {
    if (this.#commands++ === COMMANDS_WITHOUT && process.platform === "linux") this.#process = new LauncherProcess();
    if (!this.#process?.ready) return spawnHere(command, onOutput);
    const starting = this.#process.spawn(command, onOutput);
    const forget = (): boolean => this.#starting.delete(starting);
    this.#starting.add(starting);
    starting.then(forget, forget);
    return starting;
  };

  /** Resolves once the caller of each `spawn` so far has its answer. */
  async started(): Promise<void> {
    await Promise.allSettled(this.#starting);
  }

  /** It can be used again afterwards. */
  async close(): Promise<void> {
    const closed = this.#process?.close();
    this.#process = undefined;
    this.#commands = 0;
    await closed;
  }
}
