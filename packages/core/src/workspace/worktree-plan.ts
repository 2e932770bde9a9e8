import { existsSync, realpathSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import type { Git } from "@workflows/git";
import { WorkflowError } from "../base/errors.ts";
import { makeRunDir, type RunPaths } from "../base/paths.ts";
import { contains } from "../base/real-path.ts";
import type { RunWorktree } from "../engine/workspace.ts";
import type { WorktreePlan } from "../journal/entries.ts";

export interface WorktreeWish {
  workflow: string;
  cwd: string;
  repo?: string;
  base?: string;
  /** The first commit, where that is not the one that `base` names. */
  start?: string;
  /** Without a `base`, a clone starts from its default branch even if it has a `main`. */
  prefersDefault?: boolean;
  branch?: string;
  /** The working folder. One that was `typed` is first looked for from `cwd`, and any other only from the top. */
  dir?: { path: string; typed: boolean };
  /** The working folder of the caller, which a child's worktree takes over if it has that folder. */
  inheritedDir?: string;
  /** It gets a repository of its own, which is made from the one that `repo` names. */
  sealed?: boolean;
}

/** Selects the repository and the start commit. It changes nothing, except that it may clone into the run directory. */
export async function planWorktree(git: Git, paths: RunPaths, wish: WorktreeWish): Promise<WorktreePlan> {
  const { cwd, repo } = wish;
  await git.checkVersion();
  const checkout = await findCheckout(git, wish);
  if (checkout === null) {
    makeRunDir(paths);
    await git.clone(repo as string, paths.clone, { cwd });
  }
  const repository = checkout ?? paths.clone;
  const own = wish.prefersDefault && checkout === null ? await git.currentBranch(repository) : null;
  const base = wish.base ?? (own && own !== "main" ? own : undefined);
  const start = await git.resolveBase(repository, wish.start ?? base, { cloned: checkout === null });
  await git.checkIdentity(repository);
  if (wish.sealed) {
    if (checkout === null) throw new WorkflowError("bad-call", `a sealed run needs a local repository, not ${repo}`);
    const { dir } = await findFolders(git, repository, start, wish);
    const source = contains(paths.runsDir, checkout) ? relative(paths.runsDir, checkout) : checkout;
    return { checkout: null, branch: `task/${paths.runId}`, start, ...(dir && { dir }), source };
  }

  if (wish.branch !== undefined) await git.checkNewBranch(repository, wish.branch);
  const branch = wish.branch ?? `${await branchFolder(git, repository, wish.workflow)}/${paths.runId}`;
  return { checkout, branch, base, start, ...(await findFolders(git, repository, start, wish)) };
}

export function worktreeOf(paths: RunPaths, { checkout, source, ...plan }: WorktreePlan): RunWorktree {
  const { branch, base, start, ...folders } = plan;
  const sealed = source !== undefined && { source: resolve(paths.runsDir, source) };
  return { repository: checkout ?? paths.clone, path: paths.worktree, branch, base, start, ...folders, ...sealed };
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
  // Such a name as `docs/site` is one on GitHub, even if a folder here has it too.
  if (!/^(\.{0,2}\/|\.{1,2}$)/.test(repo)) return null;
  // A folder below the current one is meant as a repository of its own, and the one around it would be a surprise.
  const root = placeIn(path, cwd) === undefined ? undefined : await git.findRoot(path);
  if (root) return root;
  const remedy = "give that folder, with --dir for one inside it, or <owner>/<name> on GitHub";
  throw new WorkflowError("no-repository", `${path} is not the top level of a Git repository; ${remedy}`);
}

async function branchFolder(git: Git, repository: string, workflow: string): Promise<string> {
  // A script's file name may hold what a branch name cannot.
  const folder = workflow.replace(/[^\p{L}\p{N}_]+/gu, "-").replace(/^-+/, "") || "workflow";
  const ref = `refs/heads/${folder}`;
  if (!(ref in (await git.listRefs(repository, ref)))) return folder;
  const problem = `${repository} has a branch named ${folder}, so Git cannot make ${folder}/<run-id>`;
  const remedy = "rename that branch with git branch -m, or name the run's own with --branch";
  // Error branch-exists: The branch's name is already in use.
  throw new WorkflowError("branch-exists", `${problem}; ${remedy}`);
}

async function findFolders(
  git: Git,
  repository: string,
  start: string,
  { cwd, dir, inheritedDir }: WorktreeWish,
): Promise<Pick<WorktreePlan, "dir" | "startedIn">> {
  const stood = placeIn(repository, cwd);
  const wanted = dir?.path ?? inheritedDir;
  if (wanted === undefined) return stood ? { startedIn: stood } : {};

  for (const from of dir?.typed && stood ? [cwd, repository] : [repository]) {
    const folder = placeIn(repository, resolve(from, wanted));
    if (folder === "") return {};
    if (folder === undefined || !(await git.hasFolder(repository, start, folder))) continue;
    if (!dir || existsSync(join(repository, folder)) || !(await git.isSparse(repository))) return { dir: folder };
    const remedy = "add it with git sparse-checkout add";
    // Error no-folder: The folder of --dir is not committed or checked out.
    throw new WorkflowError("no-folder", `the working folder ${folder} is outside your sparse checkout; ${remedy}`);
  }
  if (!dir) return {};
  const problem = `the base commit ${start.slice(0, 7)} of ${repository} has no folder ${JSON.stringify(wanted)}`;
  const source = dir.typed ? "give --dir" : "set dir to";
  throw new WorkflowError("no-folder", `${problem}; ${source} a folder that is committed there`);
}

/** The path from `top` to `path`, or `undefined` when it lies outside. */
function placeIn(top: string, path: string): string | undefined {
  const real = (one: string): string => (existsSync(one) ? realpathSync.native(one) : one);
  return [relative(real(top), real(path)), relative(top, path)].find((way) => !/^\.\.(\/|$)/.test(way));
}
