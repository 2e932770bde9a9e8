import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import type { Duplex, Readable } from "node:stream";
import type { RunEvent } from "@workflows/core";
import { failure } from "../base/errors.ts";
import type { Place } from "../base/place.ts";
import { findCli, findNode } from "./locate.ts";

/** `start` is a command whose first word must be a workflow. The other end is host-channel.ts in the CLI. */
export type Request =
  | { action: "command" | "start"; argv: string[] }
  | { action: "workflows" }
  | { action: "runs"; folder: string }
  | { action: "answer"; runId: string; question: number; answer: string };

export interface Listeners {
  /** Interrupts the command as Ctrl+C does. */
  signal?: AbortSignal;
  onEvents?(events: RunEvent[]): void;
  onLines?(stderr: string[]): void;
}

export interface Exit {
  code: number | null;
  stdout: string;
  /** Its end, or why there is none. */
  stderr: string;
}

/** After this long, an interrupted command is killed. A killed run is as resumable as any. */
const STOP_MS = 10_000;
/** How long output may still arrive after the exit, when something that a step started keeps the pipes open. */
const DRAIN_MS = 500;
const STDERR_LINES = 40;

/** Runs the `workflows` command. Resolves for any exit code, and only once the process has ended. */
export async function runCli(place: Place, request: Request, listeners: Listeners = {}): Promise<Exit> {
  const { signal, onEvents, onLines } = listeners;
  const { cwd, trusted } = place;
  if (signal?.aborted) throw failure("interrupted", "interrupted before the run started");
  // Without Pi's terminal, nothing in the run can draw on it, such as Git asking for a password.
  const child = spawn(findNode(), [findCli(), "--host"], {
    cwd,
    detached: true,
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  });
  if (child.pid === undefined) throw notStarted(cwd, await new Promise((resolve) => child.once("error", resolve)));

  const channel = (child.stdio[3] as Duplex).on("error", () => {});
  channel.write(`${JSON.stringify({ ...request, trusted })}\n`);
  const stdout: Buffer[] = [];
  let stderr: string[] = [];
  child.stdout?.on("data", (chunk: Buffer) => stdout.push(chunk));
  readLines(channel, (lines) => onEvents?.(lines.map((line) => JSON.parse(line))));
  const flush = readLines(child.stderr as Readable, (lines) => {
    stderr = [...stderr, ...lines].slice(-STDERR_LINES);
    onLines?.(lines);
  });

  const timers: NodeJS.Timeout[] = [];
  const interrupt = (): void => {
    child.kill("SIGINT");
    timers.push(setTimeout(() => child.kill("SIGKILL"), STOP_MS));
  };
  signal?.addEventListener("abort", interrupt);
  await new Promise<void>((resolve) => {
    child.once("close", () => resolve());
    child.once("exit", () => timers.push(setTimeout(() => setImmediate(resolve), DRAIN_MS)));
  });
  signal?.removeEventListener("abort", interrupt);
  timers.forEach(clearTimeout);
  if (signal?.aborted || child.signalCode) killGroup(child.pid);
  for (const stream of child.stdio) stream?.destroy();
  flush();
  const silence = `workflows ended with ${child.signalCode ?? `exit code ${child.exitCode}`}`;
  return { code: child.exitCode, stdout: Buffer.concat(stdout).toString(), stderr: stderr.join("\n") || silence };
}

/**
 * Ends what a stopped run's typed steps have left running. Not before the command has ended, or a step would take
 * the death of its child for a result, and the run would save it.
 */
function killGroup(leader: number): void {
  try {
    process.kill(-leader, "SIGKILL");
  } catch {
    // Nothing was left.
  }
}

/** What a command prints. Throws its error text if it fails. */
export async function readCli(place: Place, request: Request, signal?: AbortSignal): Promise<string> {
  const { code, stdout, stderr } = await runCli(place, request, { signal });
  if (code !== 0) throw failure("command-failed", stderr);
  return stdout.trimEnd();
}

/** The list that a command prints last. A typed workflow may print before it, while it is imported. */
export async function readList<T>(place: Place, request: Request, signal?: AbortSignal): Promise<T[]> {
  const text = await readCli(place, request, signal);
  return JSON.parse(text.slice(text.lastIndexOf("\n") + 1));
}

/** Hands over whole lines as they arrive. The returned function hands over a last line that has no end. */
function readLines(stream: Readable, onLines: (lines: string[]) => void): () => void {
  let partial = "";
  stream.setEncoding("utf8").on("data", (text: string) => {
    const lines = text.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() as string;
    if (lines.length > 0) onLines(lines);
  });
  return () => void (partial && onLines([partial]));
}

function notStarted(cwd: string, cause: NodeJS.ErrnoException): Error {
  // Error no-directory: Pi's working folder is gone.
  if (!existsSync(cwd)) return failure("no-directory", `${cwd} is gone; start Pi in a folder that exists`, cause);
  // Error cli-not-started: The `workflows` command could not start.
  if (cause.code !== "ENOENT") return failure("cli-not-started", `cannot start workflows: ${cause.message}`, cause);
  // Error no-node: Node.js is not on the `PATH`.
  return failure("no-node", "workflows needs Node.js 22.19 or later, and PATH has no node; install Node.js", cause);
}
