import type { Snapshot } from "@workflows/git";
import type { Store } from "@workflows/store";
import { isObject, type Json, type JsonObject } from "../base/json.ts";
import { resultOf } from "../base/result.ts";
import type { Maker } from "../base/script-api/runs.ts";
import type { Secret } from "../base/secrets/formats.ts";
import { BUILT_IN } from "../catalog/find-files.ts";
import { savedScript } from "../catalog/inputs.ts";
import { implementsWork } from "../catalog/scan.ts";
import { readRecords } from "../inspect/records.ts";
import type { Settings, WorktreePlan } from "../journal/entries.ts";
import { History } from "../journal/history.ts";
import { lastEntry } from "../journal/read.ts";
import type { SavedFile, SavedInputs } from "../journal/saved-inputs.ts";
import { readArgs, readEnding, readHeader, readInputs, readSettings, readWorktreePlan } from "../journal/saved-run.ts";
import { markedSecrets } from "../journal/secret-marks.ts";

/** What a later run that builds on a run, or on a child run, needs besides its facts. Nothing in it is masked. */
export interface RunDetails {
  result: Json;
  args: JsonObject;
  settings: Settings;
  /** The work item that its stages began with. */
  planned?: Json;
  /** Only if the worktree is its own. */
  plan?: WorktreePlan;
  /** Of a child run: the base that its caller was given. */
  callersBase?: string;
  /** The files of its worktree, as it left them. */
  left?: Snapshot;
  /** The later run may have none of this one's variables. */
  secrets: Secret[];
}

/** The workflow whose stages guard a change. One of the user's comes with the text that made the change. */
export interface SavedMaker extends Maker {
  saved?: { script: SavedFile; inputs: SavedInputs };
}

export function readDetails(store: Store, child = 0): RunDetails {
  const left = lastEntry(store, ["snapshot", "worktree-left"], { call: child })?.data ?? undefined;
  const shared = {
    settings: readSettings(store),
    plan: readWorktreePlan(store, child),
    left,
    secrets: markedSecrets(store),
  };
  const history = new History(store);
  const { data } =
    readRecords(history)
      .get(child)
      ?.find(({ kind }) => kind === "plan") ?? {};
  const planned = isObject(data) ? data.item : undefined;
  if (!child) {
    const ending = readEnding(store);
    return { ...shared, planned, result: ending?.status === "finished" ? ending.result : null, args: readArgs(store) };
  }
  const call = history.calls.get(child);
  const result = call?.state === "succeeded" ? JSON.parse(history.result(call)) : null;
  return { ...shared, planned, result, args: givenTo(history, child).args, callersBase: readWorktreePlan(store)?.base };
}

function givenTo(history: History, child: number): { name: string; args: JsonObject } {
  const call = history.calls.get(child);
  if (!call) return { name: readHeader(history.store).workflow, args: readArgs(history.store) };
  const { name, args, rounds } = history.args(call);
  return { name: String(name), args: { ...(isObject(args) && args), ...(rounds && { rounds }) } };
}

/** It is the run's own script, unless that made several commits or no agent's work. Then it is a child's, or `ship`. */
export function readMaker(store: Store, child: number, { result }: RunDetails, item: string): SavedMaker {
  const history = new History(store);
  const [inputs, records] = [readInputs(store), readRecords(history)];
  const count = (scope: number, wanted: string): number =>
    (records.get(scope) ?? []).filter(({ kind }) => kind === wanted).length;
  const isUnder = (scope: number): boolean =>
    scope === child || (scope !== 0 && isUnder(history.calls.get(scope)?.parent ?? 0));
  const isReopened = (scope: number): boolean => {
    const call = history.calls.get(scope);
    return call !== undefined && "reopen" in history.args(call);
  };
  const planners = [...records.keys()].filter(
    (scope) => isUnder(scope) && count(scope, "plan") > 0 && !isReopened(scope),
  );
  const isSingle = planners.length <= 1 && !resultOf(result).items;
  const scope = isSingle ? child : (planners.at(-1) ?? child);
  const {
    name,
    args: { repo, base, start, patches, ...args },
  } = givenTo(history, scope);
  const script = scope === 0 ? inputs.main : savedScript(inputs, name);
  const canRepeat =
    script && count(scope, "plan") <= 1 && count(scope, "findings") === 0 && (isSingle || scope !== child);
  if (!canRepeat || !implementsWork(script, inputs)) {
    const { trailers, "require-judge": requireJudge } = args;
    return { name: "ship", args: { item, trailers, "require-judge": requireJudge } };
  }
  if (script.builtIn) return { name: BUILT_IN + name.replace(BUILT_IN, ""), args };
  return { name: `${name}@${readHeader(store).runId.slice(-8)}`, args, saved: { script, inputs } };
}
