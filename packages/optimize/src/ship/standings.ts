import { shareInterval } from "../search/solved.ts";

/** One candidate on one task. */
export interface Trial {
  candidate: string;
  task: string;
  runId: string;
  /** That of its run. */
  status: string;
  /** It shipped, and the hidden tests pass on its commit. */
  solved: boolean;
  /** It shipped without a doubt, so `land --ready` would have taken it. */
  ready: boolean;
  /** In US dollars, or `null` if a model has no price. */
  cost: number | null;
  seconds: number;
}

export interface Standing {
  name: string;
  tasks: number;
  solved: number;
  /** The 95% interval of the share that it solves. */
  solvedInterval: [low: number, high: number];
  cost: number | null;
  /** All that it used, on the other tasks too, divided by the solved ones. */
  costPerSolved: number | null;
  secondsPerSolved: number | null;
  ready: number;
  /** The ready changes that failed the hidden tests, and the 95% interval of their share. */
  readyButFailed: number;
  readyButFailedInterval: [low: number, high: number];
  /** The runs that ended in an error. They count as not solved. */
  errors: number;
}

/** From the trials of all candidates. */
export function standingOf(name: string, all: readonly Trial[]): Standing {
  const trials = all.filter(({ candidate }) => candidate === name);
  const count = (test: (trial: Trial) => boolean): number => trials.filter(test).length;
  const [solved, ready] = [count((one) => one.solved), count((one) => one.ready)];
  const readyButFailed = count((one) => one.ready && !one.solved);
  const cost = trials.reduce<number | null>(
    (sum, one) => (sum === null || one.cost === null ? null : sum + one.cost),
    0,
  );
  const seconds = trials.reduce((sum, one) => sum + one.seconds, 0);
  return {
    ...{ name, tasks: trials.length, solved, solvedInterval: shareInterval(solved, trials.length), cost },
    costPerSolved: solved > 0 && cost !== null ? cost / solved : null,
    secondsPerSolved: solved > 0 ? seconds / solved : null,
    ...{ ready, readyButFailed, readyButFailedInterval: shareInterval(readyButFailed, ready) },
    errors: count(({ status }) => status === "failed"),
  };
}
