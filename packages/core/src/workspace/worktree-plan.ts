import { resolve } from "node:path";
import type { Git, Worktree } from "@workflows/git";
import { WorkflowError } from "../base/errors.ts";
import { makeRunDir, type RunPaths } from "../base/paths.ts";
import type { WorktreePlan } from "../journal/entries.ts";

export interface WorktreeWish {
  workflow: string;
  cwd: string;
  repo?: string;
  base?: string;
}

/** Selects the repository and the start commit. It changes nothing, except that it may clone into the run directory. */
export async function planWorktree(git: Git, paths: RunPaths, wish: WorktreeWish): Promise<WorktreePlan> {
  const { workflow, cwd, repo, base } = wish;
  const checkout = await findCheckout(git, wish);
  if (checkout === null) {
    makeRunDir(paths);
    await git.clone(repo as string, paths.clone, { cwd });
  }
  const repository = checkout ?? paths.clone;
  const start = await git.resolveBase(repository, base, { cloned: checkout === null });
  await git.checkIdentity(repository);
  // A script's file name may hold what a branch name cannot.
  const folder = workflow.replace(/[^\p{L}\p{N}_]+/gu, "-").replace(/^-+/, "") || "workflow";
  if (await git.resolveBase(repository, `refs/heads/${folder}`).then(Boolean, () => false)) {
    const problem = `${repository} has a branch named ${folder}, so Git cannot make ${folder}/<run-id>`;
    throw new WorkflowError("branch-exists", `${problem}; rename that branch with git branch -m, or rename the script`);
  }
  return { checkout, branch: `${folder}/${paths.runId}`, base, start };
}

export function worktreeOf(
  paths: RunPaths,
  { checkout, branch, base, start }: WorktreePlan,
): Worktree & { base?: string } {
  return { repository: checkout ?? paths.clone, path: paths.worktree, branch, base, start };
}

export function snapshotRef(runId: string): string {
  return `refs/workflows/${runId}`;
}

/** `null` stands for a repository on GitHub. */
async function findCheckout(git: Git, { cwd, repo }: WorktreeWish): Promise<string | null> {
  if (repo === undefined) {
    const root = await git.findRoot(cwd);
    if (root) return root;
    throw new WorkflowError(
      "no-repository",
      `${cwd} is not in a Git repository; run this in one, or name one with --repo`,
    );
  }
  const path = resolve(cwd, repo);
  if (await git.isTopLevel(path)) return path;
  if (!/^(\.{0,2}\/|\.{1,2}$)/.test(repo)) return null;
  const message = `${path} is not the top level of a Git repository; give that folder, or <owner>/<name> on GitHub`;
  throw new WorkflowError("no-repository", message);
}
