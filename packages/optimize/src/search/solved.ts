// Intervals for scores that are either 0 or 1.
import { type Comparison, comparePaired, MIN_PAIRS } from "./paired.ts";
import { exceeds } from "./scores.ts";

export interface SolvedComparison extends Comparison {
  /** How many tasks only the candidate solved, and only the baseline. */
  won: number;
  lost: number;
  /** They differ on too few tasks for any verdict, even if all of those went one way. */
  tooSmall: boolean;
}

const Z = 1.96;

/**
 * The sign-flip test decides. Its interval shrinks to a point where the two agree on every task, which would claim that
 * they are equal, so it is widened to hold the interval of Bonett and Price for paired shares too.
 */
export function compareSolved(baseline: readonly boolean[], candidate: readonly boolean[]): SolvedComparison {
  const count = baseline.length;
  const won = candidate.filter((solved, index) => solved && !baseline[index]).length;
  const lost = baseline.filter((solved, index) => solved && !candidate[index]).length;
  const [more, less] = [(won + 1) / (count + 2), (lost + 1) / (count + 2)];
  const margin = Z * Math.sqrt((more + less - (more - less) ** 2) / (count + 2));
  const [from, to] = count < MIN_PAIRS ? [-1, 1] : comparePaired(baseline.map(Number), candidate.map(Number)).interval;
  const low = Math.max(-1, Math.min(from, more - less - margin));
  const high = Math.min(1, Math.max(to, more - less + margin));
  const tooSmall = won + lost < MIN_PAIRS;
  const verdict = exceeds(low, 0) ? "better" : exceeds(0, high) ? "worse" : "inconclusive";
  return { verdict, gain: (won - lost) / count, interval: [low, high], won, lost, tooSmall };
}

/** Wilson's 95% interval of a share. */
export function shareInterval(part: number, whole: number): [low: number, high: number] {
  if (whole === 0) return [0, 1];
  const centre = (part + Z ** 2 / 2) / (whole + Z ** 2);
  const margin = (Z * Math.sqrt((part * (whole - part)) / whole + Z ** 2 / 4)) / (whole + Z ** 2);
  return [part === 0 ? 0 : centre - margin, part === whole ? 1 : centre + margin];
}
