import { spawn } from "../base/on-demand.ts";
import { GRACE_MS } from "./processes.ts";

// Its input closes when we die, even by SIGKILL. It then ends the groups on the last line that it read.
const PROGRAM = `
while read -r line; do groups=$line; done
[ -n "$groups" ] || exit 0
kill -s TERM -- $groups; sleep ${GRACE_MS / 1000}; kill -s KILL -- $groups`;

/** A process that ends our commands if we are killed. */
export interface Watcher {
  watch(groups: Iterable<number>): void;
  close(): void;
}

export function startWatcher(): Watcher {
  const child = spawn("/bin/sh", ["-c", PROGRAM], {
    cwd: "/",
    detached: true,
    env: { PATH: process.env.PATH },
    stdio: ["pipe", "ignore", "ignore"],
  });
  // Without the watcher, the next resume still finds the processes.
  child.on("error", () => {}).unref();
  const input = child.stdin.on("error", () => {});
  return {
    watch: (groups) => void (input.writable && input.write(`${[...groups].map((id) => -id).join(" ")}\n`)),
    close: () => void input.end("\n"),
  };
}
