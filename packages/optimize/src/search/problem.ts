import { OptimizeError, requireCount } from "../errors.ts";
import { mean } from "./scores.ts";

/** One text for each prompt, by name. */
export type Candidate = Readonly<Record<string, string>>;

/** Higher is better. Further fields reach `reflect` and the result untouched. */
export interface Evaluation {
  score: number;
}

export interface Reflection<Item, E extends Evaluation> {
  prompt: string;
  current: string;
  records: { item: Item; evaluation: E }[];
}

/** A search has no effects but these functions. When one rejects, the search does, and starts nothing more. */
export interface Problem<Item, E extends Evaluation> {
  items: readonly Item[];
  /** Its prompts are rewritten in turn, in the order of its keys. */
  baseline: Candidate;
  /** One run. Reject when there is no score to give, as in an outage. */
  evaluate(candidate: Candidate, item: Item): Promise<E>;
  /** Gives the whole new text of one prompt. */
  reflect(reflection: Reflection<Item, E>): Promise<string>;
  /** How many evaluations may run at once. The default is 1. It never changes which ones run. */
  parallel?: number;
  /** Gets a line as each stage starts. */
  onStage?(title: string): void;
}

/** A candidate with one evaluation for each item of a set, in the set's order. */
export interface Measured<E extends Evaluation, C = Candidate> {
  candidate: C;
  evaluations: E[];
  mean: number;
}

export function checkProblem({ items, baseline, parallel = 1 }: Problem<unknown, Evaluation>): void {
  requireCount("parallel", parallel);
  if (items.length === 0) throw new OptimizeError("too-few-items", "there are no items; give some");
  if (Object.keys(baseline).length === 0) throw new OptimizeError("bad-option", "the baseline needs a prompt");
}

/** Runs item by item, so that a provider that changes over the hours affects all the candidates alike. */
export async function measureAll<Item, E extends Evaluation, C>(
  problem: { evaluate(candidate: C, item: Item): Promise<E>; parallel?: number },
  candidates: readonly C[],
  items: readonly Item[],
): Promise<Measured<E, C>[]> {
  const rows = candidates.map((candidate) => ({ candidate, evaluations: [] as E[] }));
  const jobs = items.flatMap((item, index) => rows.map((row) => ({ item, index, row })));
  const queue = jobs.values();
  let failed = false;

  async function work(): Promise<void> {
    for (const { item, index, row } of queue) {
      if (failed) return;
      const evaluation = await problem.evaluate(row.candidate, item);
      if (!Number.isFinite(evaluation.score)) {
        throw new OptimizeError("bad-score", `a score must be a finite number, not ${evaluation.score}`);
      }
      row.evaluations[index] = evaluation;
    }
  }
  const fail = (error: unknown): never => {
    failed = true;
    throw error;
  };

  await Promise.all(jobs.slice(0, problem.parallel ?? 1).map(() => work().catch(fail)));
  return rows.map((row) => ({ ...row, mean: mean(scoresOf(row)) }));
}

export async function measure<Item, E extends Evaluation>(
  problem: Problem<Item, E>,
  candidate: Candidate,
  items: readonly Item[],
): Promise<Measured<E>> {
  return (await measureAll(problem, [candidate], items))[0] as Measured<E>;
}

export function scoresOf({ evaluations }: { evaluations: readonly Evaluation[] }): number[] {
  return evaluations.map(({ score }) => score);
}

/** `turn` counts from 0. */
export function promptInTurn(baseline: Candidate, turn: number): string {
  const names = Object.keys(baseline);
  return names[turn % names.length] as string;
}

/** The parent with one prompt rewritten from its results on `items`, or what was wrong with the reflection. */
export async function propose<Item, E extends Evaluation>(
  problem: Problem<Item, E>,
  { candidate, evaluations }: Measured<E>,
  items: readonly Item[],
  prompt: string,
): Promise<Candidate | "empty" | "unchanged"> {
  const current = candidate[prompt] as string;
  const records = items.map((item, index) => ({ item, evaluation: evaluations[index] as E }));
  const text = (await problem.reflect({ prompt, current, records })).trim();
  if (text === "") return "empty";
  return text === current.trim() ? "unchanged" : { ...candidate, [prompt]: text };
}
