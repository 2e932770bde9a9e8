import { join } from "node:path";
import { describeError, WorkflowError } from "../base/errors.ts";
import { isObject, type Json, type JsonObject } from "../base/json.ts";
import { LIMITS } from "../base/limits.ts";
import { newRunId } from "../base/run-id.ts";
import { defaultArguments } from "../catalog/arguments.ts";
import { childArguments } from "../catalog/claude.ts";
import { BUILT_IN } from "../catalog/find-files.ts";
import { findScript, withPrompts } from "../catalog/inputs.ts";
import { loadMeta } from "../catalog/meta.ts";
import { type CallSpec, isStoreFault } from "../engine/call.ts";
import type { Scope } from "../engine/scope.ts";
import { Stop } from "../engine/stop.ts";
import type { CallRecord } from "../journal/history.ts";
import { badCall, requireText } from "./arguments.ts";
import { setUpWorktree } from "./setup.ts";

/** Runs `scope.inputs.main`. */
export type RunScript = (scope: Scope, args: JsonObject) => Promise<Json>;

/** How a dialect calls a child. */
export interface ChildRules {
  /** The name of its function, for messages. */
  name: string;
  /** Throws to fail the call without running the child. */
  before?(caller: Scope, call: CallRecord): void;
  /** Throws what a failure to prepare the child's worktree becomes. */
  unprepared?(error: unknown): never;
  /** Whether an object result gains the child's `runId`, and the `branch` of a worktree of its own. */
  identifies: boolean;
}

export function childRunCall(caller: Scope, runScript: RunScript, rules: ChildRules, [given, value]: Json[]): CallSpec {
  const name = requireText(given, "a workflow name");
  const main = findScript(caller.inputs, name);
  const args = childArguments(main, value);
  if (!isObject(args)) throw badCall(`the arguments of ${rules.name} must be an object`);
  if (caller.depth >= LIMITS.childDepth) {
    throw new WorkflowError(
      "too-deep",
      `child runs are limited to ${LIMITS.childDepth} deep; end the recursion sooner`,
    );
  }
  const { repo, base, prompts, ...own } = args;
  const inputs = { ...withPrompts(caller.inputs, prompts), main };
  const { execution } = caller;
  const { host, journal } = execution;

  async function runChild(id: number, runId: string, signal: AbortSignal): Promise<{ result: Json; branch?: string }> {
    const meta = await loadMeta(name, main);
    const wanted =
      meta.worktree && repo != null
        ? { repo: requireText(repo, "repo"), base: base == null ? undefined : requireText(base, "base") }
        : undefined;
    const warn = (message: string): void => execution.emit({ type: "warning", message, parent: id });
    const outer = caller.workspace;
    const request = { journal, call: id, runId, workflow: name.replace(BUILT_IN, ""), outer, wanted, signal, warn };
    const unprepared = (error: unknown): Promise<never> =>
      rules.unprepared && !signal.aborted ? rules.unprepared(error) : Promise.reject(error);
    const workspace = await host.enterWorkspace(request).catch(unprepared);
    const runDir = join(host.runsDir, runId);
    const scope: Scope = { execution, id, runId, runDir, depth: caller.depth + 1, workspace, inputs, signal };
    const all = { ...defaultArguments(meta, execution.settings), ...own };
    if (workspace === outer) return { result: await runScript(scope, all) };
    await setUpWorktree(scope).catch(unprepared);
    const { start = null, branch } = workspace.worktree ?? {};
    return { result: await runScript(scope, { ...all, start }), branch };
  }

  return {
    kind: "run",
    label: name,
    args: { name, args },
    runId: newRunId(),
    async run(call, signal) {
      rules.before?.(caller, call);
      const runId = call.runId as string;
      try {
        const { result, branch } = await runChild(call.id, runId, signal);
        return rules.identifies && isObject(result) ? { ...(branch && { branch }), ...result, runId } : result;
      } catch (error) {
        if (error instanceof Stop || isStoreFault(error) || signal.aborted) throw error;
        const { message, location } = describeError(error);
        throw new WorkflowError("child-failed", `child run ${runId} failed: ${message}`, { location });
      }
    },
  };
}
