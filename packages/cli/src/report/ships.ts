import { resolve } from "node:path";
import { hasRole, type Json, type ShownCall, type ShownRecord, type ShownRun } from "@workflows/core";
import { allCalls } from "./clock.ts";
import { dataOf, pick, wordsOf } from "./format.ts";
import { recordedShip, type ShipFacts } from "./ship-facts.ts";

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
  const children = allCalls(run.calls)
    .filter((call) => hasRole(call, "child"))
    .flatMap((call): Ship[] => {
      const { calls = [], records, args } = call;
      const facts = recordedShip({ calls, records });
      const repo = wordsOf(pick(args, "args", "repo"));
      const repository = repo ? resolve(run.cwd, repo) : repositoryOf(run);
      return facts ? [{ ...facts, call, result: pick(call.result, "result"), records, repository }] : [];
    });
  // The rounds of a revision are those of the workflow that it runs again.
  const again = children.find(({ call }) => pick(call?.args, "reopen", "squash") && dataOf(run.records, "revision")[0]);
  const own = again ?? (hasQueue ? undefined : recordedShip(run));
  const records = [...(run.records ?? []), ...(again?.records ?? [])];
  return {
    ship: own && { ...own, call: undefined, result: run.result, records, repository: repositoryOf(run) },
    children: children.filter((child) => child !== again),
  };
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
