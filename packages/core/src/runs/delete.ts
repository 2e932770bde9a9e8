import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createGit, type Git, openCheckout } from "@workflows/git";
import type { Lock } from "@workflows/store";
import { errorCode, WorkflowError } from "../base/errors.ts";
import { keptRefs, type RunPaths, type RunsOptions } from "../base/paths.ts";
import { factsAt } from "../changes/all-facts.ts";
import { readNote, sequelOf } from "../changes/sequel.ts";
import { findWholeRun } from "../journal/find.ts";
import { readRun } from "../journal/open.ts";
import { readEnding } from "../journal/saved-run.ts";
import { endProcesses } from "../shell/processes.ts";
import {
  type Belongings,
  belongingsOf,
  belongingsOnDisk,
  hasRef,
  type OwnedWorktree,
  unsavedWork,
} from "../workspace/belongings.ts";
import { leftCheckouts, removeCheckout } from "../workspace/fresh-checkout.ts";
import { keptIn } from "../workspace/kept.ts";
import { withStoredGit } from "../workspace/stored-git.ts";
import { snapshotRef } from "../workspace/worktree-plan.ts";
import { lockRun } from "./open.ts";

export interface DeleteOptions extends RunsOptions {
  /** Also deletes a waiting run, uncommitted work, and whatever only the run's directory has. Never a live run. */
  force?: boolean;
}

export interface DeletedRun {
  runId: string;
  /** The branches that stay, because they have commits that are not merged or are checked out elsewhere. */
  keptBranches: { repository: string; branch: string; merged: boolean }[];
  /** The refs that stay, with work that the run took out of its worktrees, such as edits made by hand. */
  keptRefs?: { repository: string; ref: string }[];
  /** The store could not be read, so the folders of any child runs were not found. */
  damaged: boolean;
}

/** Removes a run, its child runs, and their worktrees, snapshots and merged branches. A refusal removes nothing. */
export async function deleteRun(id: string, options: DeleteOptions = {}): Promise<DeletedRun> {
  const paths = findWholeRun(id, options);
  const { runId } = paths;
  const { force = false } = options;
  const lock = lockStopped(paths);
  const git = createGit();
  try {
    await endProcesses(runId, paths.processes);
    const saved = readBelongings(paths, force);
    const belongings = saved ?? (await belongingsOnDisk(git, paths));
    if (!force) await withStoredGit(paths, (guarded) => refuseLoss(guarded, runId, belongings));

    if (saved) await forgetVersions(paths);
    for (const folder of belongings.dirs.flatMap(({ dir }) => leftCheckouts(dir))) await removeCheckout(git, folder);
    const keptBranches: DeletedRun["keptBranches"] = [];
    const refs: DeletedRun["keptRefs"] = [];
    const clones = new Set(belongings.dirs.map(({ clone }) => clone));
    for (const worktree of belongings.worktrees.filter(({ repository }) => !clones.has(repository))) {
      const { repository } = worktree;
      keptBranches.push(...(await removeFromRepository(git, worktree)));
      for (const ref of await keptRefsOf(git, worktree)) refs.push({ repository, ref });
    }
    for (const one of belongings.dirs) await removeRunDir(git, one);
    return { runId, keptBranches, ...(refs.length > 0 && { keptRefs: refs }), damaged: !saved };
  } finally {
    lock.release();
  }
}

function lockStopped(paths: RunPaths): Lock {
  try {
    return lockRun(paths);
  } catch (error) {
    // Error run-running: Another process has the run.
    if (errorCode(error) === "run-running") throw stopFirst("run-running", paths.runId, "is running");
    if (errorCode(error) !== "store-damaged") throw error;
    rmSync(paths.lock);
    return lockRun(paths);
  }
}

/** `undefined` when the store cannot be read. */
function readBelongings(paths: RunPaths, force: boolean): Belongings | undefined {
  try {
    return readRun(paths, (store) => {
      const waiting = readEnding(store)?.status === "waiting";
      // Error run-waiting: The run to delete has an open question.
      if (waiting && !force) throw stopFirst("run-waiting", paths.runId, "waits for an answer");
      return belongingsOf(paths, store);
    });
  } catch (error) {
    const code = errorCode(error);
    if (code === "store-damaged" || error instanceof SyntaxError || (code === "store-newer" && force)) return undefined;
    if (code !== "store-newer") throw error;
    throw refusal(code, paths.runId, `run ${paths.runId} was saved by a later version; delete it with that version`);
  }
}

