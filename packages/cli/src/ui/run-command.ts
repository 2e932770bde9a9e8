import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { usageError } from "../input/flags.ts";

export interface Invocation {
  argv: string[];
  input?: string;
  cwd?: string;
  /** Runs first. */
  after?: Invocation;
  /** The same for each sending of one draft, as after a reload. */
  once?: string;
}

export interface Done {
  /** The run that it started or continued. */
  runId?: string;
  said: string;
  /** What it printed on stderr. */
  remarks: string;
}

/** In bytes. Linux takes no argument over 128 kB. */
const LONGEST_WORD = 100_000;
/** The same invocation within this time of the last is a second click. */
const REPEAT_MS = 1000;
const RESENT_MS = 3_600_000;

/** Gives a function that runs our own command in a process that outlives the app. It rejects with what that said. */
export function commandRunner(queueUrl: string | undefined): (invocation: Invocation) => Promise<Done> {
  const recent = new Map<string, Promise<Done>>();
  return (invocation) => {
    const key = JSON.stringify(invocation);
    const known = recent.get(key);
    if (known) return known;
    const done = Promise.resolve(invocation.after && runCommand(invocation.after, queueUrl)).then(() =>
      runCommand(invocation, queueUrl),
    );
    recent.set(key, done);
    done.then(
      () => setTimeout(() => recent.delete(key), invocation.once ? RESENT_MS : REPEAT_MS).unref(),
      () => recent.delete(key),
    );
    return done;
  };
}

export async function runCommand(
  { argv, input = "", cwd }: Invocation,
  queueUrl: string | undefined,
  signal?: AbortSignal,
): Promise<Done> {
  if (argv.some((word) => word.includes("\0"))) throw usageError("the text has a NUL character; remove it");
  if (argv.some((word) => Buffer.byteLength(word) > LONGEST_WORD)) {
    throw usageError("the text is over 100 kB; put it into a file, and tell the agent its path");
  }
  const env = { ...process.env, WORKFLOWS_QUEUE: queueUrl };
  const child = spawn(process.execPath, [process.argv[1] as string, ...argv], { cwd, env, detached: true, signal });
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  if (code === 0) return { runId: /^run (\S+)$/m.exec(stdout)?.[1], said: stdout.trim(), remarks: stderr.trim() };
  throw usageError(stderr.replace(/^workflows: |^usage: .*/gm, "").trim() || stdout.trim() || "the command was ended");
}
