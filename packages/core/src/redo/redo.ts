import type { Git, Snapshot } from "@workflows/git";
import type { NewEntry, Store } from "@workflows/store";
import { type SavedError, WorkflowError } from "../base/errors.ts";
import type { RunPaths } from "../base/paths.ts";
import type { RunEvent } from "../engine/events.ts";
import { hasRole } from "../journal/call-kinds.ts";
import { type CallRecord, History } from "../journal/history.ts";
import { type Draft, toEntry } from "../journal/read.ts";
import { readHeader, readWorktreePlan } from "../journal/saved-run.ts";
import { firstDifference, newError } from "./difference.ts";
import { dryRun, type Version } from "./dry-run.ts";
import { type Moment, quietMoment } from "./moment.ts";
import { keepPresent, refuseIfPruned, restoresAt, siteOf } from "./worktrees.ts";

export interface RedoOptions {
  /** Takes the current scripts, prompts and profiles, and redoes the run from the first call that they change. */
  reload?: boolean;
  /** Goes back to just before the call with this `id`, also in a finished run, and continues from there. */
  from?: number;
  signal?: AbortSignal;
  onEvent?(event: RunEvent): void;
}

export interface Redo {
  store: Store;
  paths: RunPaths;
  git: Git;
  saved: Version;
  next: Version;
  /** For a run whose worktrees are on no disk: each as it was last saved, by its path. */
  elsewhere?: ReadonlyMap<string, Snapshot>;
}

/** The entries that reopen a run with its next version, and supersede what must be done again. Nothing is deleted. */
export async function redoEntries(redo: Redo, options: RedoOptions): Promise<NewEntry[]> {
  const { store, paths, git, saved, next, elsewhere } = redo;
  const history = new History(store);
  if (!elsewhere) await refuseIfPruned(git, history, paths);
  const asked = options.from === undefined ? Infinity : callToRedo(history, options.from).startSeq;
  const change = await changeOf(redo, history, options.signal);
  const moment = quietMoment(history, Math.min(asked, change.seq));
  if (change.error && moment.seq < quietMoment(history, asked).seq) refuseBrokenVersion(history, moment, change.error);
  if (options.from === undefined && !options.reload) refuseToPayAgain(history, moment);

  const restores = moment.call ? restoresAt(history, paths, moment.seq) : [];
  const kept: string[] = [];
  const warn = (message: string): void => options.onEvent?.({ type: "warning", message });
  for (const restore of restores) {
    const site = siteOf(git, history, paths, restore, warn);
    kept.push(elsewhere ? (elsewhere.get(site.worktree.path) ?? restore.snapshot).commit : await keepPresent(site));
  }
  for (const event of announcements(moment, kept, store)) options.onEvent?.(event);

  const version: Draft[] = [
    { type: "inputs", detail: next.inputs },
    { type: "args", detail: next.args },
  ];
  const rewind: Draft = { type: "rewind", data: { to: moment.seq, restores } };
  return [...(next === saved ? [] : version), rewind].map(toEntry);
}

function callToRedo({ calls, lastCall }: History, id: number): CallRecord {
  const call = calls.get(id);
  if (call) return call;
  const problem = id >= 1 && id <= lastCall ? `an earlier redo has superseded call ${id}` : `the run has no call ${id}`;
  throw new WorkflowError("no-call", `${problem}; workflows show gives the numbers, as id with --json`);
}

async function changeOf(
  { store, paths, saved, next }: Redo,
  history: History,
  signal?: AbortSignal,
): Promise<{ seq: number; error?: SavedError }> {
  // A typed workflow's file is loaded anew on every resume, and its steps are known by their names.
  if (next === saved || readHeader(store).kind !== "script") return { seq: Infinity };
  const replay = (version: Version): ReturnType<typeof dryRun> => dryRun(history, version, paths.runsDir, signal);
  const [before, after] = [await replay(saved), await replay(next)];
  return { seq: firstDifference(history, before, after, saved.inputs), error: newError(before, after) };
}

/** A script that throws makes none of its later calls, so a slip of the pen would supersede them all. */
function refuseBrokenVersion({ calls }: History, { seq, call }: Moment, { message, location }: SavedError): void {
  if (!call || ![...calls.values()].some(({ startSeq }) => startSeq >= seq)) return;
  const problem = `the reloaded script fails on the saved results${location ? `, at ${location}` : ""}: ${message}`;
  const remedy = `the run is unchanged; fix the script, or add --from ${call.id} to redo from there all the same`;
  // Error reload-failed: The reloaded script throws before its saved calls.
  throw new WorkflowError("reload-failed", `${problem}\n${remedy}`);
}

function refuseToPayAgain({ calls }: History, { seq }: Moment): void {
  const paid = [...calls.values()].find((call) => hasRole(call, "turn") && call.startSeq >= seq);
  if (!paid) return;
  const message = `the new limit would redo the run from call ${paid.id} on; add --reload if you want that`;
  // Error would-redo: A new limit would repeat paid turns.
  throw new WorkflowError("would-redo", message);
}

function announcements({ call, inFlight }: Moment, kept: string[], store: Store): RunEvent[] {
  if (!call) return [];
  const running = inFlight.map(({ id }) => id);
  const others = running.length === 1 ? `call ${running[0]} was` : `${running.length} calls were`;
  const warnings = [
    running.length > 0 && `${others} running at that point, so the redo goes back further, to when no call was`,
    kept.length === 0 && !readWorktreePlan(store) && "this run has no worktree, so files are not restored",
  ];
  const lines = [
    `redo from call ${call.id}: ${call.kind} ${call.label}`,
    ...kept.map((commit) => `the files and commits that it replaces stay in Git, as ${commit.slice(0, 12)}`),
  ];
  return [
    ...lines.map((text): RunEvent => ({ type: "log", text })),
    ...warnings.filter((message) => message !== false).map((message): RunEvent => ({ type: "warning", message })),
  ];
}
