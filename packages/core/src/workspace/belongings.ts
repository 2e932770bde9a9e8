import { existsSync } from "node:fs";
import type { Git, Worktree } from "@workflows/git";
import type { Store } from "@workflows/store";
import { describeError } from "../base/errors.ts";
import { type RunPaths, runPaths } from "../base/paths.ts";
import { RUN_ID } from "../base/run-id.ts";
import { readEntries } from "../journal/read.ts";
import { worktreeOf } from "./worktree-plan.ts";

export interface OwnedWorktree extends Worktree {
  /** The run or child run that made it. */
  runId: string;
  /** Set if it is sealed. */
  source?: string;
}

/** What a run and its children have on the disk, also those that a redo superseded. */
export interface Belongings {
  /** The run's own comes last. */
  dirs: RunPaths[];
  /** A child's comes before its caller's. */
  worktrees: OwnedWorktree[];
}

export function belongingsOf(paths: RunPaths, store: Store): Belongings {
  const dirs = new Map([[0, paths]]);
  for (const { call, data } of readEntries(store, "call-started")) {
    if (data.runId && RUN_ID.test(data.runId)) dirs.set(call, runPaths(paths.runsDir, data.runId));
  }
  const worktrees = new Map<string, OwnedWorktree>();
  for (const { call, data } of readEntries(store, "worktree")) {
    const owner = dirs.get(call);
    if (!owner) continue;
    const worktree = worktreeOf(owner, data);
    // A child may have named its caller's worktree as its repository, and that may go first.
    const repository = worktrees.get(worktree.repository)?.repository ?? worktree.repository;
    worktrees.set(worktree.path, { ...worktree, repository, runId: owner.runId });
  }
  return { dirs: [...dirs.values()].reverse(), worktrees: [...worktrees.values()].reverse() };
}

/** What can be found without the store. Only that knows the child runs, and a branch that the user named. */
export async function belongingsOnDisk(git: Git, paths: RunPaths): Promise<Belongings> {
  const { runId, worktree: path, clone } = paths;
  const repository = existsSync(clone) ? clone : await git.checkoutOf(path);
  if (!repository && !existsSync(path)) return { dirs: [paths], worktrees: [] };
  const [ref] = Object.keys(await git.listRefs(repository ?? path, `refs/heads/*/${runId}`).catch(() => ({})));
  const branch = ref?.slice("refs/heads/".length) ?? `unknown/${runId}`;
  return { dirs: [paths], worktrees: [{ runId, repository: repository ?? clone, path, branch, start: "" }] };
}

/** Completes "the worktree …" when it holds work that no branch has. */
export async function unsavedWork(git: Git, worktree: Worktree): Promise<string | undefined> {
  try {
    const work = await git.unsavedWork(worktree);
    if (work?.kind === "nested-repositories") {
      const what = work.paths.length === 1 ? "the nested repository" : "the nested repositories";
      return `holds ${what} ${work.paths.join(", ")}, whose work may exist nowhere else`;
    }
    return work && (work.kind === "uncommitted" ? "has uncommitted work" : "has commits that are on no branch");
  } catch (error) {
    return `cannot be checked for uncommitted work (${describeError(error).message})`;
  }
}

/** Whether the repository is still there, and has this full ref. */
export async function hasRef(git: Git, repository: string, ref: string): Promise<boolean> {
  return ref in (await git.listRefs(repository, ref).catch(() => ({})));
}
