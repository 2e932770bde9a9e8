// A step starts processes with Node's own functions. Putting the run's marker into our environment would also mark, and
// so later end, whatever a worker or an embedding program starts meanwhile. So it is added where a process starts, and
// only for the workflow's code.
import { AsyncLocalStorage } from "node:async_hooks";
import childProcess, { type SpawnOptions } from "node:child_process";
import { syncBuiltinESMExports } from "node:module";
import { hostPatch, type Release } from "../../base/host-patch.ts";
import { RUN_MARKER } from "../../shell/processes.ts";

const owner = new AsyncLocalStorage<string | undefined>();

/** Runs a workflow's code so that the processes that it starts, now or later, carry the run's marker. */
export function markingProcesses<T>(runId: string, work: () => T): T {
  return owner.run(runId, work);
}

/** Runs the embedding program's own code from inside `markingProcesses`. */
export function markingNothing<T>(work: () => T): T {
  return owner.run(undefined, work);
}

// `spawn`, `exec`, `execFile` and `fork` all end in this method.
const prototype = childProcess.ChildProcess.prototype as unknown as {
  spawn(options: { envPairs?: string[] }): unknown;
};

const patches = [
  hostPatch(
    () => prototype,
    "spawn",
    (spawn) =>
      function (this: unknown, options) {
        const runId = owner.getStore();
        if (runId === undefined) return spawn.call(this, options);
        const others = (options.envPairs ?? []).filter((pair) => !pair.startsWith(`${RUN_MARKER}=`));
        return spawn.call(this, { ...options, envPairs: [...others, `${RUN_MARKER}=${runId}`] });
      },
  ),
  ...(["spawnSync", "execSync", "execFileSync"] as const).map((name) =>
    hostPatch(
      () => childProcess,
      name,
      (start) =>
        (...args: unknown[]) =>
          Reflect.apply(start, childProcess, withMarker(args)),
    ),
  ),
];

/** Is held while a workflow runs, and while it is imported, since a library may keep the functions that it finds then. */
export function wrapProcessStarts(): Release {
  const releases = patches.map((hold) => hold());
  syncBuiltinESMExports();
  return () => {
    for (const release of releases) release();
    syncBuiltinESMExports();
  };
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
