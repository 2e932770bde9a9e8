import { join } from "node:path";
import { attachedTo } from "../base/attached.ts";
import { describeError, WorkflowError } from "../base/errors.ts";
import { isObject, type Json, type JsonObject } from "../base/json.ts";
import { LIMITS } from "../base/limits.ts";
import { doubtsOf, isSuccess, resultOf } from "../base/result.ts";
import { newRunId } from "../base/run-id.ts";
import type { RunOptions } from "../base/script-api/globals.ts";
import { defaultArguments, itemArgument } from "../catalog/arguments.ts";
import { childArguments } from "../catalog/claude.ts";
import { BUILT_IN } from "../catalog/find-files.ts";
import { projectRoot } from "../catalog/folders.ts";
import { findScript, withPrompts } from "../catalog/inputs.ts";
import { loadMeta, type Meta } from "../catalog/meta.ts";
import { implementsWork } from "../catalog/scan.ts";
import { type CallSpec, isStoreFault } from "../engine/call.ts";
import { machineFault } from "../engine/machine-fault.ts";
import type { Scope } from "../engine/scope.ts";
import { Stop } from "../engine/stop.ts";
import type { WorkspaceRequest } from "../engine/workspace.ts";
import type { CallRecord } from "../journal/history.ts";
import { lastEntry } from "../journal/read.ts";
import { readWorktreePlan } from "../journal/saved-run.ts";
import { spendOf } from "../journal/totals.ts";
import { badCall, readOptions, requireText } from "./arguments.ts";
import { CallSpending } from "./child-spend.ts";
import { dryRunCall, sealFacts, sealOf } from "./sealed.ts";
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

type ChildOptions = Omit<RunOptions, "reopen"> & { reopen?: JsonObject };

const OPTIONS = {
  from: "string",
  dir: "string",
  label: "string",
  settle: "boolean",
  rounds: "count",
  judged: "boolean",
  reopen: "object",
  model: "string",
  sealed: "boolean",
  hide: "strings",
  dryRun: "boolean",
} as const;
/** The stages look for it there. */
const REOPENED = "workflows:reopened";

