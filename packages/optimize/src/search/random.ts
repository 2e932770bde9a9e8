/** Gives numbers in [0, 1). */
export type Random = () => number;

/** A counter passed through an integer hash, so that neighbouring seeds give unrelated sequences. */
export function seededRandom(seed: number): Random {
  let counter = scramble(scramble(Math.floor(seed / 2 ** 32)) ^ seed);
  return () => {
    counter = (counter + 0x9e3779b9) >>> 0;
    return scramble(counter) / 2 ** 32;
  };
}

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

export function shuffled<T>(values: readonly T[], random: Random): T[] {
  return values
    .map((value) => ({ value, rank: random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ value }) => value);
}

/** An index, with a chance in proportion to its weight. */
export function drawIndex(weights: readonly number[], random: Random): number {
  let left = random() * weights.reduce((total, weight) => total + weight, 0);
  return weights.findIndex((weight) => {
    left -= weight;
    return left < 0;
  });
}
