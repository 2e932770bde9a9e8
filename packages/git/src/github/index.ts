import { defaultExec, type Exec } from "../exec.ts";
import type { GitOptions } from "../git.ts";
import { Runner } from "../runner.ts";
import { gh } from "./gh.ts";
import { type Issue, viewIssue } from "./issues.ts";
import { createPullRequest, listPullRequests, type NewPullRequest, type PullRequest } from "./pull-requests.ts";
import { type Destination, findDestination, remoteTip } from "./remote.ts";

export { GitHubError, type GitHubErrorCode } from "./gh.ts";
export type { Destination, HostedRepository } from "./remote.ts";
export type { Issue, NewPullRequest, PullRequest };

export interface Push {
  remote: string;
  commit: string;
  branch: string;
  /** The commit that may be overwritten, if the branch is still there. */
  replacing?: string;
  /** Only tries the right to push, without hooks. */
  dryRun?: boolean;
}

/** What it takes to publish a branch, through Git and `gh`. Each `cwd` is a checkout of the repository. */
export interface GitHub {
  /** Rejects with `gh-missing` or `gh-logged-out` when `gh` cannot be used. */
  checkLogin(cwd: string): Promise<void>;
  /** `reference` is a number, `owner/name#number` or a URL. A number is in `repository`, or else where `gh` looks. */
  issue(cwd: string, reference: string, options?: { repository?: string }): Promise<Issue>;
  destination(cwd: string): Promise<Destination>;
  branchHead(cwd: string, branch: string): Promise<string>;
  /** The commit at which the remote has the branch now. */
  remoteTip(cwd: string, remote: string, branch: string): Promise<string | undefined>;
  /** How many commits lead to `commit` that the remote lacked when it was last fetched. */
  countUnpushed(cwd: string, remote: string, commit: string): Promise<number>;
  /** The messages of the commits after `start` up to `head`, oldest first. */
  messages(cwd: string, start: string, head: string): Promise<string[]>;
  push(cwd: string, push: Push): Promise<void>;
  /** Those from this branch, in any state. */
  pullRequests(cwd: string, to: Destination, branch: string): Promise<PullRequest[]>;
  createPullRequest(cwd: string, to: Destination, request: NewPullRequest): Promise<{ url: string; draft: boolean }>;
}

export function createGitHub({ exec = defaultExec, signal, hookTimeoutMs }: GitOptions = {}): GitHub {
  const run = new Runner(exec, signal, hookTimeoutMs);
  const abortable: Exec = (argv, options) => exec(argv, { ...options, signal });
  return {
    checkLogin: async (cwd) => void (await gh(run, cwd, ["auth", "status"])),
    issue: (cwd, reference, options) => viewIssue(run, cwd, reference, options?.repository),
    destination: (cwd) => findDestination(run, abortable, cwd),
    branchHead: (cwd, branch) => run.git(cwd, ["rev-parse", "--verify", `refs/heads/${branch}`]),
    remoteTip: (cwd, remote, branch) => remoteTip(run, cwd, remote, branch),
    countUnpushed: async (cwd, remote, commit) =>
      Number(
        await run.git(cwd, [
          "rev-list",
          "--count",
          "--not",
          `--remotes=${remote}`,
          "--not",
          "--end-of-options",
          commit,
          "--",
        ]),
      ),
    messages: (cwd, start, head) => {
      const format = ["-z", "--reverse", "--no-show-signature", "--encoding=UTF-8", "--format=%B"];
      return run.list(cwd, ["log", ...format, "--end-of-options", `${start}..${head}`, "--"]);
    },
    push: (cwd, request) => push(run, cwd, request),
    pullRequests: (cwd, to, branch) => listPullRequests(run, cwd, to, branch),
    createPullRequest: (cwd, to, request) => createPullRequest(run, cwd, to, request),
  };
}

async function push(run: Runner, cwd: string, { remote, commit, branch, replacing, dryRun }: Push): Promise<void> {
  const ref = `refs/heads/${branch}`;
  const flags = [
    ...(dryRun ? ["--dry-run", "--no-verify"] : []),
    ...(replacing ? [`--force-with-lease=${ref}:${replacing}`] : []),
  ];
  await run.git(cwd, ["push", "--no-follow-tags", ...flags, "--", remote, `${commit}:${ref}`], {
    timeoutMs: run.hookTimeoutMs,
  });
}
