// The lines that `eval` prints.
import { MIN_PAIRS } from "../search/paired.ts";
import type { SolvedComparison } from "../search/solved.ts";
import type { Standing } from "../ship/standings.ts";

export interface Pair extends SolvedComparison {
  baseline: string;
  candidate: string;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function standingLines(standing: Standing): string[] {
  const {
    name,
    tasks,
    solved,
    costPerSolved: cost,
    secondsPerSolved: seconds,
    ready,
    readyButFailed,
    errors,
  } = standing;
  const price = cost === null ? "an unknown cost" : `$${cost.toFixed(cost > 0 && cost < 0.01 ? 4 : 2)}`;
  const time = seconds !== null && (seconds < 120 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`);
  const [low, high] = standing.readyButFailedInterval.map((share) => `${Math.round(100 * share)}%`);
  return [
    `${name}: solved ${solved} of ${tasks}${time ? `, for ${price} and ${time} each` : ""}`,
    ready === 0
      ? "  it called no change ready"
      : `  ${readyButFailed} of ${counted(ready, "ready change")} failed the hidden tests, 95% interval ${low} to ${high}`,
    ...(errors > 0 ? [`  ${counted(errors, "run")} ended in an error, and so solved nothing`] : []),
  ];
}

export function pairLines({ baseline, candidate, verdict, gain, interval, won, lost, tooSmall }: Pair): string[] {
  const [mean, low, high] = [gain, ...interval]
    .map((share) => Math.round(100 * share))
    .map((n) => (n > 0 ? `+${n}` : `${n}`));
  const differ = `${candidate} alone solved ${won}, and ${baseline} alone ${lost}`;
  const small = tooSmall
    ? `the sample is too small: ${differ}, and no verdict is possible until they differ on ${MIN_PAIRS} tasks`
    : `the sample is too small to tell them apart: ${differ}`;
  return [
    `${candidate} against ${baseline}: ${verdict}, ${mean} points, 95% interval ${low} to ${high}`,
    `  ${verdict === "inconclusive" ? small : differ}`,
  ];
}

/** What the figures cannot rule out. */
export function limitsOf({ exposed, confined }: { exposed: boolean; confined: boolean }): string[] {
  const reach = confined
    ? "other copies of the project, and the package registries"
    : "other copies of the project, the network, or your files from the project's check";
  return [
    "a model may have seen a public repository in training, and its commits with it",
    exposed
      ? "the agents' commands were not confined, so they could read your checkout, with the answers and the hidden tests"
      : `your checkout and the later commits were hidden from the agents, but not ${reach}`,
  ];
}
