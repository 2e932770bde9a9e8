import type {
  Advance,
  Advanced,
  Amendment,
  Change,
  Committed,
  DroppedLine,
  Feedback,
  LoggedCommit,
  Overlay,
  Pending,
  Range,
  Replay,
  Replayed,
  Span,
  Squash,
  Status,
  Upstream,
  Version,
} from "@workflows/git";
import type { JsonObject } from "../json.ts";
import type { Mutants, Result, Weakening } from "../result.ts";
import type { Tick } from "./runs.ts";

/** Where a method of `git` works. By default that is the script's worktree, or else the checkout that it runs in. */
export interface GitPlace {
  /** The id of a child run with a worktree of its own. */
  run?: string;
  /** A folder in another checkout. */
  cwd?: string;
  /** Outside a worktree: the branch that must be checked out. The default is whichever is. */
  branch?: string;
}

type GitRange = GitPlace & Range;

export interface CheckOptions {
  commit?: string;
  fresh?: boolean;
  /** With `fresh`: the folder of the repository to run in, in place of the working folder. */
  dir?: string;
  /** With `fresh`: the files that match `globs` are as in this commit. For a sealed `run` it may be any of the original. */
  testsFrom?: string;
  globs?: string[];
  retries?: number;
  timeoutMs?: number;
  logFile?: string;
  /** With `fresh`: a pass on the same files in an earlier run counts, and this one counts for later runs. */
  remember?: boolean;
  /** It runs although an earlier run has seen it pass. */
  again?: boolean;
  /** A failure on reused dependencies is not tried again from nothing. */
  trustsInstall?: boolean;
  /** It is not the run's check, so `resume --check` does not replace it. */
  verbatim?: boolean;
  /** `true` confines it, and the set-up of a fresh checkout, even if the run is not confined. */
  confine?: boolean;
}

/** By their names. */
export interface Tests {
  passed: string[];
  skipped: string[];
  failed: { name: string; message: string }[];
}

export interface CheckResult {
  command: string;
  code: number;
  /** The start and the end of both streams. */
  stdout: string;
  ms: number;
  tries: number;
  /** What the install and the set-up of a fresh checkout took. */
  installMs?: number;
  /** The part of that which went to copying an install that is kept. */
  copyMs?: number;
  setUpMs?: number;
  /** From the run's `testReport`, or from Cargo's output. */
  tests?: Tests;
  ranNoTest?: true;
  /** It failed with an error of a compiler, a linker or an import. */
  doesNotBuild?: true;
  /** It is the result of an earlier run. */
  remembered?: true;
  /** The limit that ended it. */
  timedOutAfterMs?: number;
  /** It was the install or the set-up that failed, so the check never ran. */
  setUpFailed?: true;
  /** What confinement refused it, each with the remedy. */
  refused?: string[];
  /** Of a fresh check that passed: why it may have tested another copy of the project, and the remedy. */
  otherCopy?: string;
}

export interface PostedReview {
  base: string;
  commit: string;
  verdict: string;
  facts?: string[];
  findings: { file: string; line: number; message: string }[];
}

/** What a pull request needs now. `ids` are those of its new comments and failing checks. */
export interface News extends Pick<Feedback, "state" | "head" | "base" | "isConflicting"> {
  ids: string[];
}

/** A run that has ended with its `result`, or else the `problem` that kept it from that. */
export interface RanOn {
  runId?: string;
  result?: Result & JsonObject;
  problem?: string;
  cost: number;
  requests: number;
}

