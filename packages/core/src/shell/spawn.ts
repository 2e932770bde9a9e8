import { closeSync, existsSync } from "node:fs";
import { constants } from "node:os";
import { Readable } from "node:stream";
import { describeError, WorkflowError } from "../base/errors.ts";
import { spawn } from "../base/on-demand.ts";
import { inputPipe, type OutputPipe, outputPipe } from "./output-pipe.ts";

/** How long output may still arrive after a command has exited, when a background child keeps its pipes open. */
const DRAIN_MS = 100;

interface Command {
  argv: readonly string[];
  cwd: string;
  /** Its whole environment. */
  env?: Readonly<Record<string, string | undefined>>;
  input?: string | AsyncIterable<string>;
  /** Both streams come as `stdout`, in the order in which they were written. */
  merged: boolean;
}

interface Spawned {
  group: number;
  /** Resolves after the last output, with 128 plus the signal's number when a signal ended the command. */
  code: Promise<number>;
}

/** Starts a command in a process group of its own, or rejects with `command-not-started`. */
export async function startCommand(
  { argv: [program = "", ...args], cwd, env, input, merged }: Command,
  onOutput: (stream: "stdout" | "stderr", chunk: Buffer) => void,
): Promise<Spawned> {
  let pipe: OutputPipe | undefined;
  let feed: ReturnType<typeof inputPipe> | undefined;
  try {
    pipe = merged ? outputPipe() : undefined;
    feed = typeof input === "object" ? inputPipe() : undefined;
    const [stdin, out] = [feed?.reader ?? (input === undefined ? "ignore" : "pipe"), pipe?.writer ?? "pipe"] as const;
    // It holds its own input open. An agent that saw it end, when we are killed, would give up its call and pay for a request.
    const held = feed ? [feed.writer] : [];
    const child = spawn(program, args, { cwd, env, detached: true, stdio: [stdin, out, out, ...held] });

    if (child.pid === undefined) throw await new Promise((resolve) => child.once("error", resolve));

    const stdout = pipe?.reader ?? (child.stdout as Readable);
    let done = false;
    let drain: NodeJS.Timeout | undefined;
    // Reading goes on after the end, or a background child would block on a full pipe.
    stdout.on("data", (chunk: Buffer) => done || onOutput("stdout", chunk));
    child.stderr?.on("data", (chunk: Buffer) => done || onOutput("stderr", chunk));
    // A command is free to exit without reading its input.
    child.stdin?.on("error", () => {}).end(input);
    if (feed && input) Readable.from(input).pipe(feed.stream.on("error", () => {}));

    const code = new Promise<void>((resolve) => {
      child.once("close", () => (stdout.closed ? resolve() : stdout.once("close", () => resolve())));
      // The immediate lets a busy event loop read the pipes once more after the timer.
      child.once("exit", () => {
        drain = setTimeout(() => setImmediate(resolve), DRAIN_MS);
      });
    }).then(() => {
      done = true;
      feed?.stream.destroy();
      clearTimeout(drain);
      return child.exitCode ?? 128 + constants.signals[child.signalCode as NodeJS.Signals];
    });
    return { group: child.pid, code };
  } catch (cause) {
    pipe?.reader.destroy();
    feed?.stream.destroy();
    // Error command-not-started: A program could not be started.
    throw new WorkflowError("command-not-started", `cannot start ${program}: ${explain(cause, cwd)}`, { cause });
  } finally {
    if (pipe) closeSync(pipe.writer);
    if (feed) closeSync(feed.reader);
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
