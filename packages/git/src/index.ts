export type { DetachedWorktree } from "./add-worktree.ts";
export { type AddedSearch, type AddedText, committedAlready, copiedFiles, findAdded } from "./added.ts";
export type { Base } from "./base.ts";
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
} from "./checkout/index.ts";
export { cleanConfigs } from "./config-copy.ts";
export { REPOSITORY_VARIABLES } from "./environment.ts";
export { GitError, type GitErrorCode, shellCommand, WorktreeMissingError } from "./errors.ts";
export type { Exec, ExecOptions, Outcome } from "./exec.ts";
export { sideFolder } from "./files.ts";
export { createGit, type Git, type GitOptions } from "./git.ts";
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
export { type Guards, guardSteps, type StepRights } from "./guarded-steps.ts";
export { checkoutsOf, type GitLayout, layoutOf } from "./layout.ts";
export type { BranchFate, WorkBranch } from "./merged.ts";
export type { Preparation } from "./prepare-worktree.ts";
export { type LeftBehind, PrivateRepository, type PrivateRepositoryOptions } from "./private-repository.ts";
export { type HeldPush, PushWatch } from "./push-watch.ts";
export type { Worktree } from "./records.ts";
export type { RemoveOptions } from "./remove-worktree.ts";
export { findRootSync, OLDEST_GIT } from "./repository.ts";
export type { ResetTarget } from "./restore.ts";
export { type Search, searchCommand } from "./search.ts";
export type { Snapshot, SnapshotOptions } from "./snapshot.ts";
export type { Standing } from "./standing.ts";
export { Transfer } from "./transfer.ts";
export type { UnsavedWork } from "./unsaved-work.ts";
