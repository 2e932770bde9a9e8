import { hasRole, type ShownCall, type ShownRun } from "@workflows/core";
import { type Standing, standingOf, type Trial } from "@workflows/optimize";
import { dataOf, listOf, pick, textOf } from "./format.ts";
import { childId } from "./ships.ts";

export interface Cell {
  trial: Trial;
  call?: ShownCall;
}

/** What an `eval` has measured so far. */
export interface Evaluation {
  standings: Standing[];
  /** A cell for each candidate, which is empty until its run has been scored. */
  tasks: { name: string; subject: string; cells: (Cell | undefined)[]; isUnsolved: boolean }[];
}

export function evaluationOf({ records, calls }: ShownRun): Evaluation | undefined {
  const [plan] = dataOf(records, "eval");
  const names = listOf(pick(plan, "candidates")).map(textOf);
  if (names.length === 0) return undefined;
  const trials = dataOf(records, "eval-trial") as unknown as Trial[];
  const children = new Map(calls.filter((call) => hasRole(call, "child")).map((call) => [childId(call), call]));
  const byTask = Map.groupBy(trials, ({ task }) => task);
  const tasks = listOf(pick(plan, "tasks")).map((task) => {
    const name = textOf(pick(task, "name"));
    const cells = names.map((candidate) => {
      const trial = byTask.get(name)?.find((one) => one.candidate === candidate);
      return trial && { trial, call: children.get(trial.runId) };
    });
    const isUnsolved = cells.every((cell) => cell && !cell.trial.solved);
    return { name, subject: textOf(pick(task, "subject")), cells, isUnsolved };
  });
  return { standings: names.map((name) => standingOf(name, trials)), tasks };
}
