import { defaultExec, type GitOptions } from "./base/exec.ts";
import { isGone } from "./base/files.ts";
import { isSparse, type Worktree } from "./base/records.ts";
import { Runner } from "./base/runner.ts";
import { findHooks } from "./guards/guarded-steps.ts";
import { type Base, findBase } from "./repository/base.ts";
import { clone } from "./repository/clone.ts";
import { type BranchFate, branchFates, type WorkBranch } from "./repository/merged.ts";
import { checkNewBranch } from "./repository/new-branch.ts";
import {
  checkIdentity,
  checkoutOf,
  checkVersion,
  currentBranch,
  findRoot,
  hasFolder,
  initRepository,
  isTopLevel,
  showCommit,
} from "./repository/repository.ts";
import { type Standing, standing } from "./repository/standing.ts";
import { hasUncommittedWork, isMerged } from "./repository/status.ts";
import { trailerValues } from "./repository/trailers.ts";
import { fetchInto, type Seal, seal } from "./transfer/seal.ts";
import { addDetached, addWorktree, type DetachedWorktree, rebuildWorktree } from "./worktrees/add-worktree.ts";
import { checkWorktree } from "./worktrees/check-worktree.ts";
import { listedFiles } from "./worktrees/include.ts";
import { clearLocks } from "./worktrees/locks.ts";
import { isPrepared, type Preparation, prepareWorktree } from "./worktrees/prepare-worktree.ts";
import { changedFiles, countCommits, keep, listRefs } from "./worktrees/refs.ts";
import { type RemoveOptions, removeFolder, removeWorktree } from "./worktrees/remove-worktree.ts";
import { type ResetTarget, resetTo, restore } from "./worktrees/restore.ts";
import { noteSetUp } from "./worktrees/set-up-changes.ts";
import { deleteSnapshots, type Snapshot, type SnapshotOptions, snapshot } from "./worktrees/snapshot.ts";
import { innerWork, type UnsavedWork, unpushedBranch, unsavedWork } from "./worktrees/unsaved-work.ts";

