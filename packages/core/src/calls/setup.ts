import { KeyedCalls } from "../engine/call.ts";
import type { Scope } from "../engine/scope.ts";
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
      return command.run(call, signal);
    };
    const { label } = commandCall(scope, "sh", setup);
    await new KeyedCalls(scope).call(`setup ${made?.seq}`, { ...command, label, run }, { phase: "set-up" });
  }
  await workspace.inspect?.();
  await workspace.checkpoint();
}
