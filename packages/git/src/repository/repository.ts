import { stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { BASE_ENVIRONMENT } from "../base/environment.ts";
import { GitError } from "../base/errors.ts";
import { canonical, exists, ifPresent } from "../base/files.ts";
import { commonDir, findGitDir } from "../base/records.ts";
import { gitFailed, type Runner } from "../base/runner.ts";

/** The first that merges many pairs of commits in one process, without a checkout. */
export const OLDEST_GIT = "2.39";

export async function findRoot(run: Runner, cwd: string): Promise<string | undefined> {
  if (!(await ifPresent(stat(cwd)))?.isDirectory()) return undefined;
  const args = ["rev-parse", "--show-toplevel"];
  const outcome = await run.attempt(cwd, args);
  if (outcome.code === 0) return outcome.stdout.replace(/\n$/, "");
  if (/not a git repository|must be run in a work tree/i.test(outcome.stderr)) return undefined;
  throw gitFailed(cwd, args, outcome);
}

/** As `findRoot`, for code that cannot wait. A repository that Git refuses, such as another user's, is none. */
export function findRootSync(cwd: string): string | undefined {
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const env = { ...process.env, ...BASE_ENVIRONMENT };
  const { status, stdout } = spawnSync("git", ["rev-parse", "--show-toplevel"], { cwd, env, encoding: "utf8" });
  return status === 0 ? stdout.replace(/\n$/, "") : undefined;
}

export async function isTopLevel(run: Runner, path: string): Promise<boolean> {
  if (path.includes("\0") || !(await exists(join(path, ".git")))) return false;
  return (await findRoot(run, path)) === (await canonical(path));
}

export async function checkIdentity(run: Runner, repository: string): Promise<void> {
  for (const role of ["AUTHOR", "COMMITTER"]) {
    const args = ["var", `GIT_${role}_IDENT`];
    const outcome = await run.attempt(repository, args);
    if (outcome.code === 0) continue;
    if (!/identity unknown|ident name|name consists only/.test(outcome.stderr))
      throw gitFailed(repository, args, outcome);
    // Error no-identity: Git lacks `user.name` or `user.email`.
    throw new GitError(
      "no-identity",
      "Git has no identity to commit with; set one with: " +
        'git config --global user.name "Your Name" && git config --global user.email you@example.com',
    );
  }
}

export async function currentBranch(run: Runner, path: string): Promise<string | undefined> {
  return (await run.headRef(path)).replace(/^refs\/heads\//, "") || undefined;
}

export async function checkVersion(run: Runner): Promise<string> {
  const found = await run.version();
  if (await run.isAtLeast(OLDEST_GIT)) return found;
  const problem = `this needs Git ${OLDEST_GIT} or later, and the one on the PATH is ${found}`;
  // Error git-too-old: Git is too old.
  throw new GitError("git-too-old", `${problem}; install a newer one from https://git-scm.com`);
}

export async function initRepository(
  run: Runner,
  path: string,
  { config, message }: { config: Record<string, string>; message: string },
): Promise<void> {
  await run.git(path, ["init", "--quiet", "--initial-branch=main"]);
  for (const [key, value] of Object.entries(config)) await run.git(path, ["config", "--", key, value]);
  await run.git(path, ["add", "--force", "--all"]);
  await run.git(path, ["commit", "--quiet", "--file=-"], { input: message });
}

export async function showCommit(run: Runner, repository: string, revision: string): Promise<string> {
  const plain = ["--no-color", "--no-ext-diff", "--no-show-signature", "--format=commit %h on %D%n%n%w(0,4,4)%B"];
  return `${await run.git(repository, ["show", ...plain, "--end-of-options", revision, "--"])}\n`;
}

export async function hasFolder(run: Runner, repository: string, commit: string, folder: string): Promise<boolean> {
  // With the slash, a file or a symbolic link of that name does not count.
  return (await run.resolve(repository, [`${commit}:${folder}/`]))[0] !== undefined;
}

/** The checkout that a linked worktree belongs to, as far as the worktree alone can tell. */
export async function checkoutOf(path: string): Promise<string | undefined> {
  const common = (await findGitDir(path)) && (await commonDir(path));
  return common?.endsWith("/.git") ? dirname(common) : undefined;
}