export interface Git {
  /** Such as `2.39.5`, without what a vendor adds. */
  version(): Promise<string>;
  /** Gives the version, or rejects when it is older than `OLDEST_GIT`. */
  checkVersion(): Promise<string>;
  /** Makes a repository on `main` with these settings, and commits all the files in the folder. */
  initRepository(path: string, options: { config: Record<string, string>; message: string }): Promise<void>;
  /** A commit's message and patch, for a person to read. */
  showCommit(repository: string, revision: string): Promise<string>;
  /** The top level of the checkout that holds `cwd`, or `undefined` outside one. */
  findRoot(cwd: string): Promise<string | undefined>;
  isTopLevel(path: string): Promise<boolean>;
  /** The full id of a branch, tag or commit; by default `main`, or else the default branch. `cloned` prefers origin's. */
  resolveBase(repository: string, base?: string, options?: { cloned?: boolean }): Promise<string>;
  /** As `resolveBase`, with the name that it found. */
  findBase(repository: string, base?: string, options?: { cloned?: boolean }): Promise<Base>;
  standing(repository: string, base: Base): Promise<Standing>;
  /** Rejects unless a branch of this name can be made, and pushed as far as the last fetch tells. */
  checkNewBranch(repository: string, branch: string): Promise<void>;
  /** `folder` is relative to the top level. */
  hasFolder(repository: string, commit: string, folder: string): Promise<boolean>;
  isSparse(path: string): Promise<boolean>;
  /** Rejects when Git would refuse to commit for lack of a name or an email address. */
  checkIdentity(repository: string): Promise<void>;
  /** Runs `gh repo clone`. Safe to repeat after a kill. */
  clone(name: string, destination: string, options: { cwd: string }): Promise<void>;
  /** Makes a repository without files whose `main` is the commit, and which has no later object. Safe to repeat. */
  seal(wish: Seal): Promise<void>;
  /** Gives a sealed repository another commit of its source. */
  fetchInto(wish: Seal): Promise<void>;
  /** Safe to repeat after a kill, and leaves a finished worktree as it is. A failure leaves no branch or folder. */
  addWorktree(worktree: Worktree): Promise<void>;
  /** Checks out a commit on no branch. After a failure or a kill, use `removeFolder`. */
  addDetached(worktree: DetachedWorktree): Promise<void>;
  /** Whether a worktree or clone is missing or empty, or was cut short while it was being made or removed. */
  isGone(path: string): Promise<boolean>;
  /** Brings back a worktree that is gone, with the commits of its branch. Safe to repeat. */
  rebuildWorktree(worktree: Worktree): Promise<void>;
  /** The checkout that a linked worktree belongs to. */
  checkoutOf(path: string): Promise<string | undefined>;
  /** Rejects, with a command that repairs it, unless the folder and its repository are linked to each other. */
  checkWorktree(worktree: Worktree): Promise<void>;
  /** Removes the lock files that a killed Git left for this worktree alone. No process may be working there. */
  clearLocks(worktree: Worktree, snapshotRef?: string): Promise<void>;
  /** `undefined` when HEAD is detached. */
  currentBranch(path: string): Promise<string | undefined>;
  /** Removes uncommitted work too. Safe to repeat. */
  removeWorktree(worktree: Worktree, options?: RemoveOptions): Promise<void>;
  /** Removes a clone, or a detached worktree of `repository`, whatever it holds. Safe to repeat. */
  removeFolder(path: string, repository?: string): Promise<void>;
  /** What would be lost with the worktree, if anything. */
  unsavedWork(worktree: Worktree): Promise<UnsavedWork | undefined>;
  /** A branch with commits that no remote has. */
  unpushedBranch(repository: string): Promise<string | undefined>;
  /** The nested repositories and changed submodules, whose content no snapshot holds. Ignored ones do not count. */
  innerWork(path: string): Promise<string[]>;
  /** Gives the paths that `setUp` changes and Git does not ignore. `pending` undoes those that nobody edits afterwards. */
  noteSetUp(path: string, setUp: () => Promise<void>): Promise<string[]>;
  trackedFiles(path: string): Promise<string[]>;
  /** The mode and the id of each file and submodule of a commit, by path. */
  filesOf(repository: string, commit: string): Promise<Map<string, string>>;
  /** The untracked files that `.worktreeinclude` names. */
  includedFiles(repository: string): Promise<string[]>;
  hasHook(repository: string, name: string): Promise<boolean>;
  /** Whether the checkout `other` is one of the same project, as a clone or a worktree is. */
  sharesHistory(path: string, other: string): Promise<boolean>;
  remoteUrls(path: string): Promise<string[]>;
  /** Untracked files count, and ignored ones do not. */
  hasUncommittedWork(path: string): Promise<boolean>;
  /** Whether another branch, local or remote, has the branch's tip. A pushed copy of the branch does not count. */
  isMerged(worktree: Worktree): Promise<boolean>;
  /** What has become of each branch. A squash or a rebase counts as a merge, but none into a ref that is `ignored`. */
  branchFates(
    repository: string,
    branches: readonly WorkBranch[],
    targets?: { ignored?: RegExp; into?: string },
  ): Promise<BranchFate[]>;
  /** The values of a trailer in the history of `commit`, each with its newest commit that is not reverted. */
  trailerValues(repository: string, commit: string, key: string): Promise<Map<string, string>>;
  /** Copies the ignored files that `.worktreeinclude` names and ignored `AGENTS.md` files, and populates submodules. Safe to repeat. */
  prepareWorktree(worktree: Worktree | DetachedWorktree): Promise<Preparation>;
  /** Whether `prepareWorktree` has run since the worktree was last added. */
  isPrepared(path: string): Promise<boolean>;
  /** Saves HEAD, the index and all files that are not ignored. Gives `previous` itself when none of them changed. */
  snapshot(path: string, options: SnapshotOptions): Promise<Snapshot>;
  /** Puts the branch, HEAD, the index and the files back. Ignored files stay. Safe to repeat. */
  restore(worktree: Worktree, snapshot: Snapshot): Promise<void>;
  /** Makes the files, the index and HEAD exactly those of a commit. Only ignored files stay. Safe to repeat. */
  resetTo(path: string, target: ResetTarget): Promise<void>;
  deleteSnapshots(repository: string, ref: string): Promise<void>;
  /** Points a ref under `refs/workflows/` at a commit or at the files of a snapshot, which keeps them from gc. */
  keep(repository: string, ref: string, what: string | Snapshot): Promise<void>;
  /** The ids of the refs that a pattern of `git for-each-ref` matches, by full name. None if the repository is gone. */
  listRefs(repository: string, pattern: string): Promise<Record<string, string>>;
  /** How many commits `to` has that `from` lacks. */
  countCommits(repository: string, from: string, to: string): Promise<number>;
  /** The paths that differ between two commits or trees. */
  changedFiles(repository: string, from: string, to: string): Promise<string[]>;
}

