import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, existsSync } from "node:fs";
import { constants } from "node:os";
import type { Readable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { type Clock, delay, systemClock } from "../base/clock.ts";
import { describeError, WorkflowError } from "../base/errors.ts";
import { LIMITS, megabytes } from "../base/limits.ts";
import type { CommandOptions, CommandOutcome } from "../base/shell.ts";
import { type OutputPipe, outputPipe } from "./output-pipe.ts";
import { GRACE_MS, signalProcess } from "./processes.ts";

/** How long output may still arrive after a command has exited, when a background child keeps its pipes open. */
const DRAIN_MS = 100;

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
  options: CommandOptions,
  { clock, track }: CommandHost,
): Promise<CommandOutcome> {
  const { signal, timeoutMs, onOutput } = options;
  signal?.throwIfAborted();
  const { child, streams } = await start(argv, options);
  const startedAt = performance.now();
  const group = child.pid as number;
  const exited = track(group);
  const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
  const timers: NodeJS.Timeout[] = [];
  let size = 0;
  let done = false;
  let ended: { reason: unknown } | undefined;

  const end = (reason: unknown): void => {
    if (ended) return;
    ended = { reason };
    signalProcess(-group, "SIGTERM");
    timers.push(setTimeout(() => signalProcess(-group, "SIGKILL"), GRACE_MS));
  };
  const abort = (): void => end(signal?.reason);
  signal?.addEventListener("abort", abort);
  const cancelTimeout = timeoutMs === undefined ? undefined : clock.after(timeoutMs, () => end(timedOut(timeoutMs)));

  for (const stream of ["stdout", "stderr"] as const) {
    // Reading goes on after the end, or a background child would block on a full pipe.
    streams[stream]?.on("data", (chunk: Buffer) => {
      if (done || ended) return;
      if (onOutput) return onOutput(chunk);
      size += chunk.length;
      if (size > LIMITS.outputBytes) end(outputTooLarge());
      else output[stream].push(chunk);
    });
  }
  // A command is free to exit without reading its input.
  child.stdin?.on("error", () => {}).end(options.input);

  await new Promise<void>((resolve) => {
    child.once("close", () => (streams.stdout.closed ? resolve() : streams.stdout.once("close", () => resolve())));
    // The immediate lets a busy event loop read the pipes once more after the timer.
    child.once("exit", () => timers.push(setTimeout(() => setImmediate(resolve), DRAIN_MS)));
  });
  done = true;
  cancelTimeout?.();
  for (const timer of timers) clearTimeout(timer);
  signal?.removeEventListener("abort", abort);
  if (ended) signalProcess(-group, "SIGKILL");
  exited();
  if (ended) throw ended.reason;
  const code = child.exitCode ?? 128 + constants.signals[child.signalCode as NodeJS.Signals];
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

interface Started {
  child: ChildProcess;
  /** With `onOutput`, `stdout` carries both. */
  streams: { stdout: Readable; stderr: Readable | null };
}

async function start(argv: readonly string[], options: CommandOptions): Promise<Started> {
  const [program = "", ...args] = argv;
  const { cwd, env, input, onOutput } = options;
  let pipe: OutputPipe | undefined;
  try {
    pipe = onOutput && outputPipe();
    const [stdin, out] = [input === undefined ? "ignore" : "pipe", pipe?.writer ?? "pipe"] as const;
    const child = spawn(program, args, { cwd, env, detached: true, stdio: [stdin, out, out] });
    if (child.pid === undefined) throw await new Promise((resolve) => child.once("error", resolve));
    return { child, streams: { stdout: pipe?.reader ?? (child.stdout as Readable), stderr: child.stderr } };
  } catch (cause) {
    pipe?.reader.destroy();
    throw new WorkflowError("command-not-started", `cannot start ${program}: ${explain(cause, cwd)}`, { cause });
  } finally {
    if (pipe) closeSync(pipe.writer);
  }
}

function explain(cause: unknown, cwd: string): string {
  const { code, message } = describeError(cause);
  if (!existsSync(cwd)) return `the directory ${cwd} does not exist`;
  if (code === "ENOENT") return "no such program; install it, or add it to PATH";
  if (code === "EACCES") return "it is not executable; run chmod +x on it";
  if (code === "E2BIG") return "its arguments are too long; pass large text as { input }";
  return message;
}

function timedOut(timeoutMs: number): WorkflowError {
  const message = `the command did not end within ${timeoutMs} ms; raise timeoutMs, or make the command faster`;
  return new WorkflowError("command-timeout", message);
}

function outputTooLarge(): WorkflowError {
  const limit = megabytes(LIMITS.outputBytes);
  return new WorkflowError("output-too-large", `the command's output is over the limit of ${limit}; send it to a file`);
}
