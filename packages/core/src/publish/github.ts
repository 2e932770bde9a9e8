import { createGitHub, GitError, type GitHub, GitHubError } from "@workflows/git";
import { WorkflowError } from "../base/errors.ts";
import type { Shell } from "../base/shell.ts";
import type { Settings } from "../journal/entries.ts";

/** GitHub for a run's own steps. Its processes end with the run, and its hooks keep to the run's time limit. */
export function runGitHub(shell: Shell, signal: AbortSignal, { commandTimeoutMs }: Settings): GitHub {
  return createGitHub({ exec: (argv, options) => shell.run(argv, options), signal, hookTimeoutMs: commandTimeoutMs });
}

const NEEDS: Record<string, string> = {
  "gh-missing": "needs gh, which is not on the PATH; install it from https://cli.github.com",
  "gh-logged-out": "needs gh to be logged in; log in with: gh auth login",
};

/** Throws a failure of Git or `gh` as that of the flag that needed them. */
export function failFor(flag: "--pr" | "--issue" | "--issues" | "a pull request's URL", cause: unknown): never {
  if (!(cause instanceof GitHubError || cause instanceof GitError)) throw cause;
  const { code, message } = cause;
  if (NEEDS[code]) throw new WorkflowError(code, `${flag} ${NEEDS[code]}`, { cause });
  if (code === "no-remote" && flag === "--pr")
    throw new WorkflowError(code, `${flag} needs a remote to push to, and ${message}`, { cause });
  throw new WorkflowError(isRefusal(cause) ? "command-failed" : code, message, { cause });
}

/** Whether Git or `gh` ran, and failed. */
export function isRefusal(error: unknown): error is Error {
  return (
    (error instanceof GitHubError && error.code === "gh-failed") ||
    (error instanceof GitError && error.code === "git-failed")
  );
}
