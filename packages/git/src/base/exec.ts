import { constants } from "node:os";

export interface ExecOptions {
  cwd: string;
  /** Added to the inherited environment. `undefined` removes a variable. */
  env?: Record<string, string | undefined>;
  input?: string;
  timeoutMs?: number;
  signal?: AbortSignal;
}

export interface Outcome {
  code: number;
  stdout: string;
  stderr: string;
}

/**
 * Resolves for any exit code. Rejects after an abort, with the `code` `ENOENT` or `command-not-started` when the
 * program cannot start, and with `command-timeout` when it was ended after `timeoutMs`.
 */
export type Exec = (argv: readonly string[], options: ExecOptions) => Promise<Outcome>;

export const defaultExec: Exec = ([program = "", ...args], { cwd, env, input, timeoutMs, signal }) =>
  new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const options = { cwd, env: { ...process.env, ...env }, signal, timeout: timeoutMs, maxBuffer: Infinity };
    const { execFile } = process.getBuiltinModule("node:child_process");
    const child = execFile(program, args, options, (error, stdout, stderr) => {
      if (signal?.aborted) reject(signal.reason);
      else if (error?.killed) reject(Object.assign(error, { code: "command-timeout" }));
      else if (typeof error?.code === "string") reject(error);
      else
        resolve({ code: error?.signal ? 128 + constants.signals[error.signal] : (error?.code ?? 0), stdout, stderr });
    });
    // A program may exit without reading its input. Its exit code says what went wrong.
    child.stdin?.on("error", () => {}).end(input);
  });

export interface GitOptions {
  /** Replaces the way that processes start. */
  exec?: Exec;
  signal?: AbortSignal;
  /** The time limit of each command that runs the repository's hooks. By default there is none. */
  hookTimeoutMs?: number;
}
