import { resolve } from "node:path";
import type { Checkout, CheckoutPlace, GitOptions } from "@workflows/git";
import { WorkflowError } from "../../base/errors.ts";
import { runPaths } from "../../base/paths.ts";
import type { Scope } from "../../engine/scope.ts";
import type { RunWorktree } from "../../engine/workspace.ts";
import { readWorktreePlan } from "../../journal/saved-run.ts";
import { guardedCheckout, guardedOptions } from "../../workspace/guarded-checkout.ts";
import { runGit } from "../../workspace/run-git.ts";
import { worktreeOf } from "../../workspace/worktree-plan.ts";
import { badCall } from "../arguments.ts";

/** Where an operation works, when that is not the script's own worktree. */
export interface Where {
  /** The id of a child run that has a worktree of its own. */
  run?: string;
  /** A folder in another checkout. */
  cwd?: string;
  /** Outside a worktree: the branch that must be checked out. The default is whichever is. */
  branch?: string;
}

export const WHERE = { run: "string", cwd: "string", branch: "string" } as const;

export function childWorktree({ execution, id }: Scope, runId: string): RunWorktree {
  const { journal, host } = execution;
  const child = [...journal.calls.values()].find((call) => call.parent === id && call.runId === runId);
  const plan = child && readWorktreePlan(journal.store, child.id);
  if (plan) return worktreeOf(runPaths(host.runsDir, runId), plan);
  throw badCall(`${runId} is no child run of this script with a worktree of its own`);
}

export async function findPlace(scope: Scope, where: Where, signal: AbortSignal): Promise<CheckoutPlace> {
  const { workspace, execution } = scope;
  if (where.run !== undefined) return childWorktree(scope, where.run);
  if (workspace.worktree && where.cwd === undefined) return workspace.worktree;
  const git = runGit(execution.host.shell, signal, execution.settings);
  const cwd = resolve(workspace.cwd, where.cwd ?? "");
  const path = await git.findRoot(cwd);
  if (!path) throw new WorkflowError("no-repository", `${cwd} is not in a Git repository; run this in one`);
  return { path, branch: where.branch ?? (await git.currentBranch(path)) };
}

export function checkoutAt(scope: Scope, place: CheckoutPlace, signal: AbortSignal): Checkout {
  return guardedCheckout(scope, place, signal);
}

export function gitOptions(scope: Scope, signal: AbortSignal): GitOptions {
  return guardedOptions(scope, signal);
}
