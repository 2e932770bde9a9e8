import { describeError, errorCode, WorkflowError } from "../base/errors.ts";
import { isObject, type Json } from "../base/json.ts";
import { oneLine } from "../base/text.ts";
import { KeyedCalls } from "../engine/call.ts";
import type { Finish, Program } from "../engine/execute.ts";
import type { Scope } from "../engine/scope.ts";
import type { Workspace } from "../engine/workspace.ts";
import type { CallStart } from "../journal/entries.ts";
import { readHeader } from "../journal/saved-run.ts";
import { GitHub } from "./github.ts";

type Worktree = NonNullable<Workspace["worktree"]>;

const PHASE = "pull request";
// GitHub takes 256 and 65,536 characters.
const TITLE_CHARS = 250;
const BODY_CHARS = 60_000;

/** Tries the login and the right to push, and changes nothing. */
export async function checkPullRequest(
  github: GitHub,
  run: { runId: string; start: string; warn(message: string): void },
): Promise<void> {
  const { runId, start, warn } = run;
  const remote = await github.remote();
  const unused = `workflows-check/${runId}`;
  try {
    await github.pullRequests(unused);
    await github.git("push", "--dry-run", "--no-verify", "--", remote, `${start}:refs/heads/${unused}`);
  } catch (cause) {
    if (errorCode(cause) !== "command-failed") throw cause;
    const remedy = "check the remote, and your login with: gh auth status";
    throw new WorkflowError("cannot-push", `--pr cannot use ${remote}: ${describeError(cause).message}\n${remedy}`, {
      cause,
    });
  }
  const ahead = Number(await github.git("rev-list", "--count", start, "--not", `--remotes=${remote}`));
  if (ahead > 0) warn(`the base is ${ahead} commits ahead of ${remote}, and the pull request will publish those too`);
}

/** After a program that ends with exit code 0, pushes its branch and opens a pull request for it. */
export function withPullRequest(program: Program): Program {
  return async (scope) => {
    const finish = await program(scope);
    const { worktree } = scope.workspace;
    return worktree && finish.exitCode === 0 ? publish(scope, worktree, finish) : finish;
  };
}

async function publish(scope: Scope, worktree: Worktree, finish: Finish): Promise<Finish> {
  const { execution } = scope;
  const { path, branch, start } = worktree;
  const github = new GitHub(execution.host.shell, path, scope.signal);
  const head = await github.git("rev-parse", "--verify", `refs/heads/${branch}`);
  if (head === start) {
    execution.emit({ type: "warning", message: `${branch} has no commits, so no pull request was opened` });
    return finish;
  }

  const calls = new KeyedCalls(scope);
  const step = (command: string, run: () => Promise<Json>): Promise<Json> =>
    calls.call(`${command} ${head}`, { kind: "sh", label: command, args: { command, head }, run }, { phase: PHASE });
  execution.emit({ type: "phase", title: PHASE });
  await step("git push", () => push(scope, github, branch, head));
  const url = await step("gh pr create", () => open(scope, github, worktree, head));
  const result = isObject(finish.result) ? { ...finish.result, pr: url } : finish.result;
  return { ...finish, result, report: [...finish.report, `pull request ${url}`] };
}

/** Replaces a commit that this run pushed before a redo, and never one that somebody else added. */
async function push({ execution }: Scope, github: GitHub, branch: string, head: string): Promise<Json> {
  const remote = await github.remote();
  const ref = `refs/heads/${branch}`;
  const tip = await github.tip(branch);
  // The store has the superseded calls too, and a push that a kill cut short.
  const started = execution.host.store.read({ types: ["call-started"] });
  const ours = started.some(({ data }) => (data as CallStart).key === `git push ${tip}`);
  try {
    const lease = ours ? [`--force-with-lease=${ref}:${tip}`] : [];
    await github.git("push", "--no-follow-tags", ...lease, "--", remote, `${head}:${ref}`);
  } catch (cause) {
    if (!tip || ours || errorCode(cause) !== "command-failed") throw cause;
    const problem = `${branch} on ${remote} has commits that this run did not push, and they were left alone`;
    const remedy = "merge them in the run's worktree, or delete that remote branch, and then resume";
    throw new WorkflowError("branch-moved", `${problem}; ${remedy}\n${describeError(cause).message}`, { cause });
  }
  return `pushed ${head} to ${branch} on ${remote}`;
}

/** GitHub is asked first, because a kill may have come between its answer and the journal. */
async function open({ execution }: Scope, github: GitHub, worktree: Worktree, head: string): Promise<Json> {
  const { branch, start, base: given = "main" } = worktree;
  const known = await github.pullRequests(branch);
  const existing = known.find(({ state }) => state === "OPEN") ?? known.find(({ headRefOid }) => headRefOid === head);
  if (existing) return existing.url;

  const prefix = `${await github.remote()}/`;
  const name = given.startsWith(prefix) ? given.slice(prefix.length) : given;
  const base = (await github.tip(name)) ? name : undefined;
  const log = await github.git(
    "log",
    "-z",
    "--reverse",
    "--no-show-signature",
    "--format=%B",
    `${start}..${head}`,
    "--",
  );
  const messages = log.split("\0").filter((message) => message.trim());
  const [subject = "", ...rest] = messages.length === 1 ? (messages[0] as string).split("\n") : [];
  const title = oneLine(subject || readHeader(execution.host.store).title, TITLE_CHARS);
  const body = subject ? rest.join("\n") : messages.map((message) => `- ${message.split("\n", 1)[0]}`).join("\n");
  return github.create({ branch, base, title, body: body.trim().slice(0, BODY_CHARS).toWellFormed() });
}
