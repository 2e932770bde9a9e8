import { defaultExec, type GitOptions } from "../base/exec.ts";
import { Runner } from "../base/runner.ts";
import { type Advance, type Advanced, addBranch, advance, type Branch, capture, findBranch } from "./advance.ts";
import { mergeBase, missingCommits } from "./ancestry.ts";
import { type ChangedLines, changedLines } from "./changed-lines.ts";
import { type Change, changes, type Range } from "./changes.ts";
import { type Committed, commitAll } from "./commit.ts";
import { type DroppedLine, droppedLines } from "./dropped-lines.ts";
import { newConflictMarkers } from "./markers.ts";
import { type Overlay, overlay } from "./overlay.ts";
import { type Pending, pending } from "./pending.ts";
import { type CheckoutPlace, commitAndTree, type Place } from "./place.ts";
import { compareFolders, diff, ignoredSince, type LoggedCommit, log, readFileAt, type Status, status } from "./read.ts";
import { type Amendment, amend, type Replay, type Replayed, replay } from "./replay.ts";
import { preCommit, reset, type Span, type Squash, squash } from "./squash.ts";
import { allVersions, forgetVersions, holds, keepVersion, type Version, versionsOf } from "./versions.ts";

/** The work on one checkout. Every method is safe to repeat after a kill. */
export interface Checkout {
  /** The full id of a commit, and that of its tree. */
  resolve(revision: string): Promise<{ commit: string; tree: string }>;
  status(): Promise<Status>;
  /** A rename counts as a deletion and an addition. `globs` are read as the lines of a `.gitignore` are. */
  changes(range: Range & { globs?: string[] }): Promise<Change[]>;
  /** The patch, or with `file` the path at which it was written. */
  diff(range: Range & { file?: string }): Promise<string>;
  /** The patch between two folders, which need not be in a repository. */
  compareFolders(range: Range): Promise<string>;
  /** The text of a file in a commit, or `null` when it has no such file of at most `maxBytes`. */
  read(commit: string, path: string, maxBytes: number): Promise<string | null>;
  /** Newest first, without merges. */
  log(range: { from?: string; to: string; max: number }): Promise<LoggedCommit[]>;
  /** The ignored files that were written after a time, in milliseconds since 1970. */
  ignoredSince(time: number): Promise<string[]>;
  /** The files that gained conflict markers. */
  conflictMarkers(range: Range): Promise<string[]>;
  /** What a commit of all the files would hold. The `.git` of each nested repository moves into `keepIn`. */
  pending(options: { base: string; own?: string; keepIn: string }): Promise<Pending>;
  /** Commits all the files, unsigned and without the message hooks. With nothing to commit it gives HEAD. */
  commit(options: { message: string; since?: string }): Promise<Committed>;
  /**
   * Puts the branch, the index and the files back to a commit. Only ignored files stay. It takes `force` to leave another
   * branch. With `ifChanged` it believes a clean `git status`, which is quicker, but passes over empty folders and over
   * files that are marked as unchanged. It gives true if that showed the commit's files to be there already.
   */
  reset(commit: string, options?: { force?: boolean; ifChanged?: boolean }): Promise<boolean>;
  /** Shows the pre-commit hook the whole change. What it rewrites becomes a commit on top. */
  preCommit(span: Span): Promise<Committed>;
  /** Replaces the commits of a span with one. It runs the message hooks and signs as the user's settings say. */
  squash(options: Squash): Promise<Committed>;
  /** Makes a commit on no branch, from one commit with some files of another. */
  overlay(options: Overlay): Promise<string>;
  /** A commit on no branch with all the files that are not ignored, or HEAD if that has them. */
  capture(): Promise<string>;
  /** The newest commit that both have, or `null`. */
  mergeBase(one: string, other: string): Promise<string | null>;
  /** The commits of `other`, oldest first, whose changes `head` lacks. Those that one of `known` has do not count. */
  missingCommits(head: string, other: string, known: string[]): Promise<string[]>;
  changedLines(range: Range): Promise<ChangedLines[]>;
  /** The versions of every change, of which those of one change have the same `of`. */
  allVersions(): Promise<(Version & { of: string })[]>;
  /** The same change on other commits, after the given one. */
  versionsOf(change: Version): Promise<Version[]>;
  keepVersion(change: Version, made: Version): Promise<void>;
  /** Forgets every version of the changes that have one of these heads. */
  forgetVersions(heads: string[]): Promise<void>;
  /** Whether a commit has the change now, in any version, also as a squash or a rebase. A revert takes it out. */
  holds(commit: string, change: Version): Promise<boolean>;
  /** What either side had changed, and the result of putting them together lacks. */
  droppedLines(change: Version, made: Version): Promise<DroppedLine[]>;
  /** Leaves a branch that exists as it is. */
  addBranch(name: string, commit: string): Promise<void>;
  /** Any local branch of the repository. */
  findBranch(name: string): Promise<Branch | undefined>;
  /** Puts commits on another one, up to the first conflict, and leaves the branch there. */
  replay(options: Replay): Promise<Replayed>;
  /** Gives a commit other files, and leaves the branch at the result. */
  amend(options: Amendment): Promise<string>;
  /** Moves another branch, with the files of the checkout that has it. Uncommitted work stays, or nothing moves. */
  advance(options: Advance): Promise<Advanced>;
}

export function openCheckout(where: CheckoutPlace, options: GitOptions = {}): Checkout {
  const place: Place = {
    ...where,
    run: new Runner(options.exec ?? defaultExec, options.signal, options.hookTimeoutMs),
  };
  return {
    resolve: (revision) => commitAndTree(place, revision),
    status: () => status(place),
    changes: (range) => changes(place, range),
    diff: (range) => diff(place, range),
    compareFolders: (range) => compareFolders(place, range),
    read: (commit, path, maxBytes) => readFileAt(place, commit, path, maxBytes),
    log: (range) => log(place, range),
    ignoredSince: (time) => ignoredSince(place, time),
    conflictMarkers: (range) => newConflictMarkers(place, range),
    pending: (given) => pending(place, given),
    commit: (given) => commitAll(place, given),
    reset: (commit, how) => reset(place, commit, how),
    preCommit: (span) => preCommit(place, span),
    squash: (given) => squash(place, given),
    overlay: (given) => overlay(place, given),
    capture: () => capture(place),
    mergeBase: (one, other) => mergeBase(place, one, other),
    missingCommits: (head, other, known) => missingCommits(place, head, other, known),
    changedLines: (range) => changedLines(place, range),
    allVersions: () => allVersions(place),
    versionsOf: (change) => versionsOf(place, change),
    forgetVersions: (heads) => forgetVersions(place, heads),
    keepVersion: (change, made) => keepVersion(place, change, made),
    holds: (commit, change) => holds(place, commit, change),
    droppedLines: (change, made) => droppedLines(place, change, made),
    addBranch: (name, commit) => addBranch(place, name, commit),
    findBranch: (name) => findBranch(place, name),
    replay: (given) => replay(place, given),
    amend: (given) => amend(place, given),
    advance: (given) => advance(place, given),
  };
}
