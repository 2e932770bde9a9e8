import type { RunEvent } from "@workflows/core";
import type { Queue } from "@workflows/core/queue";
import type { Flags, Parsed } from "./flags.ts";

/** What a command gets from its process. */
export interface Context {
  /** `undefined` on a terminal. */
  stdin(): AsyncIterable<Uint8Array> | undefined;
  /** From this call on, Ctrl+C aborts the signal and no longer ends the process. */
  interruptible(): AbortSignal;
  /** Gets the events of a run, besides the terminal. */
  onEvent?(event: RunEvent): void;
  /** Nobody watches this process. */
  unattended?: boolean;
  /** What `WORKFLOWS_QUEUE` held. Never print it. */
  queueUrl?: string;
  /** Set when the run that the command names is in the queue. */
  queue?: Queue;
  /** Where the copy of that run is. Without it, the command reads the user's own runs. */
  runsDir?: string;
}

export interface Command {
  /** The name and the positional arguments, such as `show <run-id>`. */
  syntax: string;
  description: string;
  flags: Flags;
  /** Its first word is an earlier run, which has to be on this machine. */
  buildsOnRun?: boolean;
  /** Gives the exit code if this process need not hold a run, so that there is nothing to detach either. */
  delegate?(parsed: Parsed, context: Context): Promise<number | undefined>;
  /** Gives the exit code. */
  run(parsed: Parsed, context: Context): number | Promise<number>;
}

export const EXIT = { ok: 0, failed: 1, usage: 2, waiting: 3, interrupted: 130 } as const;
