import { existsSync } from "node:fs";
import { errorCode, WorkflowError } from "../base/errors.ts";
import type { Json } from "../base/json.ts";
import { oneLine } from "../base/text.ts";
import { type CallSpec, KeyedCalls } from "../engine/call.ts";
import type { Scope } from "../engine/scope.ts";
import type { RunWorktree } from "../engine/workspace.ts";
import type { CallRecord } from "../journal/history.ts";
import { lastEntry } from "../journal/read.ts";
import { guardedCheckout } from "../workspace/guarded-checkout.ts";
import { runGit } from "../workspace/run-git.ts";
import { installInto } from "./checks/install.ts";
import { commandCall } from "./command.ts";

/** Runs `install` and `setup`, once for each time that the scope's worktree was made, before the workflow starts. */
export async function setUpWorktree(scope: Scope, isNeeded = true): Promise<void> {
  const { execution, workspace } = scope;
  const { install, setup, commandTimeoutMs: limit } = execution.settings;
  const steps = isNeeded ? (["install", "setup"] as const).filter((name) => execution.settings[name]) : [];
  for (const step of steps) {
    const [line, title] = step === "install" ? [install, step] : [setup, "set-up"];
    const made = lastEntry(execution.host.store, "worktree-ready", { call: scope.id });
    const command = commandCall(scope, "sh", line, { label: title, ...(limit && { timeoutMs: limit }) }, "setup");
    const work = step === "install" && isOnDisk(scope) ? installing(scope) : command.run;
    const run: typeof command.run = async (call, signal) => {
      execution.emit({ type: "phase", title });
      let output: Json = null;
      await notingChanges(scope, signal, step === steps.at(-1), async () => {
        output = await work(call, signal).catch((cause: unknown) => {
          if (!limit || errorCode(cause) !== "command-timeout") throw cause;
          const remedy = `resume with a longer --command-timeout, or with another --${step}`;
          throw new WorkflowError("command-timeout", `the ${title} did not end within ${limit / 1000} s; ${remedy}`, {
            cause,
          });
        });
      });
      return output;
    };
    const { label } = commandCall(scope, "sh", line);
    await new KeyedCalls(scope).call(
      `setup ${made?.seq}${step === "install" ? " install" : ""}`,
      { ...command, label, run, isOurs: { repository: workspace.worktree?.repository } },
      { phase: title },
    );
  }
  await workspace.snapshot();
}

export function isSetUp({ key }: CallRecord): boolean {
  return key.startsWith("setup ");
}

/** That hook runs in the worktree, and may need its dependencies. */
export async function runsPushHook({ execution, workspace, signal }: Scope, pushes: boolean): Promise<boolean> {
  const { host, settings } = execution;
  const { repository } = workspace.worktree ?? {};
  if (!repository || !(pushes || settings.pr) || !(settings.install || settings.setup)) return false;
  return runGit(host.shell, signal, settings).hasHook(repository, "pre-push");
}

function installing(scope: Scope): CallSpec["run"] {
  return async (_call, signal) => {
    const { worktree, cwd } = scope.workspace;
    const { path, repository } = worktree as RunWorktree;
    const { commit } = await guardedCheckout(scope, { path }, signal).resolve("HEAD");
    const how = { signal, timeoutMs: scope.execution.settings.commandTimeoutMs };
    const done = await installInto(scope, { path, cwd, repository, commit }, how).finally(() =>
      scope.workspace.touch(),
    );
    if (done.code === 0) return done.stdout;
    const output = [done.stdout.trim() || `exit code ${done.code}`, ...(done.refused ?? [])].join("\n");
    throw new WorkflowError(done.timedOutAfterMs ? "command-timeout" : "command-failed", `install failed: ${output}`);
  };
}

/** The test kit's worktrees are not. */
function isOnDisk({ workspace: { worktree } }: Scope): boolean {
  return worktree !== undefined && existsSync(worktree.path);
}

async function notingChanges(
  scope: Scope,
  signal: AbortSignal,
  isLast: boolean,
  setUp: () => Promise<void>,
): Promise<void> {
  if (!isOnDisk(scope)) return setUp();
  const { host, settings } = scope.execution;
  const { path } = scope.workspace.worktree as RunWorktree;
  const changed = await runGit(host.shell, signal, settings).noteSetUp(path, setUp);
  if (changed.length === 0 || !isLast) return;
  const problem = `the set-up changed files that Git does not ignore: ${oneLine(changed.join(" "), 200)}`;
  const message = `${problem}; they ship only if an agent edits them, so ignore them or commit them`;
  scope.execution.emit({ type: "warning", message });
}
