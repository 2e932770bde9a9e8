import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Git, Worktree } from "@workflows/git";
import type { Json } from "../base/json.ts";
import { LIMITS } from "../base/limits.ts";
import { projectRoot } from "../catalog/folders.ts";
import type { Execution } from "../engine/execution.ts";
import type { Scope } from "../engine/scope.ts";
import { Slots } from "../engine/slots.ts";
import type { CallRecord } from "../journal/history.ts";
import { runGit } from "../workspace/run-git.ts";
import { setUpWorktree } from "./setup.ts";

class Turnstiles {
  /** Keeps a fan-out from checking out all of its worktrees at once. */
  readonly agents: Slots;
  /** Git fails on a worktree that is half made. */
  readonly git: Slots = new Slots(1);

  constructor(execution: Execution) {
    this.agents = execution.slots(execution.settings.concurrency ?? LIMITS.turnsAtOnce);
  }
}

/** Runs `work` in a new worktree, in a run directory of the call's own. The worktree stays only if `work` changed it. */
export function isolated(
  scope: Scope,
  call: CallRecord,
  signal: AbortSignal,
  work: (scope: Scope) => Promise<Json>,
): Promise<Json> {
  const { execution } = scope;
  const { host, journal, settings } = execution;
  const slots = execution.service(Turnstiles);
  const git = runGit(host.shell, signal, settings);
  const runId = call.runId as string;
  const runDir = join(host.runsDir, runId);
  // The result is saved only after the removal. A stop between the two must not look like a lost worktree.
  const removal = join(runDir, "untouched.json");

  async function remove(): Promise<Json> {
    const { worktree, result } = JSON.parse(readFileSync(removal, "utf8")) as { worktree: Worktree; result: Json };
    const present = { ...worktree, path: join(runDir, "worktree") };
    await slots.git.use(signal, () => git.removeWorktree(present, { deleteBranch: true }));
    return result;
  }

  return slots.agents.use(signal, async () => {
    if (existsSync(removal)) return remove();
    if (execution.stopped) throw execution.stopped;
    const outer = scope.workspace;
    const wanted = {
      repo: outer.worktree?.repository ?? projectRoot(outer.cwd),
      base: outer.worktree?.branch ?? "HEAD",
    };
    const warn = (message: string): void => execution.emit({ type: "warning", message });
    const request = { journal, call: call.id, runId, workflow: "agent", outer, wanted, signal, warn };
    // No redo goes back into the middle of a turn.
    const workspace = await slots.git.use(signal, () => host.enterWorkspace({ ...request, withoutSnapshots: true }));
    const worktree = workspace.worktree as Worktree;
    const own = { ...scope, id: call.id, runId, runDir, signal, workspace };
    await setUpWorktree(own);
    const result = await work(own);

    // The test kit's worktrees are not on the disk.
    if (!existsSync(worktree.path)) return result;
    if (await isChanged(git, worktree)) {
      execution.emit({
        type: "log",
        text: `kept the worktree of ${call.label} on ${worktree.branch}: ${worktree.path}`,
      });
      return result;
    }
    writeFileSync(`${removal}.new`, JSON.stringify({ worktree, result }), { flush: true });
    renameSync(`${removal}.new`, removal);
    return remove();
  });
}

/** An agent may have committed on its branch and then left it, or have moved to another. */
async function isChanged(git: Git, { path, branch, start }: Worktree): Promise<boolean> {
  if ((await git.currentBranch(path)) !== branch || (await git.resolveBase(path, "HEAD")) !== start) return true;
  return git.hasUncommittedWork(path);
}
