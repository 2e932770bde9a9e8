import { memoryStore, type Store } from "@workflows/store";
import type { SavedError } from "../base/errors.ts";
import type { JsonObject } from "../base/json.ts";
import { runPaths } from "../base/paths.ts";
import type { Shell } from "../base/shell.ts";
import { execute } from "../engine/execute.ts";
import { type EnterWorkspace, plainWorkspace, workingFolder } from "../engine/workspace.ts";
import { hasRole } from "../journal/call-kinds.ts";
import type { CallRecord, History } from "../journal/history.ts";
import { type Draft, toEntry } from "../journal/read.ts";
import type { SavedInputs } from "../journal/saved-inputs.ts";
import { readWorktreePlan } from "../journal/saved-run.ts";
import { NOTHING_SPENT } from "../journal/totals.ts";
import { scriptProgram } from "../script/program.ts";
import { Models } from "../sessions/models.ts";
import { worktreeOf } from "../workspace/worktree-plan.ts";

export interface Version {
  inputs: SavedInputs;
  args: JsonObject;
}

/** What a version of a run does with the saved outcomes. */
export interface DryRun {
  /** The saved calls that it makes, and makes for the same cause. */
  made: Set<number>;
  /** The calls that it makes besides. */
  added: CallRecord[];
  /** How each child run ends, if it gets that far. */
  children: Map<number, string | undefined>;
  /** The errors that end a child run, by its call, or the run itself, as 0. */
  errors: Map<number, SavedError>;
}

/** Replays the saved outcomes to a version of the run, children included, on a copy of the journal. Nothing runs. */
export async function dryRun(
  history: History,
  version: Version,
  runsDir: string,
  signal?: AbortSignal,
): Promise<DryRun> {
  const store = copyForReplay(history, version);
  const found: DryRun = { made: new Set(), added: [], children: new Map(), errors: new Map() };
  const unused = (): Promise<never> => Promise.reject(new Error("a dry run starts nothing"));
  const shell = { run: unused, child: (): Shell => shell, async close() {} };
  const { ending, execution } = await execute(
    {
      store,
      runsDir,
      signal,
      shell,
      models: new Models({}, unused, () => {}),
      enterWorkspace: plannedWorkspaces(runsDir),
      dryRun(call) {
        if (history.calls.get(call.id)?.cause === call.cause) found.made.add(call.id);
        else found.added.push({ ...call });
      },
    },
    scriptProgram,
  );
  const { journal } = execution;
  for (const call of journal.calls.values()) {
    if (!hasRole(call, "child")) continue;
    found.children.set(call.id, call.state === "succeeded" ? journal.result(call) : undefined);
    if (call.error) found.errors.set(call.id, call.error);
  }
  if (ending.status === "failed") found.errors.set(0, ending.error);
  store.close();
  signal?.throwIfAborted();
  return found;
}

function copyForReplay({ store, calls }: History, { inputs, args }: Version): Store {
  const large = ["transcript", "call-started", "inputs"];
  const copy = store
    .read()
    .map((entry) => ({ ...entry, detail: large.includes(entry.type) ? "" : store.detail(entry.seq) }));
  const reopened = [...calls.values()].filter((call) => hasRole(call, "child"));
  const changes: Draft[] = [
    { type: "inputs", detail: inputs },
    { type: "args", detail: args },
    ...reopened.map(({ id }): Draft => ({ type: "call-running", call: id })),
    // After this ending, failures are replayed as they were.
    {
      type: "outcome",
      data: { status: "waiting", totals: NOTHING_SPENT },
      detail: { status: "waiting", questions: [] },
    },
  ];
  return memoryStore([...copy, ...changes.map(toEntry)]);
}

function plannedWorkspaces(runsDir: string): EnterWorkspace {
  return async ({ journal, call, runId, outer }) => {
    const plan = readWorktreePlan(journal.store, call);
    if (!plan) return outer;
    const worktree = worktreeOf(runPaths(runsDir, runId), plan);
    return plainWorkspace(workingFolder(worktree), worktree);
  };
}
