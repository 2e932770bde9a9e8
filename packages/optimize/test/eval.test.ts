import { expect, test } from "vitest";
import { readCandidates } from "../src/eval/candidates.ts";
import { pairLines } from "../src/eval/words.ts";
import { seededRandom } from "../src/search/random.ts";
import { compareSolved, shareInterval } from "../src/search/solved.ts";
import { standingOf } from "../src/ship/standings.ts";
import { formatItem, parseItem } from "../src/workflow/item-file.ts";

test.each([
  ["ship", { name: "ship", workflow: "ship", options: {} }],
  [" Bare ", { name: "Bare", workflow: "builtin:bare" }],
  ["cheap=acme/small:8b", { name: "cheap", workflow: "ship", model: "acme/small:8b" }],
  ["cheap:acme/small", { name: "cheap", model: "acme/small" }],
  ["acme/small:8b", { name: "acme/small:8b", model: "acme/small:8b" }],
  ["--rounds=1", { name: "--rounds=1", options: { rounds: 1 } }],
  ["bare acme/small", { name: "bare acme/small", workflow: "builtin:bare", model: "acme/small" }],
  ["ship --rounds=2", { name: "ship --rounds=2", options: { rounds: 2 } }],
  ["très vite: --quick --no-evidence", { name: "très vite", options: { quick: true, evidence: false } }],
  ["a = --min-score .5 --check 'make a=b'", { name: "a", options: { minScore: 0.5, check: "make a=b" } }],
  ["a=--protect x --protect “y z” --workflow ours", { workflow: "ours", options: { protect: ["x", "y z"] } }],
])("the candidate %j", (text, read) => {
  expect(readCandidates([text])).toMatchObject([read]);
});

test.each([
  [["quick"], "cannot use quick"],
  [["a=--budget 5"], "cannot use --budget"],
  [["a=--rounds 0"], "--rounds must be a positive integer"],
  [["a=--model"], "--model must be a model"],
  [["a=x/y --model x/z"], "its model twice"],
  [["a=--check 'make"], "a quote is not closed"],
  [["a="], "it is empty"],
  [["ship", "ship"], "another candidate has this name"],
])("the candidates %j are refused", (texts, error) => {
  expect(() => readCandidates(texts)).toThrow(error);
});

test("a saved task reads back as it was", () => {
  const values = {
    ...{ repo: '../my "app" #1', start: "1234e56", dir: "a b", "tests-from": "abc", tests: "*.{a,b}\n!x" },
    check: "cat <<END\n---\n  two\nEND",
  };
  const body = "Mend it\n\n---\nstart: other\n---";
  expect(parseItem(formatItem(values, body))).toEqual({ ...values, body, ignored: [], problems: [] });
});

test.each(["tests: ['*.{a,b}', t/]", "tests:\n  - '*.{a,b}'\n  - t/", "Tests:\n- *.{a,b}\n- t/ # ours"])(
  "%j is a list",
  (lines) => {
    const { tests, "tests-from": from } = parseItem(`---\nrepo: r\nstart: s\ntestsFrom: c\n${lines}\n---\nDo it`);
    expect([tests, from]).toEqual(["*.{a,b}\nt/", "c"]);
  },
);

const pairs = (won, lost, count) => [
  Array.from({ length: count }, (_, index) => index >= won && index < won + lost),
  Array.from({ length: count }, (_, index) => index < won),
];

test.each([
  [6, 0, 6, "better", false],
  [0, 7, 20, "worse", false],
  [5, 0, 20, "inconclusive", true],
  [3, 0, 3, "inconclusive", true],
  [6, 3, 20, "inconclusive", false],
])("%i won and %i lost of %i is %s", (won, lost, count, verdict, tooSmall) => {
  expect(compareSolved(...pairs(won, lost, count))).toMatchObject({ verdict, won, lost, tooSmall });
});

test("two that agree on every task are not called equal", () => {
  const pair = { baseline: "a", candidate: "b", ...compareSolved(...pairs(0, 0, 10)) };
  expect(pairLines(pair)).toEqual([
    "b against a: inconclusive, 0 points, 95% interval -23 to +23",
    expect.stringContaining("the sample is too small"),
  ]);
});

test.each([
  [0.05, 0.05],
  [0.3, 0.3],
  [0.1, 0],
  [0.5, 0.1],
])("the interval holds a true difference of %d against %d at least 95 times in 100", (more, less) => {
  const [random, known] = [seededRandom(7), new Map()];
  const holds = Array.from({ length: 2000 }, () => {
    const draws = Array.from({ length: 10 }, random);
    const counts = [draws.filter((one) => one < more).length, draws.filter((one) => one > 1 - less).length];
    if (!known.has(`${counts}`)) known.set(`${counts}`, compareSolved(...pairs(...counts, 10)).interval);
    const [low, high] = known.get(`${counts}`);
    return low <= more - less && more - less <= high;
  });
  expect(holds.filter(Boolean).length).toBeGreaterThanOrEqual(1900);
});

test("no failure among ten leaves room for more than a quarter", () => {
  expect(shareInterval(0, 10)).toEqual([0, expect.closeTo(0.2775, 3)]);
});

test("a solved task also bears what the others used, and only ready changes count as misjudged", () => {
  const trial = (solved, ready, cost, candidate = "a") => ({ candidate, solved, ready, cost, seconds: 10 });
  const trials = [trial(true, true, 1), trial(false, true, 2), trial(false, false, 3), trial(true, false, null, "b")];
  expect(standingOf("a", trials)).toMatchObject({
    ...{ tasks: 3, solved: 1, costPerSolved: 6, secondsPerSolved: 30 },
    ...{ ready: 2, readyButFailed: 1 },
  });
  expect(standingOf("b", trials)).toMatchObject({ solved: 1, cost: null, costPerSolved: null });
});
