import { setImmediate as nextTurn } from "node:timers/promises";
import { type Clock, delay, systemClock } from "../base/clock.ts";
import { WorkflowError } from "../base/errors.ts";
import { LIMITS, megabytes } from "../base/limits.ts";
import type { CommandOptions, CommandOutcome } from "../base/shell.ts";
import { GRACE_MS, signalProcess } from "./processes.ts";
import { startCommand } from "./spawn.ts";

/** How a shell reports SIGHUP, SIGINT, SIGKILL and SIGTERM. */
const SIGNALLED: ReadonlySet<number> = new Set([129, 130, 137, 143]);

export interface CommandHost {
  clock: Clock;
  /** Gets the command's process group, and gives what to call when the command has exited. */
  track(group: number): () => void;
}

/** Runs one command in a process group of its own. `options.env` is its whole environment. */
export async function runCommand(
  argv: readonly string[],
  { cwd, env, input, signal, timeoutMs, onOutput, dialogue }: CommandOptions,
  { clock, track }: CommandHost,
): Promise<CommandOutcome> {
  signal?.throwIfAborted();
  const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
  let size = 0;
  let ended: { reason: unknown } | undefined;
  let kill: NodeJS.Timeout | undefined;

  const { group, code: exit } = await startCommand(
    { argv, cwd, env, input: dialogue?.input ?? input, merged: Boolean(onOutput) },
    (stream, chunk) => {
      if (ended) return;
      if (onOutput) return onOutput(chunk);
      if (dialogue && stream === "stdout") return dialogue.onStdout(chunk);

      size += chunk.length;
      if (size > LIMITS.outputBytes) end(outputTooLarge());
      else output[stream].push(chunk);
    },
  );
  const startedAt = performance.now();
  const exited = track(group);

  function end(reason: unknown): void {
    if (ended) return;
    ended = { reason };
    signalProcess(-group, "SIGTERM");
    kill = setTimeout(() => signalProcess(-group, "SIGKILL"), GRACE_MS);
  }
  const abort = (): void => end(signal?.reason);
  signal?.addEventListener("abort", abort);
  if (signal?.aborted) abort();
  const cancelTimeout = timeoutMs === undefined ? undefined : clock.after(timeoutMs, () => end(timedOut(timeoutMs)));

  const code = await exit;
  cancelTimeout?.();
  clearTimeout(kill);
  signal?.removeEventListener("abort", abort);
  if (ended) signalProcess(-group, "SIGKILL");
  exited();
  if (ended) throw ended.reason;
  if (signal) await awaitSharedStop(code, performance.now() - startedAt, signal);
  return {
    code,
    stdout: Buffer.concat(output.stdout.splice(0)).toString(),
    stderr: Buffer.concat(output.stderr.splice(0)).toString(),
  };
}

/**
 * A shutdown signals every process, in no order, so the command may be gone before our own signal has come. Its end is
 * then no outcome. Many programs catch the signal and exit with a code of their own, so every ending is held back, by
 * a share of its time that nobody misses.
 */
async function awaitSharedStop(code: number, ranMs: number, signal: AbortSignal): Promise<void> {
  const ms = SIGNALLED.has(code) ? 2000 : code === 0 ? Math.min(ranMs / 100, 100) : Math.min(ranMs / 4, 500);
  if (ms >= 5) await delay(systemClock, ms, signal);
  // Only the second turn is sure to span a poll, in which the handlers of the signals that have arrived run.
  await nextTurn();
  await nextTurn();
  signal.throwIfAborted();
}

function timedOut(timeoutMs: number): WorkflowError {
  const message = `the command did not end within ${timeoutMs} ms; raise timeoutMs, or make the command faster`;
  // Error command-timeout: A command ran past its time limit.
  return new WorkflowError("command-timeout", message);
}

function outputTooLarge(): WorkflowError {
  const limit = megabytes(LIMITS.outputBytes);
  // Error output-too-large: A command printed more than the limit.
  return new WorkflowError("output-too-large", `the command's output is over the limit of ${limit}; send it to a file`);
}