export interface ScriptGit {
  head(options?: GitPlace): Promise<string>;
  resolve(revision: string, options?: GitPlace): Promise<{ commit: string; tree: string }>;
  /** `files` have uncommitted changes. */
  status(options?: GitPlace): Promise<Status>;
  /** The patch, or with `file`, which starts from `runDir`, the path at which it was written. */
  diff(options: GitRange & { file?: string }): Promise<string>;
  /** `globs` are read as the lines of a `.gitignore` are. */
  changes(options: GitRange & { globs?: string[] }): Promise<Change[]>;
  /** The lines that switch checking off. `paths` are the files that are tests. */
  weakenings(options: GitRange & { paths: string[] }): Promise<Weakening[]>;
  /**
   * Makes small faults in the changed lines of `paths`, and runs `own` and then `command` on each. `checkMs` is the time
   * of that command. A later call ends this one, which then gives `null`.
   */
  mutants(
    options: GitRange & {
      paths: string[];
      command?: string;
      own?: string;
      max?: number;
      checkMs?: number;
      timeoutMs?: number;
    },
  ): Promise<Mutants | null>;
  /** The files that gained conflict markers. */
  conflictMarkers(options: GitRange): Promise<string[]>;
  /** A file's text in a commit, or `null` when there is no such file of at most 1 MB. */
  read(path: string, options?: GitPlace & { commit?: string }): Promise<string | null>;
  /** Newest first, without merges. */
  log(options?: Partial<GitRange> & { max?: number }): Promise<LoggedCommit[]>;
  /** The ignored files that were written since the script's first turn. */
  ignored(options?: GitPlace): Promise<string[]>;
  /** What a commit of all the files would hold. The commits up to `own` are the work's, whichever branches have them. Each secret is `path:line (name)`. */
  pending(options: GitPlace & { base: string; own?: string }): Promise<Pending & { secrets: string[] }>;
  /** Commits all the files, unsigned and without the message hooks. With nothing to commit it gives HEAD. */
  commit(message: string, options?: GitPlace & { since?: string }): Promise<Committed>;
  /** Drops everything since a commit but ignored files. Only with `force` does it leave another branch. */
  reset(commit: string, options?: GitPlace & { force?: boolean }): Promise<void>;
  /** Shows the pre-commit hook all that `head` changes. What it rewrites becomes a commit on top. */
  preCommit(options: GitPlace & Span): Promise<Committed>;
  /** Replaces the commits from `base` to `head` with one, runs the message hooks, and signs if Git is set to. */
  squash(options: GitPlace & Squash): Promise<Committed>;
  /** A commit on no branch: `onto`, with `paths` as they are in `from`, or as `texts` gives them. */
  overlay(options: GitPlace & Overlay): Promise<string>;
  /** A commit on no branch, in which a backlog's item is ticked off. It gives the same commit if there is nothing to tick. */
  tick(commit: string, options: GitPlace & Tick): Promise<string>;
  /** Runs a command on exactly the files of a commit, in the worktree or in a `fresh` checkout that gets the set-up. */
  check(command: string, options?: GitPlace & CheckOptions): Promise<CheckResult>;
  /** The commit of a local branch, or `null` when there is none of that name. */
  tip(name: string, options?: GitPlace): Promise<string | null>;
  mergeBase(commit: string, options: GitPlace & { with: string }): Promise<string | null>;
  /** Puts commits on another one, up to the first conflict, and leaves the branch there. */
  replay(options: GitPlace & Replay): Promise<Replayed>;
  /** Gives a commit the files of `head`, and leaves the branch at the result. */
  amend(commit: string, options: GitPlace & Omit<Amendment, "commit">): Promise<string>;
  /** Moves a branch that is still at `from`, with the files of the checkout that has it, unless uncommitted work is in the way. */
  advance(options: GitPlace & Advance): Promise<Advanced>;
  /** Saves a commit under a ref that `prune` and `delete` leave, and gives the ref. */
  keep(commit: string, options?: GitPlace): Promise<string>;
  /** Pushes a branch, never by force, and gives the remote's name. */
  push(name: string, options?: GitPlace): Promise<string>;
  /** The remote's branch of this name, as last fetched or with `fetch` as it is now. `null` without a remote. */
  upstream(name: string, options?: GitPlace & { fetch?: boolean }): Promise<Upstream | null>;
  /** Pushes a commit to the remote's branch, never by force. Gives the reason if the remote refuses it. */
  publish(commit: string, options: GitPlace & { remote: string; name: string }): Promise<{ refused?: string }>;
  /** The given change, and the same on other commits. The one to try first comes first. */
  versions(options: GitPlace & Version): Promise<Version[]>;
  /** Notes that the commits after `onto`, up to `made`, are a version of the change. */
  keepVersion(options: GitPlace & Version & { onto: string; made: string }): Promise<void>;
  /** Whether the commit `onto` has the change now, also as a squash or a rebase. */
  holds(options: GitPlace & Version & { onto: string }): Promise<boolean>;
  /** The lines that the change or `onto` had changed since `from`, and that `made` has as they were. */
  droppedLines(options: GitPlace & Version & { onto: string; made: string }): Promise<DroppedLine[]>;
  /** The commits of `other`, oldest first, whose changes `head` lacks. */
  missing(options: GitPlace & { head: string; other: string }): Promise<string[]>;
  /** Fetches the commits that others have added to a run's branch on the remote. */
  remoteWork(runId: string): Promise<Version[]>;
  /** Notes that a run's work now sits on `from`, and makes its branch at `head` if it has none. */
  settle(runId: string, options: Version): Promise<void>;
  /** Turns a run's change down, and frees its worktree and branch. With `undo` it is open again. Says what stays. */
  drop(runId: string, options?: { because?: string; with?: string; undo?: boolean }): Promise<string[]>;
  /** Notes that a run's `head` is on the branch `onto` as `commit`, and frees its worktree and branch. Says what stays. */
  landed(runId: string, options: { onto: string; commit: string; head: string; from?: string }): Promise<string[]>;
  /** Whether the local branch `into` has a run's work, also as a squash or a rebase. A deleted branch counts as merged. */
  merged(runId: string, options: { into: string }): Promise<boolean>;
  /** Has the run's own worktree and branch removed when it finishes. */
  leave(options?: { keepBranch?: boolean }): Promise<void>;
  /** Fetches a branch of the repository in which pull requests open, and gives its commit. */
  target(name: string, options?: GitPlace): Promise<string | null>;
  /** In a run with `pr`, pushes a branch over `replacing` while its pull request is open. `movedTo` is what the remote has instead. */
  repush(
    name: string,
    options: GitPlace & { url: string; replacing: string },
  ): Promise<{ state: Feedback["state"]; movedTo?: string } | null>;
  /** In a run with `pr`, opens the pull request of the child run that has shipped an item. `facts` are its warnings. */
  offer(run: string, options: { name: string; base?: string; facts?: string[] }): Promise<string | null>;
  /** Waits until a change's pull request ends, conflicts, or has a whole round of feedback that `except` lacks. */
  watch(id: string, options: { everyMs: number; except?: string[]; once?: boolean }): Promise<News>;
  /** Runs `revise --from-pr` or `land --pr` on a change, within this run's limits. */
  runOn(id: string, options: { workflow: "revise" | "land"; base?: string; everyMs: number }): Promise<RanOn>;
  /** Posts once for each `key`, in a thread or the conversation. The comments that it `answers` are no longer feedback. */
  reply(url: string, options: { key: string; text: string; thread?: string; answers?: string[] }): Promise<void>;
  /** Tells the inbox why a change is no longer followed. */
  unfollow(id: string, options: { because: string; merged?: boolean }): Promise<void>;
  /** The new comments and failing checks of a branch's open pull request, without the ids in `except`. */
  feedback(name: string, options?: GitPlace & { except?: string[] }): Promise<Feedback & { url: string }>;
  /** Posts one review to a pull request, with each finding at its line, and gives the review's URL. */
  postReview(url: string, options: GitPlace & PostedReview): Promise<string>;
  /** The patch between two folders in `runDir`. */
  compare(options: { from: string; to: string }): Promise<string>;
  /** Removes the worktree, the branch and the snapshots of a child run that has ended, and the repository of a sealed one. */
  discard(run: string, options?: { keepBranch?: boolean }): Promise<void>;
}
