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
  readonly ids: Set<number> = new Set();
  readonly #watcher: Writable;
  readonly #leaderless = new Set<number>();
  // The id of an empty group can be given to a stranger, so it must not stay on the list.
  readonly #timer = setInterval(() => this.#forgetEmpty(), 1000).unref();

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

  add(id: number): void {
    this.ids.add(id);
    this.#publish();
  }

  leaderEnded(id: number): void {
    this.#leaderless.add(id);
    this.#forgetEmpty();
  }

  close(): void {
    clearInterval(this.#timer);
    this.ids.clear();
    this.#watcher.end("\n");
  }

  #forgetEmpty(): void {
    const empty = [...this.#leaderless].filter((id) => !signalProcess(-id, 0));
    for (const id of empty) {
      this.#leaderless.delete(id);
      this.ids.delete(id);
    }
    if (empty.length > 0) this.#publish();
  }

  #publish(): void {
    if (this.#watcher.writable) this.#watcher.write(`${[...this.ids].map((id) => -id).join(" ")}\n`);
  }
}
