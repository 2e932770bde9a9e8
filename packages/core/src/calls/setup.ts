import { oneLine } from "../base/text.ts";
import { KeyedCalls } from "../engine/call.ts";
import type { Scope } from "../engine/scope.ts";
import type { CallRecord } from "../journal/history.ts";
import { commandCall } from "./command.ts";

/** Runs the `setup` command, once for each time that the scope's worktree was made, before the workflow starts. */
export async function setUpWorktree(scope: Scope): Promise<void> {
  const { execution, workspace } = scope;
  const { setup } = execution.settings;
  if (setup) {
    const made = execution.host.store.last({ types: ["worktree-ready"], call: scope.id });
    const command = commandCall(scope, "sh", setup, { label: "set-up" });
    const run: typeof command.run = async (call, signal) => {
      execution.emit({ type: "phase", title: "set-up" });
      const output = await command.run(call, signal);
      await warnOfChanges(scope, signal);
      return output;
    };
    const { label } = commandCall(scope, "sh", setup);
    await new KeyedCalls(scope).call(`setup ${made?.seq}`, { ...command, label, run }, { phase: "set-up" });
  }
  await workspace.inspect?.();
  await workspace.checkpoint();
}

export function isSetUp({ key }: CallRecord): boolean {
  return key.startsWith("setup ");
}

/** No later step can tell such files from an agent's work. */
async function warnOfChanges({ execution, workspace }: Scope, signal: AbortSignal): Promise<void> {
  const status = ["git", "status", "--porcelain", "--untracked-files=normal", "--ignore-submodules"];
  const { stdout } = await execution.host.shell.run(status, { cwd: workspace.cwd, signal });
  if (!stdout) return;
  const files = oneLine(stdout.replace(/^.../gm, ""), 200);
  const remedy = "ignore them, or use a command that leaves them alone";
  const message = `the set-up changed files that Git does not ignore, so they may be committed or discarded: ${files}; ${remedy}`;
  execution.emit({ type: "warning", message });
}
