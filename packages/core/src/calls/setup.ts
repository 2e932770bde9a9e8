import { existsSync } from "node:fs";
import { errorCode, WorkflowError } from "../base/errors.ts";
import { oneLine } from "../base/text.ts";
import { KeyedCalls } from "../engine/call.ts";
import type { Scope } from "../engine/scope.ts";
import type { CallRecord } from "../journal/history.ts";
import { lastEntry } from "../journal/read.ts";
import { runGit } from "../workspace/run-git.ts";
import { commandCall } from "./command.ts";

/** Runs the `setup` command, once for each time that the scope's worktree was made, before the workflow starts. */
export async function setUpWorktree(scope: Scope): Promise<void> {
  const { execution, workspace } = scope;
  const { setup } = execution.settings;
  if (setup) {
    const made = lastEntry(execution.host.store, "worktree-ready", { call: scope.id });
    const limit = execution.settings.commandTimeoutMs;
    const command = commandCall(scope, "sh", setup, { label: "set-up", ...(limit && { timeoutMs: limit }) });
    const run: typeof command.run = async (call, signal) => {
      execution.emit({ type: "phase", title: "set-up" });
      // A worktree that was made again has the run's own uncommitted work.
      const remade = lastEntry(execution.host.store, "snapshot", { call: scope.id });
      const before = new Set(remade ? await uncommittedFiles(scope, signal) : []);
      const output = await command.run(call, signal).catch((cause: unknown) => {
        if (!limit || errorCode(cause) !== "command-timeout") throw cause;
        const remedy = "resume with a longer --command-timeout, or with another --setup";
        throw new WorkflowError("command-timeout", `the set-up did not end within ${limit / 1000} s; ${remedy}`, {
          cause,
        });
      });
      warnOfChanges(
        scope,
        (await uncommittedFiles(scope, signal)).filter((file) => !before.has(file)),
      );
      return output;
    };
    const { label } = commandCall(scope, "sh", setup);
    await new KeyedCalls(scope).call(`setup ${made?.seq}`, { ...command, label, run }, { phase: "set-up" });
  }
  await workspace.inspect?.();
  await workspace.snapshot();
}

export function isSetUp({ key }: CallRecord): boolean {
  return key.startsWith("setup ");
}

async function uncommittedFiles({ execution, workspace }: Scope, signal: AbortSignal): Promise<string[]> {
  const path = workspace.worktree?.path;
  // The test kit's worktrees are not on the disk.
  if (!path || !existsSync(path)) return [];
  return runGit(execution.host.shell, signal, execution.settings).uncommittedFiles(path);
}

/** No later step can tell such files from an agent's work. */
function warnOfChanges({ execution }: Scope, changed: string[]): void {
  if (changed.length === 0) return;
  const files = oneLine(changed.join(" "), 200);
  const remedy = "ignore them, or use a command that leaves them alone";
  const message = `the set-up changed files that Git does not ignore, so they may be committed or discarded: ${files}; ${remedy}`;
  execution.emit({ type: "warning", message });
}
