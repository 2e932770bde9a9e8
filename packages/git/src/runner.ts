import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { BASE_ENVIRONMENT, configEnvironment, type Environment } from "./environment.ts";
import { complaint, GitError, shellCommand } from "./errors.ts";
import type { Exec, Outcome } from "./exec.ts";

export interface RunOptions {
  env?: Environment;
  config?: Record<string, string>;
  input?: string;
  /** The exit codes besides 0 that are an answer and no failure. */
  allow?: readonly number[];
  /** Ends the command after this long, and rejects with `git-timeout`. */
  timeoutMs?: number;
}

const NOT_INSTALLED = {
  git: ["git-missing", "Git is not on the PATH; install it from https://git-scm.com"],
  gh: ["gh-missing", "cloning needs gh, which is not on the PATH; install it from https://cli.github.com"],
} as const;

// Git writes a new worktree's record file by file, and a Git that lists the worktrees at that moment dies.
const HALF_WRITTEN_RECORD = /^fatal: (failed to read .*commondir|Invalid path '.*\/worktrees\/)/m;

/** Starts Git and `gh`, cut off from whichever repository the environment names. */
export class Runner {
  readonly #exec: Exec;
  readonly #signal: AbortSignal | undefined;
  /** The `timeoutMs` for a command that runs the repository's hooks. */
  readonly hookTimeoutMs: number | undefined;

  constructor(exec: Exec, signal: AbortSignal | undefined, hookTimeoutMs?: number) {
    this.hookTimeoutMs = hookTimeoutMs;
    this.#exec = exec;
    this.#signal = signal;
  }

  async start(program: "git" | "gh", cwd: string, args: string[], options: RunOptions = {}): Promise<Outcome> {
    const env = { ...BASE_ENVIRONMENT, ...configEnvironment(options.config ?? {}), ...options.env };
    const { input, timeoutMs } = options;
    try {
      return await this.#exec([program, ...args], { cwd, env, input, timeoutMs, signal: this.#signal });
    } catch (cause) {
      const code = (cause as NodeJS.ErrnoException | undefined)?.code;
      if (code === "command-timeout" && timeoutMs !== undefined && !this.#signal?.aborted) {
        const message = `${program} ${args[0]} did not end within ${timeoutMs / 1000} s in ${cwd}`;
        throw new GitError("git-timeout", message, { cause });
      }
      if (this.#signal?.aborted || (code !== "ENOENT" && code !== "command-not-started")) throw cause;
      // A missing working directory gives the same code as a missing program.
      if (!existsSync(cwd)) {
        throw new GitError("repository-missing", `the folder ${cwd} does not exist; check the path`, { cause });
      }
      const [missing, message] = NOT_INSTALLED[program];
      throw new GitError(missing, message, { cause });
    }
  }

  /** Runs Git, and leaves the exit code to the caller. */
  async attempt(cwd: string, args: string[], options?: RunOptions): Promise<Outcome> {
    for (let tries = 1; ; tries++) {
      const outcome = await this.start("git", cwd, args, options);
      if (outcome.code === 0) return outcome;
      const unsafe = /(?:dubious ownership in repository at |unsafe repository \()'(.*)'/.exec(outcome.stderr)?.[1];
      if (unsafe) {
        const remedy = shellCommand("git", "config", "--global", "--add", "safe.directory", unsafe);
        throw new GitError("unsafe-repository", `${unsafe} belongs to another user; if you trust it, run: ${remedy}`);
      }
      if (tries === 8 || !HALF_WRITTEN_RECORD.test(outcome.stderr)) return outcome;
      await setTimeout(tries * 50 * Math.random());
    }
  }

  /** Runs Git, and gives its output without the last line break. */
  async git(cwd: string, args: string[], options?: RunOptions): Promise<string> {
    const outcome = await this.attempt(cwd, args, options);
    if (outcome.code !== 0 && !options?.allow?.includes(outcome.code)) throw gitFailed(cwd, args, outcome);
    return outcome.stdout.replace(/\n$/, "");
  }

  /** Runs a Git command whose output is a list with NUL after each item. */
  async list(cwd: string, args: string[], options?: RunOptions): Promise<string[]> {
    return (await this.git(cwd, args, options)).split("\0").filter(Boolean);
  }

  /** The object id of each revision, or `undefined`. They travel on stdin, so none can become an option. */
  async resolve(cwd: string, revisions: string[]): Promise<(string | undefined)[]> {
    const input = revisions.map((revision) => `${/\p{Cc}/u.test(revision) ? "" : revision}\n`).join("");
    const output = await this.git(cwd, ["cat-file", "--batch-check=%(objectname)"], { input });
    return output.split("\n").map((line) => (/^[0-9a-f]+$/.test(line) ? line : undefined));
  }
}

export function gitFailed(cwd: string, args: string[], outcome: Outcome): GitError {
  return new GitError("git-failed", `git ${args[0]} failed in ${cwd}: ${complaint(outcome)}`);
}
