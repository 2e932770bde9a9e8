// A step starts processes with Node's own functions. Putting the run's marker into our environment would also mark, and
// so later end, whatever a worker or an embedding program starts meanwhile. So it is added where a process starts, and
// only for the workflow's code.
import { AsyncLocalStorage } from "node:async_hooks";
import type { SpawnOptions } from "node:child_process";
import { syncBuiltinESMExports } from "node:module";
import { RUN_MARKER } from "../../shell/processes.ts";

const owner = new AsyncLocalStorage<string | undefined>();
let wrapped = false;

/** Runs a workflow's code so that the processes that it starts, now or later, carry the run's marker. */
export function markingProcesses<T>(runId: string, work: () => T): T {
  return owner.run(runId, work);
}

/** Runs the embedding program's own code from inside `markingProcesses`. */
export function markingNothing<T>(work: () => T): T {
  return owner.run(undefined, work);
}

/** Must come before a workflow's import, since a library may keep the functions that it finds then. */
export function wrapProcessStarts(): void {
  if (wrapped) return;
  wrapped = true;
  // In our bundle, an import would give a stand-in for the module.
  const childProcess = process.getBuiltinModule("node:child_process");
  // `spawn`, `exec`, `execFile` and `fork` all end in this method.
  const prototype = childProcess.ChildProcess.prototype as unknown as {
    spawn(options: { envPairs?: string[] }): unknown;
  };
  const { spawn } = prototype;
  prototype.spawn = function (options) {
    const runId = owner.getStore();
    if (runId === undefined) return spawn.call(this, options);
    const others = (options.envPairs ?? []).filter((pair) => !pair.startsWith(`${RUN_MARKER}=`));
    return spawn.call(this, { ...options, envPairs: [...others, `${RUN_MARKER}=${runId}`] });
  };
  for (const name of ["spawnSync", "execSync", "execFileSync"] as const) {
    const start = childProcess[name];
    Reflect.set(childProcess, name, (...args: unknown[]) => Reflect.apply(start, childProcess, withMarker(args)));
  }
  syncBuiltinESMExports();
}

/** The arguments are a command, perhaps a list of words, and perhaps options. */
function withMarker(args: unknown[]): unknown[] {
  const runId = owner.getStore();
  if (runId === undefined) return args;
  const [command, ...rest] = args;
  const given = rest.filter((one) => one != null);
  const last = given.at(-1);
  const options = typeof last === "object" && !Array.isArray(last) ? (given.pop() as SpawnOptions) : {};
  return [command, ...given, { ...options, env: { ...(options.env ?? process.env), [RUN_MARKER]: runId } }];
}
