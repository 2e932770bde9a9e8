// A step starts processes with Node's own functions, which copy `process.env`. Putting the run's marker into the real
// environment would also mark, and so later end, whatever a worker or an embedding program starts meanwhile. So only
// the workflow's code sees the marker there.
import { AsyncLocalStorage } from "node:async_hooks";
import { RUN_MARKER } from "../../shell/processes.ts";

const marked = new AsyncLocalStorage<NodeJS.ProcessEnv | undefined>();
let environment: NodeJS.ProcessEnv | undefined;

/** Runs a workflow's code so that the processes that it starts, now or later, carry the run's marker. */
export function markingProcesses<T>(runId: string, work: () => T): T {
  if (!environment) {
    environment = process.env;
    Object.defineProperty(process, "env", {
      get: () => marked.getStore() ?? environment,
      set(replacement: NodeJS.ProcessEnv) {
        environment = replacement;
      },
    });
  }
  return marked.run(withMarker(environment, runId), work);
}

/** Runs the embedding program's own code from inside `markingProcesses`. */
export function markingNothing<T>(work: () => T): T {
  return marked.run(undefined, work);
}

/** A view and no copy, since a step may set a variable for later steps. */
function withMarker(real: NodeJS.ProcessEnv, runId: string): NodeJS.ProcessEnv {
  const marker = { value: runId, writable: true, enumerable: true, configurable: true };
  return new Proxy(real, {
    get: (_, name) => (name === RUN_MARKER ? runId : Reflect.get(real, name)),
    set: (_, name, value) => name === RUN_MARKER || Reflect.set(real, name, value),
    has: (_, name) => name === RUN_MARKER || name in real,
    ownKeys: () => [...new Set([...Reflect.ownKeys(real), RUN_MARKER])],
    getOwnPropertyDescriptor: (_, name) =>
      name === RUN_MARKER ? marker : Reflect.getOwnPropertyDescriptor(real, name),
  });
}
