import { OptimizeError, requireCount } from "../errors.ts";
import { MIN_PAIRS } from "./paired.ts";

export const BATCH = 3;
const MIN_SELECTION = 3;
export const MIN_ITEMS = BATCH + MIN_SELECTION + MIN_PAIRS;
const HELD_OUT_SHARE = 0.4;
const DEFAULT_PROPOSALS = 6;

/** How a Pareto search divides its items and its runs. */
export interface Plan {
  feedback: number;
  selection: number;
  heldOut: number;
  maxRuns: number;
  /** The proposals that the runs buy if every one is accepted, and if every one is rejected. */
  proposals: [accepted: number, rejected: number];
  /** The most that one proposal takes: its parent and itself on the batch, and itself on the selection set. */
  proposalRuns: number;
  /** Kept back for the final comparison. */
  reservedRuns: number;
}

export function tooFewItems(items: number): string {
  const sets = `${BATCH} for feedback, ${MIN_SELECTION} for selection and ${MIN_PAIRS} held out`;
  return `the pareto strategy needs at least ${MIN_ITEMS} items (${sets}), and has ${items}; add ${MIN_ITEMS - items} more`;
}

export function planSearch(items: number, givenRuns?: number): Plan {
  if (items < MIN_ITEMS) throw new OptimizeError("too-few-items", tooFewItems(items));
  const heldOut = Math.max(MIN_PAIRS, Math.floor(items * HELD_OUT_SHARE));
  const feedback = Math.floor((items - heldOut) / 2);
  const selection = items - heldOut - feedback;

  const reservedRuns = 2 * heldOut;
  const fixedRuns = selection + reservedRuns;
  const proposalRuns = 2 * BATCH + selection;
  const maxRuns = givenRuns ?? fixedRuns + DEFAULT_PROPOSALS * proposalRuns;
  requireCount("maxRuns", maxRuns);
  const spare = maxRuns - fixedRuns;
  if (spare < proposalRuns) {
    const needed = fixedRuns + proposalRuns;
    // Error too-few-runs: --max-runs is too low for one proposal.
    throw new OptimizeError(
      "too-few-runs",
      `${maxRuns} runs buy no proposal with ${items} items; allow at least ${needed}`,
    );
  }
  const proposals: Plan["proposals"] = [
    Math.floor(spare / proposalRuns),
    Math.floor((spare - selection) / (2 * BATCH)),
  ];
  return { feedback, selection, heldOut, maxRuns, proposals, proposalRuns, reservedRuns };
}
