import type { FileGuard, Work } from "./confinement.ts";

export interface CommandOptions {
  cwd: string;
  /** Added to the shell's own environment. `undefined` removes a variable. */
  env?: Readonly<Record<string, string | undefined>>;
  /** The command's whole standard input. Without it, standard input is empty. */
  input?: string;
  timeoutMs?: number;
  /** Names the command in the warning that it is slow. */
  label?: string;
  /** Also keeps a command that died of the same SIGTERM as the runner from having an outcome. */
  signal?: AbortSignal;
  /** Receives stdout and stderr in the order in which they were written. The outcome then holds neither, and no size limit applies. */
  onOutput?: (chunk: Buffer) => void;
  /** In place of `input` and `onOutput`, for a program that is talked to while it runs. Its input never ends, and it is never called slow. */
  dialogue?: { input: AsyncIterable<string>; onStdout(chunk: Buffer): void };

  /** Set for every command but our own Git steps. */
  work?: Work;
}

export interface CommandOutcome {
  /** 128 plus the signal's number when a signal ended the command. */
  code: number;
  stdout: string;
  stderr: string;
  /** What confinement refused it, each with the remedy. */
  refused?: string[];
}

export interface Shell {
  /**
   * Resolves for any exit code. Rejects with the signal's reason after an abort, and otherwise with an error whose
   * `code` is `command-not-started`, `command-timeout` or `output-too-large`.
   */
  run(argv: readonly string[], options: CommandOptions): Promise<CommandOutcome>;
  /** A shell whose processes also end with this one's, and whose `close` ends no others. */
  child(): Shell;
  /** Once this resolves, no process that `run` has started is alive. Commands can still be run afterwards. */
  close(): Promise<void>;
  /** The rules that such work has for files, if it is confined. */
  fileGuard?(work: Work): Promise<FileGuard | undefined>;
  /** Whether an agent's commands are confined, or the user has said that they need not be. */
  mayRunUnsafe?(signal: AbortSignal): Promise<boolean>;
  /** Gives a worktree's agents their private Git directory for the length of `turn`. */
  withPrivateGit?<T>(work: Work, turn: () => Promise<T>): Promise<T>;
  /** Ends such a loan of the worktree at `path`, if a kill has left one. */
  reclaimGit?(path: string): Promise<void>;
}
