import { exceeds } from "./scores.ts";

type Scores = readonly number[];

/**
 * For each candidate, the number of items on which no other is better. One that another matches on every item and beats
 * on some gets 0, or the items on which everyone ties would keep it in the draw for ever.
 */
export function countWins(candidates: readonly Scores[]): number[] {
  const beatsOn = (a: Scores, b: Scores, item: number): boolean => exceeds(a[item] as number, b[item] as number);
  const beatsSomewhere = (a: Scores, b: Scores): boolean => a.some((_, item) => beatsOn(a, b, item));
  return candidates.map((own) => {
    if (candidates.some((other) => beatsSomewhere(other, own) && !beatsSomewhere(own, other))) return 0;
    return own.filter((_, item) => !candidates.some((other) => beatsOn(other, own, item))).length;
  });
}
