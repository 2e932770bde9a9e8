import { countWins } from "./front.ts";
import { type Comparison, comparePaired } from "./paired.ts";
import { BATCH, planSearch } from "./plan.ts";
import {
  type Candidate,
  checkProblem,
  type Evaluation,
  type Measured,
  measure,
  measureAll,
  type Problem,
  promptInTurn,
  propose,
  scoresOf,
} from "./problem.ts";
import { drawIndex, type Random, seededRandom, shuffled } from "./random.ts";
import { exceeds } from "./scores.ts";

export interface ParetoOptions {
  /** Decides the split, the batches and the parents. The default is 1. */
  seed?: number;
  /** The most evaluations, the final comparison included. The default buys six accepted proposals. */
  maxRuns?: number;
  /** The highest possible score. A parent that has it on a whole batch cannot be beaten there, so nothing is proposed. */
  maxScore?: number;
}

interface Proposal {
  prompt: string;
  /** An index of `candidates`. */
  parent: number;
  outcome: "accepted" | "rejected" | "empty" | "unchanged" | "duplicate" | "unbeatable";
}

export interface ParetoResult<Item, E extends Evaluation> {
  sets: { feedback: Item[]; selection: Item[]; heldOut: Item[] };
  /** The baseline, then each accepted proposal, on the selection set. */
  candidates: Measured<E>[];
  /** The first of the `candidates` with the highest mean. */
  best: Measured<E>;
  proposals: Proposal[];
  runs: number;
  /** Absent when the baseline won, since there is then nothing to compare. */
  heldOut?: Comparison & { baseline: Measured<E>; best: Measured<E> };
}

/** Reflective search over a Pareto front, after GEPA (arXiv 2507.19457), with a final test on items that it never saw. */
export async function paretoSearch<Item, E extends Evaluation>(
  given: Problem<Item, E>,
  { seed = 1, maxRuns, maxScore = Number.POSITIVE_INFINITY }: ParetoOptions = {},
): Promise<ParetoResult<Item, E>> {
  const plan = planSearch(given.items.length, maxRuns);
  checkProblem(given);
  let runs = 0;
  const problem: Problem<Item, E> = {
    ...given,
    evaluate(candidate, item) {
      runs++;
      return given.evaluate(candidate, item);
    },
  };
  const random = seededRandom(seed);
  const feedback = shuffled(problem.items, random);
  const heldOut = feedback.splice(0, plan.heldOut);
  const selection = feedback.splice(0, plan.selection);
  const nextBatch = batches(feedback, random);

  problem.onStage?.("baseline on the selection items");
  const baseline = await measure(problem, problem.baseline, selection);
  const candidates = [baseline];
  const proposals: Proposal[] = [];

  async function attempt(title: string, from: Candidate, prompt: string): Promise<Proposal["outcome"]> {
    const batch = nextBatch();
    // The parent runs afresh. Its earlier scores on these items got it accepted, so they are lucky ones.
    problem.onStage?.(`${title}: parent on a feedback batch`);
    const parent = await measure(problem, from, batch);
    if (!exceeds(maxScore, parent.mean)) return "unbeatable";
    problem.onStage?.(`${title}: new ${prompt} on the batch`);
    const child = await propose(problem, parent, batch, prompt);
    if (typeof child === "string") return child;
    if (candidates.some(({ candidate }) => sameTexts(candidate, child))) return "duplicate";
    if (!exceeds((await measure(problem, child, batch)).mean, parent.mean)) return "rejected";
    problem.onStage?.(`${title}: new ${prompt} on the selection items`);
    candidates.push(await measure(problem, child, selection));
    return "accepted";
  }

  while (runs + plan.proposalRuns + plan.reservedRuns <= plan.maxRuns) {
    const parent = drawIndex(countWins(candidates.map(scoresOf)), random);
    const prompt = promptInTurn(problem.baseline, proposals.length);
    const { candidate } = candidates[parent] as Measured<E>;
    proposals.push({ prompt, parent, outcome: await attempt(`proposal ${proposals.length + 1}`, candidate, prompt) });
  }

  const best = candidates.reduce((leader, other) => (exceeds(other.mean, leader.mean) ? other : leader));
  const found = { sets: { feedback, selection, heldOut }, candidates, best, proposals };
  if (best === baseline) return { ...found, runs };

  problem.onStage?.("baseline and winner on the held-out items");
  const pair = await measureAll(problem, [baseline.candidate, best.candidate], heldOut);
  const [before, after] = pair as [Measured<E>, Measured<E>];
  const comparison = comparePaired(scoresOf(before), scoresOf(after));
  return { ...found, runs, heldOut: { ...comparison, baseline: before, best: after } };
}

/** Deals the items like cards, so that each is used before any comes again. */
function batches<Item>(items: readonly Item[], random: Random): () => Item[] {
  const deck: number[] = [];
  return () => {
    if (deck.length < BATCH) deck.push(...shuffled([...items.keys()], random).filter((index) => !deck.includes(index)));
    return deck.splice(0, BATCH).map((index) => items[index] as Item);
  };
}

function sameTexts(a: Candidate, b: Candidate): boolean {
  return Object.keys(a).every((name) => a[name] === b[name]);
}
