import { resolve } from "node:path";
import { exists } from "../base/files.ts";
import { branchRef, commonDir, requireGitDir, type Worktree } from "../base/records.ts";
import type { Runner } from "../base/runner.ts";

export async function hasUncommittedWork(run: Runner, path: string): Promise<boolean> {
  await requireGitDir(path);
  const args = ["status", "--porcelain", "-z", "--untracked-files=normal", "--no-renames"];
  // Unlike the flag, the setting also reaches the status that Git runs inside each submodule.
  const config = { "status.showUntrackedFiles": "normal", "core.fsmonitor": "false" };
  return Boolean(await run.git(path, [...args, "--ignore-submodules=none"], { config }));
}

export async function isMerged(run: Runner, worktree: Worktree): Promise<boolean> {
  const { repository, branch } = worktree;
  await requireGitDir(repository);
  const [tip] = await run.resolve(repository, [branchRef(worktree)]);
  if (!tip) return false;
  // A symbolic ref, such as origin/HEAD, is only another name for a branch.
  const format = "--format=%(if)%(symref)%(then)%(else)%(refname)%(end)";
  const refs = await run.git(repository, ["for-each-ref", format, `--contains=${tip}`, "refs/heads", "refs/remotes"]);
  const isCopy = (ref: string): boolean =>
    ref === branchRef(worktree) || (ref.startsWith("refs/remotes/") && ref.endsWith(`/${branch}`));
  return refs.split("\n").some((ref) => ref && !isCopy(ref));
}

/** A relative `core.hooksPath` often names an ignored folder, which a worktree lacks. The user's checkout lends its own. */
export async function hooksSetting(run: Runner, path: string): Promise<Record<string, string>> {
  return (await hooksPlace(run, path)).config;
}

/** The folder of a checkout's hooks, and the settings with which Git looks there. */
export async function hooksPlace(
  run: Runner,
  path: string,
): Promise<{ folder: string; config: Record<string, string> }> {
  const hooks = await run.git(path, ["config", "--type=path", "--get", "core.hooksPath"], { allow: [1] });
  if (hooks && (await exists(resolve(path, hooks)))) return { folder: resolve(path, hooks), config: {} };
  const folder = resolve(await commonDir(path), ...(hooks ? ["..", hooks] : ["hooks"]));
  return { folder, config: hooks ? { "core.hooksPath": folder } : {} };
}
