import { defaultExec, type Exec, type GitOptions } from "../base/exec.ts";
import { Runner } from "../base/runner.ts";
import { hooksSetting } from "../repository/status.ts";
import { addressOf } from "./api.ts";
import { type Feedback, type FeedbackOptions, readFeedback } from "./feedback.ts";
import { gh } from "./gh.ts";
import { type Issue, listIssues, viewIssue } from "./issues.ts";
import { createPullRequest, listPullRequests, type NewPullRequest, type PullRequest } from "./pull-requests.ts";
import { type Destination, fetchObjects, findDestination, findUpstream, remoteTip, type Upstream } from "./remote.ts";
import { postReply, type Reply } from "./replies.ts";
import { fetchPullRequest, type NewReview, postReview, rewriteDescription, type ViewedPullRequest } from "./reviews.ts";
import { defaultBranch, fetchTarget } from "./target.ts";
import type { Permissions } from "./writers.ts";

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
  /** All that have the label, oldest first. */
  openIssues(cwd: string, label: string, options?: { repository?: string }): Promise<Issue[]>;
  destination(cwd: string): Promise<Destination>;
  upstream(cwd: string, branch: string, options?: { fetch?: boolean }): Promise<Upstream | undefined>;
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
  /** Gets the commits of a remote's refs, and moves no local branch. */
  fetch(cwd: string, remote: string, refs: string[]): Promise<void>;
  /** Reads a pull request, and fetches its commits and its base. */
  fetchPullRequest(cwd: string, url: string): Promise<ViewedPullRequest>;
  /** Of the repository in which pull requests open. */
  defaultBranch(cwd: string, to: Destination): Promise<string | undefined>;
  /** Fetches a branch of that repository, if it has one of this name. `tracking` is such as `upstream/main`. */
  fetchTarget(cwd: string, to: Destination, branch: string): Promise<{ tip: string; tracking?: string } | undefined>;
  /** The comments and checks whose ids are in `except` are not new, and neither are those that a `reply` answers. */
  feedback(cwd: string, url: string, except?: string[], options?: FeedbackOptions): Promise<Feedback>;
  /** Safe to repeat. */
  reply(cwd: string, url: string, reply: Reply): Promise<void>;
  /** Gives the review's URL. Safe to repeat. */
  postReview(cwd: string, url: string, review: NewReview): Promise<string>;
  /** Replaces a description that is still `before`, and gives whether it now is `body`. */
  rewriteDescription(cwd: string, url: string, before: string, body: string): Promise<boolean>;
  setDraft(cwd: string, url: string, draft: boolean): Promise<void>;
}

export function createGitHub({ exec = defaultExec, signal, hookTimeoutMs }: GitOptions = {}): GitHub {
  const run = new Runner(exec, signal, hookTimeoutMs);
  const abortable: Exec = (argv, options) => exec(argv, { ...options, signal });
  const permissions: Permissions = new Map();
  return {
    checkLogin: async (cwd) => void (await gh(run, cwd, ["auth", "status"])),
    issue: (cwd, reference, options) => viewIssue(run, cwd, reference, options?.repository),
    openIssues: (cwd, label, options) => listIssues(run, cwd, label, options?.repository),
    destination: (cwd) => findDestination(run, abortable, cwd),
    upstream: (cwd, branch, options) => findUpstream(run, cwd, branch, options?.fetch ?? false),
    branchHead: (cwd, branch) => run.git(cwd, ["rev-parse", "--verify", `refs/heads/${branch}`]),
    remoteTip: (cwd, remote, branch) => remoteTip(run, cwd, remote, branch),
    async countUnpushed(cwd, remote, commit) {
      const range = ["--not", `--remotes=${remote}`, "--not", "--end-of-options", commit, "--"];
      return Number(await run.git(cwd, ["rev-list", "--count", ...range]));
    },
    messages: (cwd, start, head) => {
      const format = ["-z", "--reverse", "--no-show-signature", "--encoding=UTF-8", "--format=%B"];
      return run.list(cwd, ["log", ...format, "--end-of-options", `${start}..${head}`, "--"]);
    },
    push: (cwd, request) => push(run, cwd, request),
    pullRequests: (cwd, to, branch) => listPullRequests(run, cwd, to, branch),
    createPullRequest: (cwd, to, request) => createPullRequest(run, cwd, to, request),
    fetch: (cwd, remote, refs) => fetchObjects(run, cwd, remote, refs),
    fetchPullRequest: async (cwd, url) => fetchPullRequest(addressOf(run, cwd, url), url),
    defaultBranch: (cwd, to) => defaultBranch(run, cwd, to),
    fetchTarget: (cwd, to, branch) => fetchTarget(run, cwd, to, branch),
    feedback: async (cwd, url, except = [], options = {}) =>
      readFeedback(addressOf(run, cwd, url), except, options, permissions),
    reply: async (cwd, url, reply) => postReply(addressOf(run, cwd, url), reply),
    postReview: async (cwd, url, review) => postReview(addressOf(run, cwd, url), review),
    rewriteDescription: async (cwd, url, before, body) => rewriteDescription(addressOf(run, cwd, url), before, body),
    setDraft: async (cwd, url, draft) =>
      void (await gh(run, cwd, ["pr", "ready", ...(draft ? ["--undo"] : []), "--", url])),
  };
}

async function push(run: Runner, cwd: string, { remote, commit, branch, replacing, dryRun }: Push): Promise<void> {
  const ref = `refs/heads/${branch}`;
  const flags = [
    ...(dryRun ? ["--dry-run", "--no-verify"] : []),
    ...(replacing ? [`--force-with-lease=${ref}:${replacing}`] : []),
  ];
  await run.git(cwd, ["push", "--no-follow-tags", ...flags, "--", remote, `${commit}:${ref}`], {
    config: await hooksSetting(run, cwd),
    timeoutMs: run.hookTimeoutMs,
  });
}
