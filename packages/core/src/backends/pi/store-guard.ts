import { basename, dirname } from "node:path";
import { destination } from "../../base/real-path.ts";
import { RUN_ID } from "../../base/run-id.ts";

/**
 * Throws a message for the agent when the absolute `path` is a run's store or lock, or a project's lock. The file tools
 * run in our process, and POSIX drops a process's locks on a file when any of its descriptors for that file closes.
 */
export function assertNotStore(path: string): void {
  const target = destination(path);
  const [, name] = /^(.+)\.sqlite(?:-wal|-shm|-journal)?$/.exec(basename(target)) ?? [];
  const folder = basename(dirname(target));
  const ofRun = (name === "lock" || name === "durable") && RUN_ID.test(folder);
  const ofProject = folder === ".projects" && /^[0-9a-f]{32}$/.test(name ?? "");
  if (!ofRun && !ofProject) return;
  throw new Error(`${path} is a database of the workflow runner, and opening it could damage a run. Leave it alone.`);
}
