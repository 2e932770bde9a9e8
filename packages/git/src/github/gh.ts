import { complaint, GitError } from "../base/errors.ts";
import type { Outcome } from "../base/exec.ts";
import type { Runner } from "../base/runner.ts";

export type GitHubErrorCode = "bad-issue" | "gh-failed" | "gh-logged-out" | "gh-missing" | "no-remote";

export class GitHubError extends Error {
  override readonly name = "GitHubError";
  readonly code: GitHubErrorCode;

  constructor(code: GitHubErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** `gh` must print plain JSON, about the repository that we name. */
const ENV = { GH_FORCE_TTY: undefined, CLICOLOR_FORCE: undefined, GH_REPO: undefined };
/** Every `gh` command exits with this when it needs a login. */
const NEEDS_LOGIN = 4;
const TIMEOUT_MS = 120_000;

/** Runs `gh`, and gives its output. */
export async function gh(run: Runner, cwd: string, args: string[], input?: string): Promise<string> {
  const command = `gh ${args.slice(0, 2).join(" ")}`;
  let outcome: Outcome;
  try {
    outcome = await run.start("gh", cwd, args, { env: ENV, input, timeoutMs: TIMEOUT_MS });
  } catch (cause) {
    if (cause instanceof GitError && cause.code === "gh-missing") {
      const message = "gh is not on the PATH; install it from https://cli.github.com";
      throw new GitHubError("gh-missing", message, { cause });
    }
    if (!(cause instanceof GitError) || cause.code !== "git-timeout") throw cause;
    throw new GitHubError("gh-failed", `${command} got no answer within two minutes; check the network`, { cause });
  }
  if (outcome.code === 0) return outcome.stdout.trim();
  // `gh auth status` has no exit code of its own for this.
  if (outcome.code === NEEDS_LOGIN || (args[0] === "auth" && /gh auth login/.test(outcome.stderr + outcome.stdout))) {
    throw new GitHubError("gh-logged-out", "gh is not logged in; log in with: gh auth login");
  }
  throw new GitHubError("gh-failed", `${command} failed: ${complaint(outcome)}`);
}
