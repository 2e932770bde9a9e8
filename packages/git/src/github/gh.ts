import { complaint, GitError } from "../base/errors.ts";
import type { Outcome } from "../base/exec.ts";
import type { Runner } from "../base/runner.ts";

export type GitHubErrorCode = "bad-issue" | "gh-failed" | "gh-limited" | "gh-logged-out" | "gh-missing" | "no-remote";

export class GitHubError extends Error {
  override readonly name = "GitHubError";
  readonly code: GitHubErrorCode;
  /** The HTTP status, if a request to the API got an answer. */
  readonly status?: number;
  /** With `gh-limited`: how long GitHub wants to be left alone. */
  readonly retryAfterMs?: number;

  constructor(
    code: GitHubErrorCode,
    message: string,
    options?: ErrorOptions & { status?: number; retryAfterMs?: number },
  ) {
    super(message, options);
    this.code = code;
    this.status = options?.status;
    this.retryAfterMs = options?.retryAfterMs;
  }
}

export const RATE_LIMITED: RegExp = /rate limit|was submitted too quickly/i;

/** `gh` must print plain JSON, about the repository that we name. */
const ENV = { GH_FORCE_TTY: undefined, CLICOLOR_FORCE: undefined, GH_REPO: undefined };
/** Every `gh` command exits with this when it needs a login. */
const NEEDS_LOGIN = 4;
const TIMEOUT_MS = 120_000;

/** Runs `gh`, and gives its output. */
export async function gh(run: Runner, cwd: string, args: string[], input?: string): Promise<string> {
  const outcome = await startGh(run, cwd, args, input);
  if (outcome.code === 0) return outcome.stdout.trim();
  const reason = complaint(outcome);
  // Error gh-failed: A `gh` command failed.
  // Error gh-limited: GitHub's rate limit is reached.
  throw new GitHubError(RATE_LIMITED.test(reason) ? "gh-limited" : "gh-failed", `${nameOf(args)} failed: ${reason}`);
}

/** Rejects only if `gh` cannot be used at all. */
export async function startGh(run: Runner, cwd: string, args: string[], input?: string): Promise<Outcome> {
  let outcome: Outcome;
  try {
    outcome = await run.start("gh", cwd, args, { env: ENV, input, timeoutMs: TIMEOUT_MS });
  } catch (cause) {
    if (cause instanceof GitError && cause.code === "gh-missing") {
      const message = "gh is not on the PATH; install it from https://cli.github.com";
      // Error gh-missing: `gh` is not on the `PATH`.
      throw new GitHubError("gh-missing", message, { cause });
    }
    if (!(cause instanceof GitError) || cause.code !== "git-timeout") throw cause;
    const message = `${nameOf(args)} got no answer within two minutes; check the network`;
    throw new GitHubError("gh-failed", message, { cause });
  }
  // `gh auth status` has no exit code of its own for this.
  const wantsLogin = outcome.code !== 0 && args[0] === "auth" && /gh auth login/.test(outcome.stderr + outcome.stdout);
  if (outcome.code !== NEEDS_LOGIN && !wantsLogin) return outcome;
  // Error gh-logged-out: `gh` is not logged in.
  throw new GitHubError("gh-logged-out", "gh is not logged in; log in with: gh auth login");
}

export function nameOf(args: string[]): string {
  return `gh ${args.slice(0, 2).join(" ")}`;
}
