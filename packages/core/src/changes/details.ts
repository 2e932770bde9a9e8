import type { Snapshot } from "@workflows/git";
import { isObject, type Json, type JsonObject } from "../base/json.ts";
import type { RunPaths } from "../base/paths.ts";
import { resultOf } from "../base/result.ts";
import type { Maker } from "../base/script-api/runs.ts";
import type { Secret } from "../base/secrets/formats.ts";
import { BUILT_IN } from "../catalog/find-files.ts";
import { savedScript } from "../catalog/inputs.ts";
import { implementsWork } from "../catalog/scan.ts";
import { readRecords } from "../inspect/records.ts";
import type { Settings, WorktreePlan } from "../journal/entries.ts";
import { type CallRecord, History } from "../journal/history.ts";
import { readRun } from "../journal/open.ts";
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
  /** Of a backlog: the items that triage has changed or added, each as often as that happened. */
  triaged: Json[];
  /** Only if the worktree is its own. */
  plan?: WorktreePlan;
  /** `item` is for a workflow that needs to be given one. */
  maker(item: string): SavedMaker;
  /** Its last commit on the stages, and the commit of the last round before that. */
  committed?: { base?: string; head?: string; round?: string; ownFiles?: string[] };
  /** The files of its worktree, as it left them. */
  left?: Snapshot;
  /** The later run may have none of this one's variables. */
  secrets: Secret[];
}

/** The workflow whose stages guard a change. One of the user's comes with the text that made the change. */
export interface SavedMaker extends Maker {
  saved?: { script: SavedFile; inputs: SavedInputs };
}

/** Those of a run, by 0, and of each of its children, by its call. */
export function readDetails(paths: RunPaths): Map<number, RunDetails> {
  return readRun(paths, (store) => {
    const history = new History(store);
    const [inputs, records, header] = [readInputs(store), readRecords(history), readHeader(store)];
    const shared = { settings: readSettings(store), secrets: markedSecrets(store) };
    const children = [...history.calls.values()].filter(({ runId }) => runId);
    const given = new Map(children.map((call) => [call.id, givenTo(history.args(call))]));
    given.set(0, { name: header.workflow, args: readArgs(store), isReopened: false });
    const ending = readEnding(store);
    const resultFor = (call?: CallRecord): Json =>
      call
        ? call.state === "succeeded"
          ? JSON.parse(history.result(call))
          : null
        : ending?.status === "finished"
          ? ending.result
          : null;
    return new Map(
      [...given].map(([child, { args }]) => {
        const { data } = records.get(child)?.find(({ kind }) => kind === "plan") ?? {};
        const result = resultFor(history.calls.get(child));
        // The rounds of a revision are in the child that runs the workflow again.
        const inner = children.filter(
          ({ id, parent }) => parent === child && given.get(id)?.isReopened && !readWorktreePlan(store, id),
        );
        const own = records.get(inner.at(-1)?.id ?? child) ?? [];
        const last = (kind: string): JsonObject | undefined =>
          own
            .map((one) => one.kind === kind && one.data)
            .filter(isObject)
            .findLast(({ head }) => head);
        const details: RunDetails = {
          committed: last("commit") && { ...last("commit"), round: last("round")?.head as string },
          ...{
            ...shared,
            args,
            result,
            planned: isObject(data) ? data.item : undefined,
            triaged: (records.get(child) ?? []).flatMap((one) => (one.kind === "triaged" ? [one.data] : [])),
            plan: readWorktreePlan(store, child),
          },
          left: lastEntry(store, ["snapshot", "worktree-left"], { call: child })?.data ?? undefined,
          maker: (item) =>
            makerOf({ calls: history.calls, inputs, records, given, runId: header.runId }, child, result, item),
        };
        return [child, details];
      }),
    );
  });
}

interface Journal {
  runId: string;
  calls: History["calls"];
  inputs: SavedInputs;
  records: ReturnType<typeof readRecords>;
  given: Map<number, ReturnType<typeof givenTo>>;
}

function givenTo({ name, args, rounds, reopen }: JsonObject): { name: string; args: JsonObject; isReopened: boolean } {
  return {
    name: String(name),
    args: { ...(isObject(args) && args), ...(rounds && { rounds }) },
    isReopened: Boolean(reopen),
  };
}

/** It is the run's own script, unless that made several commits or no agent's work. Then it is a child's, or `ship`. */
function makerOf(
  { runId, calls, inputs, records, given }: Journal,
  child: number,
  result: Json,
  item: string,
): SavedMaker {
  const count = (scope: number, wanted: string): number =>
    (records.get(scope) ?? []).filter(({ kind }) => kind === wanted).length;
  const isUnder = (scope: number): boolean =>
    scope === child || (scope !== 0 && isUnder(calls.get(scope)?.parent ?? 0));
  const planners = [...records.keys()].filter(
    (scope) => isUnder(scope) && count(scope, "plan") > 0 && !given.get(scope)?.isReopened,
  );
  const isSingle = planners.length <= 1 && !resultOf(result).items;
  const scope = isSingle ? child : (planners.at(-1) ?? child);
  const { name = "", args: { repo, base, start, patches, ...args } = {} } = given.get(scope) ?? {};
  const script = scope === 0 ? inputs.main : savedScript(inputs, name);
  const isOnStages = script && implementsWork(script, inputs);
  const isOwn = script && !script.builtIn && isOnStages;
  // A built-in `review` has only looked at the work.
  const canRepeat =
    isOnStages &&
    count(scope, "commit") <= 1 &&
    (isSingle || scope !== child) &&
    (isOwn || count(scope, "findings") === 0);
  if (!canRepeat) {
    const { trailers, "require-judge": requireJudge } = args;
    return {
      name: "ship",
      args: { item, trailers, "require-judge": requireJudge },
      standsInFor: isOwn ? name : undefined,
    };
  }
  if (script.builtIn) return { name: BUILT_IN + name.replace(BUILT_IN, ""), args };
  const hasNoRounds = ![...records.keys()].some((one) => isUnder(one) && count(one, "round") > 0);
  return {
    name: `${name}@${runId.slice(-8)}`,
    args,
    hasNoRounds: hasNoRounds && resultOf(result).status !== "failed",
    saved: { script, inputs },
  };
}
