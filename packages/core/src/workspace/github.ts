import { createGitHub, GitError, type GitHub, GitHubError, type GitOptions, type PullRequest } from "@workflows/git";
import { WorkflowError } from "../base/errors.ts";
import type { Secrets } from "../base/secrets/secrets.ts";
import { listed } from "../base/text.ts";
import type { Scope } from "../engine/scope.ts";
import { readSecrets } from "../journal/secret-marks.ts";
import { addedSecrets, guardedOptions } from "./guarded-checkout.ts";

/**
 * The one way to GitHub. It masks the texts that it sends, and pushes no secret that came in after `start`. Mask a text
 * before you escape or cut it all the same, since that can change how a secret is spelled.
 */
export function openGitHub(options: GitOptions, secrets: Secrets = readSecrets(), start?: string): GitHub {
  const github = createGitHub(options);
  return {
    ...github,
    createPullRequest: (cwd, to, { title, body, ...rest }) =>
      github.createPullRequest(cwd, to, { ...rest, ...secrets.mask({ title, body }) }),
    rewriteDescription: (cwd, url, before, body) => github.rewriteDescription(cwd, url, before, secrets.mask(body)),
    postReview: (cwd, url, review) => github.postReview(cwd, url, secrets.mask(review)),
    reply: (cwd, url, reply) => github.reply(cwd, url, { ...reply, body: secrets.mask(reply.body) }),
    async push(cwd, push) {
      const { commit: to, remote, branch, dryRun } = push;
      const found = dryRun ? [] : await addedSecrets(secrets, { path: cwd, from: start, to, remote }, options);
      if (found.length === 0) return github.push(cwd, push);
      const problem = `${branch} was not pushed, because its commits hold a secret: ${listed(found)}`;
      const remedy = `take it out of every commit in ${cwd}, or push the branch yourself if it is no secret, and then resume`;
      // Error secret-in-commit: A commit holds a secret, so nothing was pushed.
      throw new WorkflowError("secret-in-commit", `${problem}; ${remedy}`);
    },
  };
}

export function scopeGitHub(scope: Scope, signal: AbortSignal = scope.signal): GitHub {
  return openGitHub(guardedOptions(scope, signal), scope.execution.journal.secrets, scope.workspace.worktree?.start);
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
  if (code === "gh-limited") throw new WorkflowError(code, `${message}\ntry again when the limit has reset`, { cause });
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

/** The state of the pull request `url`, unless the branch has another that is open. */
export async function stateOf(github: GitHub, cwd: string, branch: string, url: string): Promise<PullRequest["state"]> {
  const known = await github.pullRequests(cwd, await github.destination(cwd), branch);
  return known.some(({ state }) => state === "OPEN") ? "OPEN" : (known.find((one) => one.url === url)?.state ?? "OPEN");
}

/** A second pull request would repeat the change, and after a squash it would conflict with it. */
export async function refuseMerged(
  github: GitHub,
  cwd: string,
  branch: string,
  url: string | undefined,
): Promise<void> {
  if (!url || (await stateOf(github, cwd, branch, url)) !== "MERGED") return;
  const remedy = "pull its base, and ask for the next change with: workflows ship";
  // Error pull-request-merged: The pull request is already merged.
  throw new WorkflowError("pull-request-merged", `the pull request ${url} has been merged; ${remedy}`);
}
