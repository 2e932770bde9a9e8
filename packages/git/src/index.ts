export { REPOSITORY_VARIABLES } from "./environment.ts";
export { GitError, type GitErrorCode, WorktreeMissingError } from "./errors.ts";
export type { Exec } from "./exec.ts";
export { createGit, type Git, type GitOptions } from "./git.ts";
export type { Worktree } from "./records.ts";
export type { ResetTarget } from "./restore.ts";
export type { Snapshot } from "./snapshot.ts";
export { Transfer } from "./transfer.ts";
