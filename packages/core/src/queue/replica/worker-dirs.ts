// The pool's runs directory on one machine, which several workers may share.
import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { acquireLock, isLocked, type Lock } from "@workflows/store";
import { describeError, WorkflowError } from "../../base/errors.ts";
import { type RunPaths, runPaths } from "../../base/paths.ts";
import { RUN_ID } from "../../base/run-id.ts";
import { readRun } from "../../journal/open.ts";
import { endProcesses } from "../../shell/processes.ts";
import { belongingsOf } from "../../workspace/belongings.ts";
import type { Query } from "./query.ts";

/** Makes the directory, checks that it is the pool's, and gives its real path. The first worker decides that. */
export async function joinPool(query: Query, wanted: string): Promise<string> {
  let runsDir: string;
  try {
    mkdirSync(join(wanted, ".claims"), { recursive: true, mode: 0o700 });
    runsDir = realpathSync(wanted);
  } catch (cause) {
    const message = `cannot make ${wanted} (${describeError(cause).message}); let this user write there`;
    throw new WorkflowError("cannot-write", message, { cause });
  }
  await query("insert into workflows.pool (runs_dir) values ($1) on conflict do nothing", [runsDir]);
  const shared = await poolDir(query);
  if (shared === runsDir) return runsDir;
  const problem = `the queue's workers keep their runs in ${shared}, and this one would use ${runsDir}`;
  const reason = "saved conversations hold absolute paths, so every worker needs the same path, on a disk of its own";
  const remedy = `workflows worker --runs-dir '${shared?.replaceAll("'", "'\\''")}'`;
  // Error runs-dir-differs: The other workers use another --runs-dir.
  throw new WorkflowError("runs-dir-differs", `${problem}; ${reason}\nstart it with: ${remedy}`);
}

/** `undefined` until a worker has started. */
export async function poolDir(query: Query): Promise<string | undefined> {
  return (await query<{ runs_dir: string }>("select runs_dir from workflows.pool"))[0]?.runs_dir;
}

/** `undefined` while a worker on this machine, perhaps a frozen one, may still write to the run's directories. */
export function lockDirs({ runsDir, runId }: RunPaths): Lock | undefined {
  mkdirSync(join(runsDir, ".claims"), { recursive: true, mode: 0o700 });
  const file = join(runsDir, ".claims", runId);
  // Waiting for a lock would hold up the worker's other runs.
  return isLocked(file) ? undefined : acquireLock(file);
}

/** Under `lockDirs`, ends the run's processes and removes its directories. The queue has what counts. */
export async function clearDirs(paths: RunPaths): Promise<void> {
  await endProcesses(paths.runId, paths.processes);
  let dirs = [paths];
  try {
    dirs = readRun(paths, (store) => belongingsOf(paths, store).dirs);
  } catch {
    // The store is made before any child's directory, so without one there are none.
  }
  for (const { dir } of dirs) await rm(dir, { recursive: true, force: true, maxRetries: 3 });
}

/** Clears what killed workers left on this machine. */
export async function sweep(query: Query, runsDir: string): Promise<void> {
  for (const runId of readdirSync(join(runsDir, ".claims")).filter((name) => RUN_ID.test(name))) {
    const paths = runPaths(runsDir, runId);
    const file = join(runsDir, ".claims", runId);
    let lock: Lock | undefined;
    try {
      lock = lockDirs(paths);
    } catch (error) {
      // A worker that starts at the same moment may have just swept it.
      if (existsSync(file)) throw error;
    }
    if (!lock) continue;
    try {
      await clearDirs(paths);
      // A worker that waits for the lock must get this very file, and none waits for a run without a job.
      const jobs = await query("select from workflows.runs where id = $1 and job is not null", [runId]);
      if (jobs.length === 0) rmSync(file, { force: true });
    } finally {
      lock.release();
    }
  }
}