async function refuseLoss(git: Git, runId: string, { dirs, worktrees }: Belongings): Promise<void> {
  // The work of a sealed child was only there to be measured.
  const sealed = worktrees.filter(({ source }) => source);
  for (const worktree of worktrees.filter((one) => !sealed.includes(one))) {
    const work = await unsavedWork(git, worktree);
    // Error unsaved-work: Deleting the run would lose uncommitted work.
    if (work) throw refusal("unsaved-work", runId, `the worktree ${worktree.path} ${work}; save what you want first`);
  }
  for (const { dir, clone } of dirs) {
    const kept = keptIn(dir);
    if (existsSync(kept) && readdirSync(kept).length > 0) {
      const problem = `${kept} holds what the run set aside, such as the history of a nested repository`;
      throw refusal("unsaved-work", runId, `${problem}; move or remove that folder first`);
    }
    if (sealed.some(({ repository }) => repository === clone) || (await git.isGone(clone))) continue;
    const branch = await git.unpushedBranch(clone).catch(() => "its branches, which Git cannot read");
    // Error only-copy: The run holds the only copy of its commits.
    if (branch) throw refusal("only-copy", runId, `the clone ${clone} has the only copy of ${branch}; push it first`);
    const [ref] = Object.keys(await git.listRefs(clone, keptRefs("")));
    if (ref) throw refusal("only-copy", runId, `the clone ${clone} has the only copy of ${ref}; fetch what you want`);
  }
}

async function removeFromRepository(git: Git, worktree: OwnedWorktree): Promise<DeletedRun["keptBranches"]> {
  const { repository, branch, runId } = worktree;
  const hasBranch = (): Promise<boolean> => hasRef(git, repository, `refs/heads/${branch}`);
  const merged = (await hasBranch()) && (await git.isMerged(worktree));
  // The folder is inside the run directory, so it is ours even when Git no longer knows it.
  await git.removeWorktree(worktree, { deleteBranch: merged, force: true });
  await git.deleteSnapshots(repository, snapshotRef(runId));
  return (await hasBranch()) ? [{ repository, branch, merged }] : [];
}

/** Those of the changes that the run and its children have made. */
async function forgetVersions(paths: RunPaths): Promise<void> {
  for (const { run, work, result, item } of factsAt(paths)) {
    const heads = [result.head, item?.head, readNote(paths.runsDir, run.runId, "landed")?.head];
    if (!work || !existsSync(work.repository) || sequelOf(paths.runsDir, run.runId).first !== run.runId) continue;
    // A repository that Git cannot read does not keep a run from being deleted.
    await openCheckout({ path: work.repository })
      .forgetVersions(heads.flatMap((head) => head || []))
      .catch(() => undefined);
  }
}

async function keptRefsOf(git: Git, { repository, runId }: OwnedWorktree): Promise<string[]> {
  return Object.keys(await git.listRefs(repository, keptRefs(runId)).catch(() => ({})));
}

/** The store goes last, so that a delete that was killed can be repeated. */
async function removeRunDir(git: Git, { dir, worktree, clone, store, lock }: RunPaths): Promise<void> {
  if (!existsSync(dir)) return;
  for (const folder of [worktree, clone]) await git.removeFolder(folder);
  const others = readdirSync(dir)
    .map((name) => join(dir, name))
    .filter((path) => !path.startsWith(store) && path !== lock);
  for (const path of [...others, dir]) rmSync(path, { recursive: true, force: true });
}

function stopFirst(code: string, runId: string, state: string): WorkflowError {
  return new WorkflowError(code, `run ${runId} ${state}; stop it first with: workflows stop ${runId}`);
}

function refusal(code: string, runId: string, problem: string): WorkflowError {
  return new WorkflowError(code, `${problem}\nor delete it all the same with: workflows delete ${runId} --force`);
}
