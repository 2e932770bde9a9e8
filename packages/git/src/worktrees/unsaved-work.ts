// What would be lost with a worktree or a clone.
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { ifPresent, isGone } from "../base/files.ts";
import { findGitDir, requireGitDir, type Worktree } from "../base/records.ts";
import type { Runner } from "../base/runner.ts";
import { hasUncommittedWork } from "../repository/status.ts";
import { findIgnored } from "./include.ts";
import { listSubmodules } from "./submodules.ts";

export type UnsavedWork =
  /** The paths are relative to the worktree. A submodule counts when it has the only copy of a commit. */
  { kind: "nested-repositories"; paths: string[] } | { kind: "uncommitted" } | { kind: "loose-commits" };

export async function unsavedWork(run: Runner, worktree: Worktree): Promise<UnsavedWork | undefined> {
  const { path } = worktree;
  if (await isGone(path)) return undefined;
  const paths = await onlyCopies(run, worktree);
  if (paths.length > 0) return { kind: "nested-repositories", paths };
  if (await hasUncommittedWork(run, path)) return { kind: "uncommitted" };
  const args = ["rev-list", "--max-count=1", "HEAD", "--not", "--branches", "--remotes", "--tags"];
  return (await run.git(path, args)) ? { kind: "loose-commits" } : undefined;
}

export async function unpushedBranch(run: Runner, repository: string): Promise<string | undefined> {
  await requireGitDir(repository);
  const args = ["log", "-1", "--no-show-signature", "--format=%S", "--branches", "--not", "--remotes"];
  return (await run.git(repository, args)).replace(/^refs\/heads\//, "") || undefined;
}

/** The repositories inside a checkout whose content a reset would drop and no snapshot holds. */
export async function innerWork(run: Runner, path: string): Promise<string[]> {
  const others = await run.list(path, ["ls-files", "-z", "--others", "--exclude-standard"]);
  const found = others.filter((name) => name.endsWith("/")).map((name) => name.slice(0, -1));
  const submodules = await listSubmodules(run, path);
  for (const entry of await run.list(path, ["ls-files", "-z", "--stage"])) {
    const [, commit, name] = /^160000 (\w+) 0\t(.*)$/s.exec(entry) ?? [];
    if (!name || !(await findGitDir(join(path, name)))) continue;
    const inner = join(path, name);
    const untouched =
      submodules.some((submodule) => submodule.path === name) &&
      (await run.resolve(inner, ["HEAD"]))[0] === commit &&
      !(await hasUncommittedWork(run, inner));
    if (!untouched) found.push(name);
  }
  return found;
}

/** The submodules with what a commit of the checkout cannot carry: edited files, or a new commit that no remote has. */
export async function unshippableSubmodules(run: Runner, path: string, base: string): Promise<string[]> {
  const found: string[] = [];
  for (const { path: name } of await listSubmodules(run, path)) {
    const inner = join(path, name);
    if (!(await findGitDir(inner))) continue;
    const pinned = (await run.git(path, ["ls-tree", base, "--", `:(literal)${name}`])).split(/\s/)[2];
    const [known] = await run.resolve(inner, [pinned ?? ""]);
    const own = await run.git(inner, ["rev-list", "-1", "HEAD", "--not", "--remotes", ...(known ? [known] : [])]);
    const config = { "core.fsmonitor": "false" };
    if (own || (await run.git(inner, ["status", "--porcelain", "--untracked-files=no"], { config }))) found.push(name);
  }
  return found;
}

async function onlyCopies(run: Runner, { repository, path }: Worktree): Promise<string[]> {
  const modules = join(await requireGitDir(path), "modules/");
  const nested = await findNested(path, "");
  if (nested.length === 0) return [];
  const ignored = await findIgnored(run, path, nested);
  const found: string[] = [];
  for (const name of nested) {
    const inner = join(path, name);
    const isSubmodule = (await requireGitDir(inner)).startsWith(modules);
    // Package managers clone into ignored folders, and can do so again.
    const replaceable = isSubmodule || (ignored.has(name) && !(await hasUncommittedWork(run, inner)));
    if (!replaceable || (await hasOwnCommits(run, inner, join(repository, name)))) found.push(name);
  }
  return found;
}

/** Whether it has a commit that neither a remote nor its `counterpart` in the user's checkout has. */
async function hasOwnCommits(run: Runner, inner: string, counterpart: string): Promise<boolean> {
  const [head] = await run.resolve(inner, ["HEAD"]);
  const args = ["rev-list", "--branches", ...(head ? [head] : []), "--not", "--remotes"];
  const commits = (await run.git(inner, args)).split("\n").filter(Boolean);
  if (commits.length === 0) return false;
  return !(await findGitDir(counterpart)) || (await run.resolve(counterpart, commits)).includes(undefined);
}

/** Git itself shows neither a repository in an ignored folder nor one whose folder has tracked files. */
async function findNested(root: string, folder: string): Promise<string[]> {
  const found: string[] = [];
  for (const entry of (await ifPresent(readdir(join(root, folder), { withFileTypes: true }))) ?? []) {
    if (entry.name === ".git") {
      if (folder && (await findGitDir(join(root, folder)))) found.push(folder);
    } else if (entry.isDirectory()) found.push(...(await findNested(root, join(folder, entry.name))));
  }
  return found;
}
