import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { describeError, WorkflowError } from "./errors.ts";
import { RUN_ID } from "./run-id.ts";

export interface RunsOptions {
  /** The default is `$XDG_STATE_HOME/workflows/runs`, or `~/.local/state/workflows/runs`. */
  runsDir?: string;
}

export interface RunPaths {
  runId: string;
  runsDir: string;
  dir: string;
  store: string;
  lock: string;
  /** Its presence asks the process that holds the run to stop. */
  stopRequest: string;
  /** Messages for the process that holds the run. */
  inbox: string;
  /** The run's living processes, for a resume after a kill. */
  processes: string;
  /** The whole output of agents' commands, where it was too long for the model. */
  agentOutput: string;
  /** The agents' Git directories, and the temporary folder and the caches of confined commands. */
  confinement: string;
  worktree: string;
  clone: string;
}

export function runsDirOf({ runsDir }: RunsOptions): string {
  if (runsDir !== undefined) return resolve(runsDir);
  const state = process.env.XDG_STATE_HOME;
  return join(state && isAbsolute(state) ? state : join(homedir(), ".local", "state"), "workflows", "runs");
}

export function runPaths(runsDir: string, runId: string): RunPaths {
  const dir = join(runsDir, runId);
  return {
    runId,
    runsDir,
    dir,
    store: join(dir, "durable.sqlite"),
    lock: join(dir, "lock.sqlite"),
    stopRequest: join(dir, "stop-requested"),
    inbox: join(dir, "inbox"),
    processes: join(dir, "processes.json"),
    agentOutput: join(dir, "agent-output"),
    confinement: join(dir, "confinement"),
    worktree: join(dir, "worktree"),
    clone: join(dir, "repository"),
  };
}

/** The prefix of the refs that keep what a run may not throw away. `prune` and `delete` leave them. */
export function keptRefs(runId: string): string {
  return `refs/workflows/kept/${runId}`;
}

export function makeRunDir({ dir }: RunPaths): void {
  try {
    mkdirSync(dir, { recursive: true, mode: 0o700 });
  } catch (cause) {
    const remedy = "free some space, or point XDG_STATE_HOME at a folder that you can write";
    throw new WorkflowError("cannot-write", `cannot make ${dir} (${describeError(cause).message}); ${remedy}`, {
      cause,
    });
  }
}

/** The runs whose id passes `accept`, newest first. A folder without a store is a child run's. */
export function runsIn(runsDir: string, accept: (runId: string) => boolean = () => true): RunPaths[] {
  return (existsSync(runsDir) ? readdirSync(runsDir) : [])
    .filter((name) => RUN_ID.test(name) && accept(name))
    .sort()
    .reverse()
    .map((runId) => runPaths(runsDir, runId))
    .filter(({ store }) => existsSync(store));
}

/** `given` is a whole run id, its last 8 characters, or a prefix that only one run has. */
export function findRun(given: string, options: RunsOptions): RunPaths {
  const runsDir = runsDirOf(options);
  const wanted = given.trim().toLowerCase();
  const matches = (id: string): boolean => id.toLowerCase().startsWith(wanted) || id.endsWith(`-${wanted}`);
  const [run, ...others] = wanted === "" ? [] : runsIn(runsDir, matches);
  if (!run) throw new WorkflowError("no-run", `no run ${given} in ${runsDir}`);
  if (others.length === 0) return run;
  const ids = [run, ...others].map(({ runId }) => runId);
  const named = `${ids.slice(0, 10).join(", ")}${ids.length > 10 ? `, and ${ids.length - 10} more` : ""}`;
  throw new WorkflowError("ambiguous-run", `${given} matches ${ids.length} runs; give one of ${named}`);
}