export function createGit({ exec = defaultExec, signal, hookTimeoutMs }: GitOptions = {}): Git {
  const run = new Runner(exec, signal, hookTimeoutMs);
  return {
    checkVersion: () => checkVersion(run),
    version: () => run.version(),
    initRepository: (path, options) => initRepository(run, path, options),
    showCommit: (repository, revision) => showCommit(run, repository, revision),
    resetTo: (path, target) => resetTo(run, path, target),
    findRoot: (cwd) => findRoot(run, cwd),
    isTopLevel: (path) => isTopLevel(run, path),
    resolveBase: async (repository, base, options) =>
      (await findBase(run, repository, base, options?.cloned ?? false)).commit,
    findBase: (repository, base, options) => findBase(run, repository, base, options?.cloned ?? false),
    standing: (repository, { name, commit }) => standing(run, repository, name, commit),
    checkNewBranch: (repository, branch) => checkNewBranch(run, repository, branch),
    hasFolder: (repository, commit, folder) => hasFolder(run, repository, commit, folder),
    isSparse,
    checkIdentity: (repository) => checkIdentity(run, repository),
    clone: (name, destination, { cwd }) => clone(run, name, destination, cwd),
    seal: (wish) => seal(run, wish),
    fetchInto: (wish) => fetchInto(run, wish),
    addWorktree: (worktree) => addWorktree(run, worktree),
    addDetached: (worktree) => addDetached(run, worktree),
    isGone,
    rebuildWorktree: (worktree) => rebuildWorktree(run, worktree),
    checkoutOf,
    checkWorktree: (worktree) => checkWorktree(run, worktree),
    clearLocks,
    currentBranch: (path) => currentBranch(run, path),
    removeWorktree: (worktree, options) => removeWorktree(run, worktree, options),
    removeFolder,
    unsavedWork: (worktree) => unsavedWork(run, worktree),
    unpushedBranch: (repository) => unpushedBranch(run, repository),
    innerWork: (path) => innerWork(run, path),
    noteSetUp: (path, setUp) => noteSetUp(run, path, setUp),
    trackedFiles: (path) => run.list(path, ["ls-files", "-z"]),
    async filesOf(repository, commit) {
      const rows = await run.list(repository, ["ls-tree", "-r", "-z", "--full-tree", "--end-of-options", commit]);
      return new Map(rows.map((row) => [row.slice(row.indexOf("\t") + 1), row.slice(0, row.indexOf("\t"))]));
    },
    includedFiles: async (repository) => [...(await listedFiles(run, repository))],
    hasHook: async (repository, name) => (await findHooks(run, repository, name)).length > 0,
    async sharesHistory(path, other) {
      const newest = await run.git(other, ["rev-list", "--max-count=200", "HEAD", "--"], { allow: [128] });
      return newest !== "" && (await run.resolve(path, newest.split("\n"))).some(Boolean);
    },
    remoteUrls: async (path) =>
      (await run.git(path, ["remote", "--verbose"], { allow: [128] })).match(/(?<=\t).*(?= \(\w+\))/g) ?? [],
    hasUncommittedWork: (path) => hasUncommittedWork(run, path),
    isMerged: (worktree) => isMerged(run, worktree),
    branchFates: (repository, branches, targets) => branchFates(run, repository, branches, targets),
    trailerValues: (repository, commit, key) => trailerValues(run, repository, commit, key),
    prepareWorktree: (worktree) => prepareWorktree(run, worktree),
    isPrepared,
    snapshot: (path, options) => snapshot(run, path, options),
    restore: (worktree, saved) => restore(run, worktree, saved),
    deleteSnapshots: (repository, ref) => deleteSnapshots(run, repository, ref),
    keep: (repository, ref, what) => keep(run, repository, ref, what),
    listRefs: (repository, pattern) => listRefs(run, repository, pattern),
    countCommits: (repository, from, to) => countCommits(run, repository, from, to),
    changedFiles: (repository, from, to) => changedFiles(run, repository, from, to),
  };
}
