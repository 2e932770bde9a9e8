import { existsSync } from "node:fs";
import { errorCode, WorkflowError } from "../base/errors.ts";
import type { Json } from "../base/json.ts";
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
    const command = commandCall(scope, "sh", setup, { label: "set-up", ...(limit && { timeoutMs: limit }) }, "setup");
    const run: typeof command.run = async (call, signal) => {
      execution.emit({ type: "phase", title: "set-up" });
      let output: Json = null;
      await notingChanges(scope, signal, async () => {
        output = await command.run(call, signal).catch((cause: unknown) => {
          if (!limit || errorCode(cause) !== "command-timeout") throw cause;
          const remedy = "resume with a longer --command-timeout, or with another --setup";
          throw new WorkflowError("command-timeout", `the set-up did not end within ${limit / 1000} s; ${remedy}`, {
            cause,
          });
        });
      });
      return output;
    };
    const { label } = commandCall(scope, "sh", setup);
    await new KeyedCalls(scope).call(
      `setup ${made?.seq}`,
      { ...command, label, run, isOurs: { repository: workspace.worktree?.repository } },
      { phase: "set-up" },
    );
  }
  await workspace.snapshot();
}

export function isSetUp({ key }: CallRecord): boolean {
  return key.startsWith("setup ");
}

async function notingChanges(scope: Scope, signal: AbortSignal, setUp: () => Promise<void>): Promise<void> {
  const path = scope.workspace.worktree?.path;
  // The test kit's worktrees are not on the disk.
  if (!path || !existsSync(path)) return setUp();
  const { host, settings } = scope.execution;
  const changed = await runGit(host.shell, signal, settings).noteSetUp(path, setUp);
  if (changed.length === 0) return;
  const problem = `the set-up changed files that Git does not ignore: ${oneLine(changed.join(" "), 200)}`;
  const cost = "they ship only if an agent edits them, and each check needs a fresh checkout";
  scope.execution.emit({ type: "warning", message: `${problem}; ${cost}, so ignore them or commit them` });
}
