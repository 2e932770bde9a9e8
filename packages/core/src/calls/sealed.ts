// A sealed child run is there to be measured. It has a repository of its own, without what came after its start.
import { homedir, tmpdir } from "node:os";
import { resolve } from "node:path";
import { checkoutsOf, layoutOf } from "@workflows/git";
import type { Json } from "../base/json.ts";
import { runPaths } from "../base/paths.ts";
import { contains, destination } from "../base/real-path.ts";
import { scanMain } from "../catalog/scan.ts";
import type { CallSpec } from "../engine/call.ts";
import type { Execution } from "../engine/execution.ts";
import type { Scope } from "../engine/scope.ts";
import { plainWorkspace, type RunWorktree, workingFolder } from "../engine/workspace.ts";
import { hasRole } from "../journal/call-kinds.ts";
import type { CallRecord } from "../journal/history.ts";
import type { SavedInputs } from "../journal/saved-inputs.ts";
import { runGit } from "../workspace/run-git.ts";

/** `hide` starts from the caller's folder. */
export async function sealOf(
  caller: Scope,
  source: string,
  hide: string[],
  signal: AbortSignal,
): Promise<Scope["seal"]> {
  const { host, settings } = caller.execution;
  const layout = await layoutOf(source);
  const copies = layout ? [layout.common, ...layout.borrowed, ...(await checkoutsOf(layout))] : [];
  // The source may be a linked worktree itself.
  const git = runGit(host.shell, signal, settings);
  const nearby = (await git.remoteUrls(source)).map((url) => url.replace(/^file:\/\//, "")).filter(isPath);
  const all = [
    ...[source, (await git.checkoutOf(source)) ?? source, ...copies],
    ...nearby.map((path) => resolve(source, path)),
    ...hide.map((path) => resolve(caller.workspace.cwd, path)),
  ];
  // No command could run without these.
  const needed = [homedir(), tmpdir()].map(destination);
  return { source, hidden: all.filter((path) => !needed.some((one) => contains(destination(path), one))) };
}

function isPath(url: string): boolean {
  return !/^[^/]*:/.test(url);
}

/** The caller's scope, moved to a sealed child's repository, for a check in a fresh checkout of that. */
export function besideChild(caller: Scope, runId: string, worktree: RunWorktree): Scope {
  const { dir: runDir } = runPaths(caller.execution.host.runsDir, runId);
  const seal = worktree.source === undefined ? undefined : { source: worktree.source };
  return { ...caller, runDir, seal, workspace: plainWorkspace(workingFolder(worktree), worktree) };
}

/** What the result of a sealed child gains. */
export async function sealFacts(execution: Execution, child: number): Promise<{ ms: number; exposed?: true }> {
  const { settings, host, signal } = execution;
  const isKept = settings.confine !== false && (await host.shell.mayRunUnsafe?.(signal));
  return { ms: busyMs(execution.journal.calls, child), ...(!isKept && { exposed: true }) };
}

/** For how long any of its turns and commands ran, so that neither a stop nor a wait for a slot counts. */
function busyMs(calls: Map<number, CallRecord>, child: number): number {
  const isBelow = ({ parent }: CallRecord): boolean =>
    parent === child || (parent > child && isBelow(calls.get(parent) as CallRecord));
  const own = [...calls.values()].filter((call) => hasRole(call, "turn", "command") && isBelow(call));
  let [total, reached] = [0, 0];
  for (const { startedAt, endedAt = startedAt } of own.sort((a, b) => a.startedAt - b.startedAt)) {
    total += Math.max(0, endedAt - Math.max(startedAt, reached));
    reached = Math.max(reached, endedAt);
  }
  return total;
}

/** Fails, before anything is spent, if the agents of a script could not take a turn. */
export function dryRunCall(
  caller: Scope,
  name: string,
  inputs: SavedInputs,
  model: string | undefined,
  check: () => Promise<Json>,
): CallSpec {
  return {
    kind: "dryRun",
    label: name,
    args: { name, ...(model && { model }) },
    async run() {
      const result = await check();
      await caller.execution.host.models.check(inputs, scanMain(name, inputs).used, { override: model });
      return result;
    },
  };
}
