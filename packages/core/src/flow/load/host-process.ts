// A typed workflow's code runs in our process, unconfined, and so shares its directory, its errors and its signals.
import { existsSync, realpathSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { describeError, errorCode, WorkflowError } from "../../base/errors.ts";
import type { Release } from "../../base/host-patch.ts";
import { guardStdout } from "../../base/stdout.ts";
import type { Scope } from "../../engine/scope.ts";
import { Stop } from "../../engine/stop.ts";
import type { RunHeader } from "../../journal/entries.ts";
import { endProcesses } from "../../shell/processes.ts";
import { wrapProcessStarts } from "./step-processes.ts";

let occupant: RunHeader | undefined;

/** Patches the process for a workflow's code, until the result is called. */
export function admitGuest(): Release {
  const releases = [guardStdout(), wrapProcessStarts()];
  return () => {
    for (const release of releases) release();
  };
}

/** Moves the process to the run's directory, since steps use relative paths. Gives the function that moves it back. */
export function enterDirectory(header: RunHeader): () => void {
  if (occupant) {
    const message =
      `this process is executing the typed run ${occupant.runId} in ${occupant.cwd}, and has only one working ` +
      "directory; wait for that run, or start this one in another process";
    // Error process-busy: This process already executes a typed run.
    throw new WorkflowError("process-busy", message);
  }
  const before = process.cwd();
  // A worker thread cannot change the directory, even to the same one.
  const moveTo = (folder: string): void => void (realpathSync(folder) === process.cwd() || process.chdir(folder));
  moveTo(header.cwd);
  occupant = header;
  return () => {
    occupant = undefined;
    if (existsSync(before)) moveTo(before);
  };
}

/**
 * Runs `work`, and then ends the processes that it has left. An error that would end our own process meanwhile, such as
 * a rejection that nobody awaits, fails the run.
 */
export async function catchingStrays<T>(
  { execution, runId }: Scope,
  locate: (error: unknown) => string | undefined,
  work: () => Promise<T>,
): Promise<T> {
  let over = false;
  function onStray(error: Error): void {
    // The promise for a server that a step left running rejects when we end that server.
    if (over) return;
    // A child process reports the abort of its signal as an `error` event, for which few steps listen.
    if (errorCode(error) === "ABORT_ERR" && errorCode(error.cause) === "time-budget") return;
    const message = `an error was not caught: ${describeError(error).message}; await each promise, and listen for errors`;
    // It does not wait for running steps, since the one that threw may now never end.
    // Error uncaught-error: A callback or promise failed and nothing caught it.
    execution.stop(new Stop({ status: "failed", error: { code: "uncaught-error", message, location: locate(error) } }));
  }
  // A program with a handler of its own has decided already.
  if (process.listenerCount("uncaughtException") === 0) process.on("uncaughtException", onStray);
  try {
    return await work();
  } finally {
    over = true;
    await endProcesses(runId);
    await letSignalsIn();
    process.off("uncaughtException", onStray);
  }
}

/** Resolves once the handlers of the signals that have arrived have run. Only the second wait is sure to span a poll. */
export async function letSignalsIn(): Promise<void> {
  await setImmediate();
  await setImmediate();
}
