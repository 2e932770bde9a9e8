import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { acquireLock, type Lock } from "@workflows/store";
import { WorkflowError } from "../../base/errors.ts";
import { hash } from "../../base/on-demand.ts";
import { projectRoot } from "../../catalog/folders.ts";
import type { RunHeader } from "../../journal/entries.ts";

/** Typed runs work in the user's own checkout, so one executes there at a time. The lock ends with its process. */
export function lockProject(runsDir: string, { runId, cwd }: RunHeader): Lock {
  const root = realpathSync(projectRoot(cwd));
  const folder = join(runsDir, ".projects");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const base = join(folder, hash("sha256", root).slice(0, 32));
  const lock = acquireLock(`${base}.sqlite`);
  if (lock) {
    writeFileSync(`${base}.run`, runId);
    return lock;
  }
  const holder = existsSync(`${base}.run`) ? readFileSync(`${base}.run`, "utf8") : "<run-id>";
  const message = `another typed run is executing in ${root}; wait for it, or end it with: workflows stop ${holder}`;
  // Error project-busy: Another typed run is executing in this project.
  throw new WorkflowError("project-busy", message);
}
