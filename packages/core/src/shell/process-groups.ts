import { spawn } from "node:child_process";
import type { Writable } from "node:stream";
import { GRACE_MS, signalProcess } from "./processes.ts";

// Its input closes when we die, even by SIGKILL. It then ends the groups on the last line that it read.
const WATCHER = `
while read -r line; do groups=$line; done
[ -n "$groups" ] || exit 0
kill -s TERM -- $groups; sleep ${GRACE_MS / 1000}; kill -s KILL -- $groups`;

/** The process groups that a shell has started and that still have a member. */
export class ProcessGroups {
  readonly #ids = new Set<number>();
  readonly #watcher: Writable;
  readonly #leaderless = new Set<number>();
  // The id of an empty group can be given to a stranger, so it must not stay on the list.
  readonly #timer = setInterval(() => this.#forgetEmpty() && this.#publish(), 1000).unref();

  constructor() {
    const watcher = spawn("/bin/sh", ["-c", WATCHER], {
      cwd: "/",
      detached: true,
      env: { PATH: process.env.PATH },
      stdio: ["pipe", "ignore", "ignore"],
    });
    // Without the watcher, the next resume still finds the processes by their marker.
    watcher.on("error", () => {}).unref();
    this.#watcher = watcher.stdin.on("error", () => {});
  }

  live(): number[] {
    this.#forgetEmpty();
    return [...this.#ids];
  }

  /** The books are kept here, while the new command runs, so that they delay no outcome. */
  add(id: number): void {
    this.#leaderless.delete(id);
    this.#ids.add(id);
    this.#forgetEmpty();
    this.#publish();
  }

  leaderEnded(id: number): void {
    this.#leaderless.add(id);
  }

  close(): void {
    clearInterval(this.#timer);
    this.#ids.clear();
    this.#watcher.end("\n");
  }

  #forgetEmpty(): boolean {
    const empty = [...this.#leaderless].filter((id) => !signalProcess(-id, 0));
    for (const id of empty) {
      this.#leaderless.delete(id);
      this.#ids.delete(id);
    }
    return empty.length > 0;
  }

  #publish(): void {
    if (this.#watcher.writable) this.#watcher.write(`${[...this.#ids].map((id) => -id).join(" ")}\n`);
  }
}
