import { isAbsolute, resolve } from "node:path";
import { exists } from "./files.ts";
import { branchRef, requireGitDir, type Worktree } from "./records.ts";
import type { Runner } from "./runner.ts";

export async function hasUncommittedWork(run: Runner, path: string): Promise<boolean> {
  return (await uncommittedFiles(run, path, "none")).length > 0;
}

export async function uncommittedFiles(run: Runner, path: string, ignoreSubmodules: "all" | "none"): Promise<string[]> {
  await requireGitDir(path);
  const args = ["status", "--porcelain", "-z", "--untracked-files=normal", "--no-renames"];
  // Unlike the flag, the setting also reaches the status that Git runs inside each submodule.
  const config = { "status.showUntrackedFiles": "normal", "core.fsmonitor": "false" };
  const entries = await run.list(path, [...args, `--ignore-submodules=${ignoreSubmodules}`], { config });
  return entries.map((entry) => entry.slice(3));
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

export async function missingHooksPath(run: Runner, { path }: Worktree): Promise<string | undefined> {
  const hooks = await run.git(path, ["config", "--type=path", "--get", "core.hooksPath"], { allow: [1] });
  return hooks && !isAbsolute(hooks) && !(await exists(resolve(path, hooks))) ? hooks : undefined;
}
