import { join } from "node:path";
import type { Snapshot, Worktree } from "@workflows/git";
import type { Journal } from "../journal/journal.ts";

export interface RunWorktree extends Worktree {
  /** The name that `start` was resolved from, when one was given. */
  base?: string;
  /** The working folder, relative to `path`, when that is not the top. */
  dir?: string;
  /** Without `dir`: the subfolder of the checkout in which the user started the run. */
  startedIn?: string;
  /** Of a sealed one: the checkout that its repository was made from. */
  source?: string;
}

/** Where a run or a child run works. */
export interface Workspace {
  /** In a worktree, this is its top or its `dir`. */
  cwd: string;
  /** Set in a worktree, also for a child that shares its caller's. */
  worktree?: RunWorktree;
  /** Notes that a call may have changed files. */
  touch(): void;
  /** Saves a snapshot if files may have changed since the last one. */
  snapshot(): Promise<void> | undefined;
}

/** Lets a host follow a workspace that has a worktree of its own. */
export interface WorkspaceHooks {
  /** A snapshot is begun. `taking` gives it, also when nothing had changed, or nothing if it failed. It never rejects. */
  onSnapshot?(taking: Promise<Snapshot | undefined>): void;
  /** Ends every `snapshot()`, also one that had nothing to save. A script gets no outcome until it resolves. */
  afterSnapshot?(): Promise<void> | undefined;
}

export interface WorkspaceRequest {
  journal: Journal;
  /** The `run` call of a child, or 0. */
  call: number;
  runId: string;
  workflow: string;
  /** The workspace to use unless the run has, or `wanted` asks for, a worktree of its own. */
  outer: Workspace;
  wanted?: { repo: string; base?: string; dir?: { path: string; typed: boolean }; sealed?: boolean };
  /** For a worktree that no redo goes back into and no step resets. */
  withoutSnapshots?: boolean;
  hooks?: WorkspaceHooks;
  signal: AbortSignal;
  warn(message: string): void;
}

/** Makes the run's directory and worktree, or finds them again. Safe to repeat after a stop at any point. */
export type EnterWorkspace = (request: WorkspaceRequest) => Promise<Workspace>;

export function plainWorkspace(cwd: string, worktree?: RunWorktree): Workspace {
  return { cwd, worktree, touch() {}, snapshot: () => undefined };
}

export function workingFolder({ path, dir }: RunWorktree): string {
  return join(path, dir ?? "");
}
