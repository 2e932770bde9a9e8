import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join, relative } from "node:path";
import type { Git } from "@workflows/git";
import { WorkflowError } from "../base/errors.ts";
import type { Scope } from "../engine/scope.ts";
import { runGit } from "./run-git.ts";

export interface FreshCheckout {
  repository: string;
  commit: string;
  path: string;
  /** The counterpart of the run's working folder. */
  cwd: string;
}

/** Each checkout has a folder of its own in there, with a file that names its repository. */
export function checkoutsIn(runDir: string): string {
  return join(runDir, "checkouts");
}

/** Gives `action` a checkout of `commit` that no agent has touched, prepared as a worktree is, but for the set-up. */
export async function withFreshCheckout<T>(
  { execution, workspace, runDir }: Scope,
  commit: string,
  signal: AbortSignal,
  action: (checkout: FreshCheckout) => Promise<T>,
): Promise<T> {
  const git = runGit(execution.host.shell, signal, execution.settings);
  const { worktree } = workspace;
  const repository = worktree?.repository ?? (await git.findRoot(workspace.cwd));
  if (!repository) throw new WorkflowError("no-repository", `${workspace.cwd} is not in a Git repository`);
  const dir = worktree ? (worktree.dir ?? "") : relative(repository, realpathSync(workspace.cwd));

  const folder = join(checkoutsIn(runDir), crypto.randomUUID().slice(0, 8));
  const path = checkoutIn(folder);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "repository"), repository);
  try {
    const checkout = { repository, path, commit, start: worktree?.start ?? commit };
    await git.addDetached(checkout);
    // The run's own worktree has given the same warnings.
    await git.prepareWorktree(checkout);
    mkdirSync(join(path, dir), { recursive: true });
    return await action({ repository, commit, path, cwd: join(path, dir) });
  } finally {
    // A process that is still dying may write there. The next attempt, `prune` or `delete` takes what is left.
    await removeCheckout(git, folder).catch(() => {});
  }
}

/** The checkouts that a kill left behind. */
export function leftCheckouts(runDir: string): string[] {
  const parent = checkoutsIn(runDir);
  return existsSync(parent) ? readdirSync(parent).map((name) => join(parent, name)) : [];
}

/** Starts no process, so it also works after an abort. */
export async function removeCheckout(git: Git, folder: string): Promise<void> {
  const note = join(folder, "repository");
  if (existsSync(note)) await git.removeFolder(checkoutIn(folder), readFileSync(note, "utf8"));
  await rm(folder, { recursive: true, force: true });
}

/** Git names a worktree's record after its folder, and gives a freed name to the next one, even in mid-removal. */
function checkoutIn(folder: string): string {
  return join(folder, `fresh-${folder.slice(-8)}`);
}
