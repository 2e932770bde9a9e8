import { resolve } from "node:path";
import { hasRole, type Json, type ShownCall, type ShownRecord, type ShownRun } from "@workflows/core";
import { allCalls } from "./clock.ts";
import { dataOf, pick, textOf, wordsOf } from "./format.ts";
import { recordedShip, type ShipFacts } from "./ship-facts.ts";
import { releasedShip } from "./without-records.ts";

/** A run or a child run that uses the stages. */
export interface Ship extends ShipFacts {
  /** Of a child run. */
  call?: ShownCall;
  result?: Json;
  records?: readonly ShownRecord[];
  repository: string;
}

export function repositoryOf(run: ShownRun): string {
  return run.worktree?.repository ?? run.cwd;
}

export function shipsOf(run: ShownRun): { ship?: Ship; children: Ship[] } {
  // The checks that a merge queue records are those of its items.
  const hasQueue = dataOf(run.records, "item").some((data) => pick(data, "after") !== undefined);
  const own = hasQueue ? undefined : (recordedShip(run) ?? releasedShip(run.workflow, run.calls, run.result));
  const children = allCalls(run.calls)
    .filter((call) => hasRole(call, "child"))
    .flatMap((call) => {
      const { calls = [], records, args } = call;
      const result = pick(call.result, "result");
      const facts = recordedShip({ calls, records }) ?? releasedShip(textOf(pick(args, "name")), calls, result);
      const repo = wordsOf(pick(args, "args", "repo"));
      const repository = repo ? resolve(run.cwd, repo) : repositoryOf(run);
      return facts ? [{ ...facts, call, result, records, repository }] : [];
    });
  return { ship: own && { ...own, result: run.result, records: run.records, repository: repositoryOf(run) }, children };
}

/** A child run's id, which its label ends with. */
export function childId({ label }: ShownCall): string {
  return label.slice(label.lastIndexOf(" ") + 1);
}

/** A child run's `status`, or how far it got. */
export function childStatus(call: ShownCall, run: ShownRun): string {
  const open = run.state === "running" ? "running" : "unfinished";
  const ended = call.state === "succeeded" ? "done" : call.state;
  return wordsOf(pick(call.result, "result", "status")) ?? (call.state === "open" ? open : ended);
}
