import type { Snapshot } from "@workflows/git";
import { isLocked } from "@workflows/store";
import { isObject, type Json, type JsonObject } from "../base/json.ts";
import type { Secret } from "../base/secrets/formats.ts";
import type { Settings, WorktreePlan } from "./entries.ts";
import { findRunOrChild } from "./find.ts";
import { type CallRecord, History } from "./history.ts";
import { readRun } from "./open.ts";
import { lastEntry } from "./read.ts";
import { readArgs, readEnding, readHeader, readSettings, readWorktreePlan } from "./saved-run.ts";
import { markedSecrets } from "./secret-marks.ts";

/** What a store says of its run, or of one child run, to a later run that builds on it. */
export interface RunFacts {
  runId: string;
  workflow: string;
  /** A child run has none. */
  title?: string;
  state: "running" | "waiting" | "failed" | "interrupted" | "finished";
  result: Json;
  /** A child run has none. */
  exitCode?: number;
  args: JsonObject;
  settings: Settings;
  cwd: string;
  /** Only if the worktree is its own. */
  plan?: WorktreePlan;
  /** Of a child run: the run that has its store, and the base which that one was given. */
  caller?: { runId: string; base?: string };
  /** The files of its worktree, as it left them. */
  left?: Snapshot;
  /** Its arguments and its result hold these as they are, and the later run may have none of its variables. */
  secrets: Secret[];
}

export function readRunFacts(runsDir: string, id: string): RunFacts {
  const { paths, child = 0 } = findRunOrChild(id, { runsDir });
  const locked = isLocked(paths.lock);
  return readRun(paths, (store): RunFacts => {
    const { runId, workflow, title, cwd } = readHeader(store);
    const ending = readEnding(store);
    const finished = ending?.status === "finished" ? ending : undefined;
    const state = finished?.status ?? (locked ? "running" : (ending?.status ?? "interrupted"));
    const left = lastEntry(store, ["snapshot", "worktree-left"], { call: child })?.data ?? undefined;
    const plan = readWorktreePlan(store, child);
    const shared = { cwd, settings: readSettings(store), plan, left, secrets: markedSecrets(store) };
    if (!child) {
      const { result = null, exitCode } = finished ?? {};
      return { ...shared, runId, workflow, title, state, result, exitCode, args: readArgs(store) };
    }
    const history = new History(store);
    // A redo may have taken the child back.
    const call: CallRecord | undefined = history.calls.get(child);
    const { args } = call ? history.args(call) : { args: null };
    const open = call?.state === "open" && !finished ? state : "interrupted";
    return {
      ...shared,
      runId: call?.runId ?? id,
      workflow: call?.label ?? workflow,
      state: call?.state === "succeeded" ? "finished" : call?.state === "failed" ? "failed" : open,
      result: call?.state === "succeeded" ? JSON.parse(history.result(call)) : null,
      args: isObject(args) ? args : {},
      caller: { runId, base: readWorktreePlan(store)?.base },
    };
  });
}
