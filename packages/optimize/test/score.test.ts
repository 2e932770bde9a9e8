import { expect, test } from "vitest";
import { greedyScore, paretoScore, regression } from "../src/ship/score.ts";

const shipped = (rounds, ...failed) => ({
  status: "shipped",
  rounds,
  answers: [1, 2, 3, 4, 5, 6, 7, 8].map((question) => (failed.includes(question) ? "FAIL" : "PASS")),
});
const stopped = { status: "stopped", rounds: 3 };

test.each([
  ["perfect in three rounds", shipped(3), 0.8, 0.8],
  ["incomplete", shipped(1, 1), 0.875, 0],
  ["incorrect", shipped(1, 2), 0.875, 0],
  ["untidy", shipped(2, 3, 8), 0.65, 0.65],
  ["stopped", stopped, 0, 0],
  ["blocked", { status: "blocked", rounds: 1 }, 0, 0],
  ["not judged", { status: "shipped", rounds: 1 }, 0, 0],
])("the scores of a change that is %s", (_, result, greedy, pareto) => {
  expect([greedyScore(result), paretoScore(result)]).toEqual([greedy, pareto]);
});

test("a winner is flagged for more wrong commits, or more items left undone", () => {
  expect(regression([stopped], [shipped(1, 2)])).toContain("1 against 0");
  expect(regression([shipped(3)], [stopped])).toContain("1 against 0");
  expect(regression([shipped(1, 1)], [stopped])).toBeUndefined();
});
