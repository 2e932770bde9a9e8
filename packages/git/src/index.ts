export { REPOSITORY_VARIABLES } from "./base/environment.ts";
export { GitError, type GitErrorCode, shellCommand, WorktreeMissingError } from "./base/errors.ts";
export type { Exec, ExecOptions, GitOptions, Outcome } from "./base/exec.ts";
export { sideFolder } from "./base/files.ts";
export { checkoutsOf, type GitLayout, layoutOf } from "./base/layout.ts";
export type { Worktree } from "./base/records.ts";
export {
  type Advance,
  type Advanced,
  type Amendment,
  type Branch,
  type Change,
  type Checkout,
  type CheckoutPlace,
  type Committed,
  type LoggedCommit,
  type Message,
  type NestedRepository,
  type Overlay,
  openCheckout,
  type Pending,
  type Range,
  type Replay,
  type Replayed,
  type Span,
  type Squash,
  type Status,
} from "./checkouts/index.ts";
export { createGit, type Git } from "./git.ts";
export {
  createGitHub,
  type Destination,
  type Feedback,
  type GitHub,
  GitHubError,
  type GitHubErrorCode,
  type HostedRepository,
  type Issue,
  type NewPullRequest,
  type NewReview,
  type PullRequest,
  type Push,
  type ReviewThread,
  type ViewedPullRequest,
} from "./github/index.ts";
export { type AddedSearch, type AddedText, committedAlready, copiedFiles, findAdded } from "./guards/added.ts";
export { cleanConfigs } from "./guards/config-copy.ts";
export { type Guards, guardSteps, type StepRights } from "./guards/guarded-steps.ts";
export { type LeftBehind, PrivateRepository, type PrivateRepositoryOptions } from "./guards/private-repository.ts";
export { type HeldPush, PushWatch } from "./guards/push-watch.ts";
export type { Base } from "./repository/base.ts";
export type { BranchFate, WorkBranch } from "./repository/merged.ts";
export { findRootSync, OLDEST_GIT } from "./repository/repository.ts";
export { type Search, searchCommand } from "./repository/search.ts";
export type { Standing } from "./repository/standing.ts";
export { Transfer } from "./transfer/transfer.ts";
export type { DetachedWorktree } from "./worktrees/add-worktree.ts";
export type { Preparation } from "./worktrees/prepare-worktree.ts";
export type { RemoveOptions } from "./worktrees/remove-worktree.ts";
export type { ResetTarget } from "./worktrees/restore.ts";
export type { Snapshot, SnapshotOptions } from "./worktrees/snapshot.ts";
export type { UnsavedWork } from "./worktrees/unsaved-work.ts";
