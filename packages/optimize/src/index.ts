export { type GreedyOptions, type GreedyResult, greedySearch } from "./search/greedy.ts";
export { type Comparison, comparePaired } from "./search/paired.ts";
export { type ParetoOptions, type ParetoResult, paretoSearch } from "./search/pareto.ts";
export type { Candidate, Evaluation, Measured, Problem, Reflection } from "./search/problem.ts";
export { type Standing, standingOf, type Trial } from "./ship/standings.ts";
