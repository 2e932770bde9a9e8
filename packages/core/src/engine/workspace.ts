import type { Worktree } from "@workflows/git";
import type { Journal } from "../journal/journal.ts";

/** Where a run or a child run works. */
export interface Workspace {
  cwd: string;
  /** Set in a worktree, also for a child that shares its caller's. */
  worktree?: Worktree & { base?: string };
  /** Warns about what is amiss after the set-up. */
  inspect?(): Promise<void>;
  /** Notes that a call may have changed files. */
  touch(): void;
  /** Saves a snapshot if files may have changed since the last one. */
  checkpoint(): Promise<void> | undefined;
}

export interface WorkspaceRequest {
  journal: Journal;
  /** The `run` call of a child, or 0. */
  call: number;
  runId: string;
  workflow: string;
  /** The workspace to use unless the run has, or `wanted` asks for, a worktree of its own. */
  outer: Workspace;
  wanted?: { repo: string; base?: string };
  signal: AbortSignal;
  warn(message: string): void;
}

/** Makes the run's directory and worktree, or finds them again. Safe to repeat after a stop at any point. */
export type EnterWorkspace = (request: WorkspaceRequest) => Promise<Workspace>;

export function plainWorkspace(cwd: string): Workspace {
  return { cwd, touch() {}, checkpoint: () => undefined };
}
