import { addWorktree } from "./add-worktree.ts";
import { resolveBase } from "./base.ts";
import { checkWorktree } from "./check-worktree.ts";
import { clone } from "./clone.ts";
import { defaultExec, type Exec } from "./exec.ts";
import { clearLocks } from "./locks.ts";
import { type Preparation, prepareWorktree } from "./prepare-worktree.ts";
import type { Worktree } from "./records.ts";
import { removeWorktree } from "./remove-worktree.ts";
import {
  checkIdentity,
  currentBranch,
  findRoot,
  initRepository,
  isTopLevel,
  showCommit,
  version,
} from "./repository.ts";
import { type ResetTarget, resetTo, restore } from "./restore.ts";
import { Runner } from "./runner.ts";
import { deleteSnapshots, type Snapshot, type SnapshotOptions, snapshot } from "./snapshot.ts";
import { hasUncommittedWork, isMerged, missingHooksPath } from "./status.ts";

export interface GitOptions {
  /** Replaces the way that processes start. */
  exec?: Exec;
  signal?: AbortSignal;
  /** The time limit of each command that runs the repository's hooks. By default there is none. */
  hookTimeoutMs?: number;
}

export interface Git {
  /** Such as `2.39.5`, without what a vendor adds. */
  version(): Promise<string>;
  /** Makes a repository on `main` with these settings, and commits all the files in the folder. */
  initRepository(path: string, options: { config: Record<string, string>; message: string }): Promise<void>;
  /** A commit's message and patch, for a person to read. */
  showCommit(repository: string, revision: string): Promise<string>;
  /** The top level of the checkout that holds `cwd`, or `undefined` outside one. */
  findRoot(cwd: string): Promise<string | undefined>;
  isTopLevel(path: string): Promise<boolean>;
  /** The full id of a branch, tag or commit; by default `main`, or else the default branch. `cloned` prefers origin's. */
  resolveBase(repository: string, base?: string, options?: { cloned?: boolean }): Promise<string>;
  /** Rejects when Git would refuse to commit for lack of a name or an email address. */
  checkIdentity(repository: string): Promise<void>;
  /** Runs `gh repo clone`. Safe to repeat after a kill. */
  clone(name: string, destination: string, options: { cwd: string }): Promise<void>;
  /** Safe to repeat after a kill, and leaves a finished worktree as it is. A failure leaves no branch or folder. */
  addWorktree(worktree: Worktree): Promise<void>;
  /** Rejects, with a command that repairs it, unless the folder and its repository are linked to each other. */
  checkWorktree(worktree: Worktree): Promise<void>;
  /** Removes the lock files that a killed Git left for this worktree alone. No process may be working there. */
  clearLocks(worktree: Worktree): Promise<void>;
  /** `undefined` when HEAD is detached. */
  currentBranch(path: string): Promise<string | undefined>;
  /** Removes uncommitted work too. Safe to repeat. */
  removeWorktree(worktree: Worktree, options?: { deleteBranch?: boolean }): Promise<void>;
  /** Untracked files count, and ignored ones do not. */
  hasUncommittedWork(path: string): Promise<boolean>;
  /** Whether another branch, local or remote, has the branch's tip. A pushed copy of the branch does not count. */
  isMerged(worktree: Worktree): Promise<boolean>;
  /** Copies the ignored files that `.worktreeinclude` names, and populates submodules. Safe to repeat. */
  prepareWorktree(worktree: Worktree): Promise<Preparation>;
  /** A relative `core.hooksPath` that the worktree lacks. Git skips those hooks without a word. */
  missingHooksPath(worktree: Worktree): Promise<string | undefined>;
  /** Saves HEAD, the index and all files that are not ignored. Gives `previous` itself when none of them changed. */
  snapshot(path: string, options: SnapshotOptions): Promise<Snapshot>;
  /** Puts the branch, HEAD, the index and the files back. Ignored files stay. Safe to repeat. */
  restore(worktree: Worktree, snapshot: Snapshot): Promise<void>;
  /** Makes the files, the index and HEAD exactly those of a commit. Only ignored files stay. Safe to repeat. */
  resetTo(path: string, target: ResetTarget): Promise<void>;
  deleteSnapshots(repository: string, ref: string): Promise<void>;
}

export function createGit({ exec = defaultExec, signal, hookTimeoutMs }: GitOptions = {}): Git {
  const run = new Runner(exec, signal, hookTimeoutMs);
  return {
    version: () => version(run),
    initRepository: (path, options) => initRepository(run, path, options),
    showCommit: (repository, revision) => showCommit(run, repository, revision),
    resetTo: (path, target) => resetTo(run, path, target),
    findRoot: (cwd) => findRoot(run, cwd),
    isTopLevel: (path) => isTopLevel(run, path),
    resolveBase: (repository, base, options) => resolveBase(run, repository, base, options?.cloned ?? false),
    checkIdentity: (repository) => checkIdentity(run, repository),
    clone: (name, destination, { cwd }) => clone(run, name, destination, cwd),
    addWorktree: (worktree) => addWorktree(run, worktree),
    checkWorktree: (worktree) => checkWorktree(run, worktree),
    clearLocks,
    currentBranch: (path) => currentBranch(run, path),
    removeWorktree: (worktree, options) => removeWorktree(run, worktree, options?.deleteBranch ?? false),
    hasUncommittedWork: (path) => hasUncommittedWork(run, path),
    isMerged: (worktree) => isMerged(run, worktree),
    prepareWorktree: (worktree) => prepareWorktree(run, worktree),
    missingHooksPath: (worktree) => missingHooksPath(run, worktree),
    snapshot: (path, options) => snapshot(run, path, options),
    restore: (worktree, saved) => restore(run, worktree, saved),
    deleteSnapshots: (repository, ref) => deleteSnapshots(run, repository, ref),
  };
}