export function childRunCall(caller: Scope, runScript: RunScript, rules: ChildRules, request: Json[]): CallSpec {
  const [given, value, how] = request;
  const options = readOptions<ChildOptions>(rules.name, how, OPTIONS);
  const name = requireText(given, "a workflow name");
  const named = findScript(caller.inputs, name);
  // A project's own `ship` need not be built on the stages.
  const main =
    !options.reopen || implementsWork(named, caller.inputs) ? named : findScript(caller.inputs, `${BUILT_IN}ship`);
  const args = childArguments(main, value);
  if (!isObject(args)) throw badCall(`the arguments of ${rules.name} must be an object`);
  if (caller.depth >= LIMITS.childDepth) {
    // Error too-deep: Child runs nest past their limit.
    throw new WorkflowError(
      "too-deep",
      `child runs are limited to ${LIMITS.childDepth} deep; end the recursion sooner`,
    );
  }
  const { repo, base, prompts, ...own } = args;
  const inputs = { ...withPrompts(caller.inputs, prompts), main };
  const { execution } = caller;
  const { host, journal } = execution;
  const { label = name.replace(/@\w{8}$/, ""), settle, judged, rounds, ...place } = options;
  const { reopen, sealed, hide = [], model = caller.model } = place;

  async function checkedMeta(): Promise<Meta> {
    const meta = await loadMeta(name, main);
    if (sealed && !meta.worktree) throw badCall(`${name} cannot be sealed; give it worktree: true in its meta`);
    return meta;
  }
  if (options.dryRun) {
    return dryRunCall(caller, name, inputs, model, async () => {
      const meta = await checkedMeta();
      return sealed ? { item: itemArgument(meta, (problem) => badCall(`${name} ${problem}`)) } : null;
    });
  }

  async function runChild(id: number, runId: string, signal: AbortSignal): Promise<{ result: Json; branch?: string }> {
    const meta = await checkedMeta();
    const wanted = meta.worktree || reopen ? wantedWorktree(caller, { repo, base }, options) : undefined;
    if (sealed && !wanted) throw badCall("a sealed child run needs the option from, or the argument repo");
    const warn = (message: string): void => execution.emit({ type: "warning", message, parent: id });
    const outer = caller.workspace;
    const workflow = label.replace(BUILT_IN, "");
    const request = { journal, call: id, runId, workflow, outer, wanted, signal, warn };
    const unprepared = (error: unknown): Promise<never> =>
      rules.unprepared && !signal.aborted ? rules.unprepared(error) : Promise.reject(error);
    const workspace = await host.enterWorkspace(request).catch(unprepared);
    const runDir = join(host.runsDir, runId);
    const reopened = reopen ?? (workspace === outer ? caller.reopened : undefined);
    const source = sealed && workspace.worktree?.source;
    const seal = source ? await sealOf(caller, source, hide, signal) : caller.seal;
    const depth = caller.depth + 1;
    const scope: Scope = { execution, id, runId, runDir, depth, workspace, inputs, signal, reopened, model, seal };
    if (!seal) scope.attached = [...(caller.attached ?? []), ...attachedTo(own)];
    const again = reopened && {
      [REOPENED]: reopened,
      start: reopened.base ?? null,
      ...("check" in reopened && { check: reopened.check }),
    };
    const all = {
      ...defaultArguments(meta, execution.settings),
      ...own,
      ...(rounds && { rounds }),
      ...again,
    } as JsonObject;
    if (workspace === outer) return { result: await runScript(scope, all) };
    await setUpWorktree(scope).catch(unprepared);
    const { start = null, branch } = workspace.worktree ?? {};
    return { result: await runScript(scope, { ...all, start }), branch };
  }

  async function settled({ id, runId = "" }: CallRecord, result: Json): Promise<Json> {
    const { tokens, cost } = spendOf(execution.service(CallSpending).of(id).totals);
    // The branch of a child that failed before its worktree was ready does not exist.
    const made = lastEntry(journal.store, "worktree-ready", { call: id });
    const branch = made && readWorktreePlan(journal.store, id)?.branch;
    const fields = isObject(result) ? result : { status: "done", result };
    const read = resultOf(fields);
    const verdict = judged && { succeeded: isSuccess(read, (await loadMeta(name, main)).exit), doubts: doubtsOf(read) };
    const measured = { tokens, cost, ...(sealed && (await sealFacts(execution, id))) };
    return { ...(branch && { branch }), ...fields, runId, ...measured, ...(verdict as JsonObject | undefined) };
  }

  return {
    kind: "run",
    label,
    args: { name, args, ...place, ...(rounds && { rounds }) },
    ...(rounds && { identity: { name, args, ...place } }),
    runId: newRunId(),
    async run(call, signal) {
      rules.before?.(caller, call);
      const runId = call.runId as string;
      try {
        const { result, branch } = await runChild(call.id, runId, signal);
        if (settle || judged) return await settled(call, result);
        return rules.identifies && isObject(result) ? { ...(branch && { branch }), ...result, runId } : result;
      } catch (error) {
        if (error instanceof Stop || isStoreFault(error) || signal.aborted) throw error;
        const { message, location, code = "failed", remedies } = describeError(error);
        const folders = [host.runsDir, caller.workspace.worktree?.repository];
        // The text may be a script's or a provider's, unless it is Git's or the system's.
        const fault = machineFault(
          /^(E[A-Z]+|git-.*|cannot-write|command-not-started)$/.test(code) ? message : "",
          folders,
        );
        if (fault) throw fault;
        if (settle) return settled(call, { status: "failed", reason: message, code });
        if (reopen) throw error;
        // Error child-failed: A child run failed.
        throw new WorkflowError("child-failed", `child run ${runId} failed: ${message}`, { location, remedies });
      }
    },
  };
}

function wantedWorktree(
  { workspace }: Scope,
  { repo, base }: { repo?: Json; base?: Json },
  { from, dir: path, sealed }: ChildOptions,
): WorkspaceRequest["wanted"] {
  const dir = path === undefined ? undefined : { path, typed: false };
  if (from !== undefined)
    return { repo: workspace.worktree?.repository ?? projectRoot(workspace.cwd), base: from, dir, sealed };
  if (repo == null) return undefined;
  return { repo: requireText(repo, "repo"), base: base == null ? undefined : requireText(base, "base"), dir, sealed };
}
