// The launcher's own process. It imports next to nothing, since it forks quickly only while it is small.
import { LIMITS } from "../base/limits.ts";
import type { Report, Request } from "./launcher-process.ts";
import { spawnHere } from "./spawn.ts";
import { startWatcher } from "./watcher.ts";

const parent = process.ppid;
const living = new Set<number>();

function send(report: Report | "ready"): void {
  process.send?.(report, () => {});
}

async function launch({ id, command }: Request): Promise<void> {
  let size = 0;
  const { group, code } = await spawnHere(command, (stream, chunk) => {
    // The parent ends a command that is past the limit. Until it has read that far, the rest would pile up here.
    if (size <= LIMITS.outputBytes) send({ id, type: "output", stream, chunk });
    size += chunk.length;
  });
  living.add(group);
  send({ id, type: "started", group });
  send({ id, type: "exited", code: await code });
  living.delete(group);
}

process.on("message", (request: Request) => {
  // What a killed run has left in the channel must not start under its resume.
  if (process.ppid !== parent) return;
  launch(request).catch(() => send({ id: request.id, type: "failed" }));
});
// A parent that was killed may not have heard of the newest commands, so its own watcher cannot end them.
process.once("disconnect", () => {
  if (living.size > 0) startWatcher().watch(living);
  process.exit();
});
// A shutdown signals every process, and the run still needs this one while it stops.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});
send("ready");
