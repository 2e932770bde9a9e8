import { createContext, Script } from "node:vm";

let caller: { script: Script; scope: { work?: () => string } } | undefined;

/** Runs `work`, or returns undefined when V8 had to cut it off. This starts a thread, so it is too dear for every step. */
export function withWatchdog(work: () => string, timeout: number): string | undefined {
  caller ??= { script: new Script("work()"), scope: createContext({}) };
  caller.scope.work = work;
  try {
    return caller.script.runInContext(caller.scope, { timeout: Math.ceil(timeout) });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  } finally {
    caller.scope.work = undefined;
  }
}
