/** Sums of tenths differ in their last bits with their order, and that must not break a tie. */
const TOLERANCE = 1e-9;

export function exceeds(a: number, b: number): boolean {
  return a - b > TOLERANCE;
}

export function mean(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0) / values.length;
}
