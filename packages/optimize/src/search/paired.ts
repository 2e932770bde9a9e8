import { OptimizeError } from "../errors.ts";
import { seededRandom } from "./random.ts";
import { exceeds, mean } from "./scores.ts";

export interface Comparison {
  verdict: "better" | "worse" | "inconclusive";
  /** The mean of the differences. */
  gain: number;
  /** The 95% interval of the gain. */
  interval: [low: number, high: number];
}

/** Five pairs all favour one side by luck once in 16 tries, so no 95% interval exists for them. */
export const MIN_PAIRS = 6;
const TAIL = 0.025;
const ENUMERATED_PAIRS = 13;
const SUBSETS = 2 ** ENUMERATED_PAIRS - 1;

/**
 * Compares two lists of scores, item by item, with the interval of the sign-flip test: the middle 95% of the means of
 * the subsets of the differences. Between equal candidates each difference is as likely to have either sign, so the
 * error rate holds for any distribution of scores. A t or bootstrap interval does not promise that for a few scores
 * that are mostly near 0 or 1.
 */
export function comparePaired(baseline: readonly number[], candidate: readonly number[]): Comparison {
  if (baseline.length !== candidate.length || baseline.length < MIN_PAIRS) {
    const given = `${baseline.length} and ${candidate.length}`;
    throw new OptimizeError("too-few-items", `give two lists of the same length, at least ${MIN_PAIRS}, not ${given}`);
  }
  const differences = candidate.map((score, index) => score - (baseline[index] as number));
  // Error bad-score: A score is not a finite number.
  if (!differences.every(Number.isFinite)) throw new OptimizeError("bad-score", "every score must be a finite number");

  const means = subsetMeans(differences).sort();
  const outside = Math.floor(TAIL * (means.length + 1));
  const low = means[outside - 1] as number;
  const high = means[means.length - outside] as number;
  const verdict = exceeds(low, 0) ? "better" : exceeds(0, high) ? "worse" : "inconclusive";
  return { verdict, gain: mean(differences), interval: [low, high] };
}

/** Of every non-empty subset, or of a fixed random sample where there are too many. */
function subsetMeans(values: readonly number[]): Float64Array {
  if (values.length <= ENUMERATED_PAIRS) {
    const length = 2 ** values.length - 1;
    return Float64Array.from({ length }, (_, index) => mean(values.filter((_, bit) => ((index + 1) >> bit) & 1)));
  }
  const random = seededRandom(values.length);
  const draw = (): number => {
    const subset = values.filter(() => random() < 0.5);
    return subset.length > 0 ? mean(subset) : draw();
  };
  return Float64Array.from({ length: SUBSETS }, draw);
}
