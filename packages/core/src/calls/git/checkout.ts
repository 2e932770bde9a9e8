import { resolve } from "node:path";
import type { CheckoutPlace } from "@workflows/git";
import { WorkflowError } from "../../base/errors.ts";
import { runPaths } from "../../base/paths.ts";
import type { GitPlace } from "../../base/script-api/git.ts";
import type { Scope } from "../../engine/scope.ts";
import type { RunWorktree } from "../../engine/workspace.ts";
import { readWorktreePlan } from "../../journal/saved-run.ts";
import { runGit } from "../../workspace/run-git.ts";
import { worktreeOf } from "../../workspace/worktree-plan.ts";
import { badCall } from "../arguments.ts";

export function childWorktree({ execution, id }: Scope, runId: string): RunWorktree {
  const { journal, host } = execution;
  const child = [...journal.calls.values()].find((call) => call.parent === id && call.runId === runId);
  const plan = child && readWorktreePlan(journal.store, child.id);
  if (plan) return worktreeOf(runPaths(host.runsDir, runId), plan);
  throw badCall(`${runId} is no child run of this script with a worktree of its own`);
}

export async function findPlace(scope: Scope, where: GitPlace, signal: AbortSignal): Promise<CheckoutPlace> {
  const { workspace, execution } = scope;
  if (where.run !== undefined) return childWorktree(scope, where.run);
  if (workspace.worktree && where.cwd === undefined) return workspace.worktree;
  const git = runGit(execution.host.shell, signal, execution.settings);
  const cwd = resolve(workspace.cwd, where.cwd ?? "");
  const path = await git.findRoot(cwd);
  if (!path) throw new WorkflowError("no-repository", `${cwd} is not in a Git repository; run this in one`);
  return { path, branch: where.branch ?? (await git.currentBranch(path)) };
}
