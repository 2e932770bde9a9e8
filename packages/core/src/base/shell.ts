export interface CommandOptions {
  cwd: string;
  /** Added to the shell's own environment. `undefined` removes a variable. */
  env?: Readonly<Record<string, string | undefined>>;
  /** The command's whole standard input. Without it, standard input is empty. */
  input?: string;
  timeoutMs?: number;
  signal?: AbortSignal;
  /** Receives stdout and stderr as they arrive. The outcome then holds neither, and no size limit applies. */
  onOutput?: (chunk: Buffer) => void;
}

export interface CommandOutcome {
  /** 128 plus the signal's number when a signal ended the command. */
  code: number;
  stdout: string;
  stderr: string;
}

export interface Shell {
  /**
   * Resolves for any exit code. Rejects with the signal's reason after an abort, and otherwise with an error whose
   * `code` is `command-not-started`, `command-timeout` or `output-too-large`.
   */
  run(argv: readonly string[], options: CommandOptions): Promise<CommandOutcome>;
  /** Once this resolves, no process that `run` started is alive. */
  close(): Promise<void>;
}
