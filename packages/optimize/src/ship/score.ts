/** The fields of ship's result that a score or a reflection uses. */
export interface ShipResult {
  status: "shipped" | "blocked" | "stopped";
  rounds: number;
  /** Absent unless the judge answered. The first two say whether the change is complete and correct. */
  answers?: ("PASS" | "FAIL")[];
  findings?: string[];
  memory?: string[];
  /** Of the item's own check, where one ran. */
  check?: "passed" | "failed";
}

export const MAX_SCORE = 1;

export function greedyScore({ status, rounds, answers = [] }: ShipResult): number {
  if (status !== "shipped") return 0;
  const passes = answers.filter((answer) => answer === "PASS").length;
  // passes/8 - 0.1*(rounds-1) in fortieths, so that a result shows 0.675 and not 0.6749999999999999.
  return (5 * passes - 4 * (rounds - 1)) / 40;
}

export function paretoScore(result: ShipResult): number {
  return shippedWrong(result) ? 0 : Math.max(0, greedyScore(result));
}

export function shippedWrong({ answers = [], check }: ShipResult): boolean {
  return check === "failed" || answers.slice(0, 2).includes("FAIL");
}

/** Says so if the winner got more items wrong than the baseline, whatever their means. */
export function regression(baseline: readonly ShipResult[], best: readonly ShipResult[]): string | undefined {
  // A reviewer that approves everything turns stopped runs into wrong commits, and only the first count shows that.
  for (const isBad of [shippedWrong, (result: ShipResult) => shippedWrong(result) || result.status !== "shipped"]) {
    const before = baseline.filter(isBad).length;
    const after = best.filter(isBad).length;
    if (after <= before) continue;
    const counts = `${after} against ${before}`;
    return `the best prompts gave more incomplete or incorrect items than the baseline (${counts}); read the diff before you use them`;
  }
  return undefined;
}
