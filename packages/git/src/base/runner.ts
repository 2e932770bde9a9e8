import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { BASE_ENVIRONMENT, configEnvironment, type Environment } from "./environment.ts";
import { complaint, GitError, shellCommand } from "./errors.ts";
import type { Exec, Outcome } from "./exec.ts";
import { plainHead } from "./head.ts";
import { pinnedGitDir } from "./loan.ts";
import { commonDir, linkedGitDir } from "./records.ts";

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

/** These change neither a ref nor the index, so they start no hook. */
const ONLY_READS = /^(cat-file|check-|commit-tree|config|diff|for-each|grep|hash-|log|ls-|merge-|rev-|status|var)/;
const REACHES_REMOTE = /^(fetch|push|ls-remote)$/;
const FROM_HEAD = /^HEAD(?=$|\^)/;
/** By the value of PATH. */
const versions = new Map<string | undefined, string>();

/** Git reads a remote such as `../origin.git` from the top of the worktree that it runs in, and ours are elsewhere. */
async function fromMainCheckout(cwd: string): Promise<Record<string, string>> {
  const common = (await linkedGitDir(cwd)) && (await commonDir(cwd));
  if (!common || basename(common) !== ".git") return {};
  return Object.fromEntries(["./", "../"].map((start) => [`url.${dirname(common)}/${start}.insteadOf`, start]));
}

/** Starts Git and `gh`, cut off from whichever repository the environment names. */
export class Runner {
  readonly #exec: Exec;
  readonly #signal: AbortSignal | undefined;
  readonly #hooksOff = new Map<string, Record<string, string>>();
  /** The `timeoutMs` for a command that runs the repository's hooks. */
  readonly hookTimeoutMs: number | undefined;

  constructor(exec: Exec, signal: AbortSignal | undefined, hookTimeoutMs?: number) {
    this.hookTimeoutMs = hookTimeoutMs;
    this.#exec = exec;
    this.#signal = signal;
  }

  async start(program: "git" | "gh", cwd: string, args: string[], options: RunOptions = {}): Promise<Outcome> {
    const config = { ...(REACHES_REMOTE.test(args[0] ?? "") && (await fromMainCheckout(cwd))), ...options.config };
    const quiet = config["core.hooksPath"] === "/dev/null" && !ONLY_READS.test(args[0] ?? "");
    const settings = configEnvironment(quiet ? { ...config, ...(await this.hooksOff(cwd)) } : config);
    const env = { ...BASE_ENVIRONMENT, GIT_DIR: await pinnedGitDir(cwd), ...settings, ...options.env };
    const { input, timeoutMs } = options;
    try {
      return await this.#exec([program, ...args], { cwd, env, input, timeoutMs, signal: this.#signal });
    } catch (cause) {
      const code = (cause as NodeJS.ErrnoException | undefined)?.code;
      if (code === "command-timeout" && timeoutMs !== undefined && !this.#signal?.aborted) {
        const message = `${program} ${args[0]} did not end within ${timeoutMs / 1000} s in ${cwd}`;
        // Error git-timeout: A hook or the signing program took too long.
        throw new GitError("git-timeout", message, { cause });
      }
      if (this.#signal?.aborted || (code !== "ENOENT" && code !== "command-not-started")) throw cause;
      // A missing working directory gives the same code as a missing program.
      if (!existsSync(cwd)) {
        // Error repository-missing: The repository is not where it was.
        throw new GitError("repository-missing", `the folder ${cwd} does not exist; check the path`, { cause });
      }
      const [missing, message] = NOT_INSTALLED[program];
      throw new GitError(missing, message, { cause });
    }
  }

  /** Such as `2.39.5`, without what a vendor adds. */
  async version(): Promise<string> {
    const line = await this.git("/", ["version"]);
    const version = /\d+(\.\d+){1,2}/.exec(line)?.[0] ?? line;
    versions.set(process.env.PATH, version);
    return version;
  }

  async isAtLeast(wanted: string): Promise<boolean> {
    const version = versions.get(process.env.PATH) ?? (await this.version());
    return version.localeCompare(wanted, "en", { numeric: true }) >= 0;
  }

  /** The settings that turn off the hooks which the config defines. `core.hooksPath` has no effect on those. */
  async hooksOff(cwd: string): Promise<Record<string, string>> {
    const known = this.#hooksOff.get(cwd);
    if (known || !(await this.isAtLeast("2.54"))) return known ?? {};
    const args = ["config", "-z", "--name-only", "--get-regexp", "^hook\\..+\\.event$"];
    const keys = await this.list(cwd, args, { allow: [1] });
    const off = Object.fromEntries(keys.map((key) => [key.replace(/event$/, "enabled"), "false"]));
    this.#hooksOff.set(cwd, off);
    return off;
  }

  /** Runs Git, and leaves the exit code to the caller. */
  async attempt(cwd: string, args: string[], options?: RunOptions): Promise<Outcome> {
    for (let tries = 1; ; tries++) {
      const outcome = await this.start("git", cwd, args, options);
      if (outcome.code === 0) return outcome;
      const unsafe = /(?:dubious ownership in repository at |unsafe repository \()'(.*)'/.exec(outcome.stderr)?.[1];
      if (unsafe) {
        const remedy = shellCommand("git", "config", "--global", "--add", "safe.directory", unsafe);
        // Error unsafe-repository: The repository belongs to another user.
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

  /** Runs a Git command line that reads or writes the file `"$1"`, since `Exec` carries only text, and not too much. */
  async redirected(cwd: string, command: string, file: string, input?: string): Promise<void> {
    const options = {
      cwd,
      env: { ...BASE_ENVIRONMENT, GIT_DIR: await pinnedGitDir(cwd) },
      input,
      signal: this.#signal,
    };
    const outcome = await this.#exec(["sh", "-c", `exec git ${command}`, "sh", file], options);
    if (outcome.code !== 0) throw gitFailed(cwd, command.split(" "), outcome);
  }

  /** Runs a Git command whose output is a list with NUL after each item. */
  async list(cwd: string, args: string[], options?: RunOptions): Promise<string[]> {
    return (await this.git(cwd, args, options)).split("\0").filter(Boolean);
  }

  /** The full name of the branch that is checked out, or nothing. */
  async headRef(cwd: string): Promise<string> {
    // `--short` would answer `heads/x` when a tag has the same name.
    return (await plainHead(cwd))?.ref ?? this.git(cwd, ["symbolic-ref", "--quiet", "HEAD"], { allow: [1] });
  }

  /** The object id of each revision, or `undefined`. They travel on stdin, so none can become an option. */
  async resolve(cwd: string, revisions: string[]): Promise<(string | undefined)[]> {
    // With an id in the place of HEAD, the answer is a fixed one.
    const head = revisions.some((one) => FROM_HEAD.test(one)) ? (await plainHead(cwd))?.id : undefined;
    if (head && revisions.join() === "HEAD") return [head];
    const lines = revisions.map((one) => (/\p{Cc}/u.test(one) ? "" : one.replace(FROM_HEAD, head ?? "HEAD")));
    const input = lines.map((line) => `${line}\n`).join("");
    const output = await this.git(cwd, ["cat-file", "--batch-check=%(objectname)"], { input });
    return output.split("\n").map((line) => (/^[0-9a-f]+$/.test(line) ? line : undefined));
  }
}

export function gitFailed(cwd: string, args: string[], outcome: Outcome): GitError {
  // Error git-failed: A Git command failed.
  return new GitError("git-failed", `git ${args[0]} failed in ${cwd}: ${complaint(outcome)}`);
}
