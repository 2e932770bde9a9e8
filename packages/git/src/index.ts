export type { DetachedWorktree } from "./add-worktree.ts";
export type { Base } from "./base.ts";
export { REPOSITORY_VARIABLES } from "./environment.ts";
export { GitError, type GitErrorCode, shellCommand, WorktreeMissingError } from "./errors.ts";
export type { Exec } from "./exec.ts";
export { createGit, type Git, type GitOptions } from "./git.ts";
export {
  createGitHub,
  type Destination,
  type GitHub,
  GitHubError,
  type GitHubErrorCode,
  type HostedRepository,
  type Issue,
  type NewPullRequest,
  type PullRequest,
  type Push,
} from "./github/index.ts";
export type { Worktree } from "./records.ts";
export type { RemoveOptions } from "./remove-worktree.ts";
export type { ResetTarget } from "./restore.ts";
export { type Search, searchCommand } from "./search.ts";
export type { Snapshot } from "./snapshot.ts";
export type { Standing } from "./standing.ts";
export { Transfer } from "./transfer.ts";
export type { UnsavedWork } from "./unsaved-work.ts";
