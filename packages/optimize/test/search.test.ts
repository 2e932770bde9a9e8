import * as fc from "fast-check";
import { expect, test } from "vitest";
import { comparePaired, greedySearch, paretoSearch } from "../src/index.ts";
import { countWins } from "../src/search/front.ts";
import { planSearch } from "../src/search/plan.ts";
import { drawIndex, seededRandom } from "../src/search/random.ts";

const range = (length) => Array.from({ length }, (_, index) => index);

/** Each reflection appends a number that no other has. */
function problemOf(size, score, more = {}) {
  const evaluated = [];
  const reflections = [];
  return {
    evaluated,
    reflections,
    items: range(size),
    baseline: { a: "a", b: "b" },
    async evaluate(candidate, item) {
      evaluated.push({ candidate, item });
      return { score: await score(candidate, item) };
    },
    reflect: async (reflection) => `${reflection.current} ${reflections.push(reflection)}`,
    ...more,
  };
}

const length = ({ a, b }) => a.length + b.length;
const noise = (candidate, item) =>
  seededRandom([...JSON.stringify(candidate)].reduce((sum, c) => (sum * 31 + c.charCodeAt(0)) % 1e9, item))();

test("greedy rewrites the prompts in turn, from the best candidate so far", async () => {
  const problem = problemOf(2, ({ a, b }) => a.length - b.length);
  const { baseline, best } = await greedySearch(problem, { trials: 4 });
  expect(problem.reflections.map(({ prompt, current }) => [prompt, current])).toEqual([
    ["a", "a"],
    ["b", "b"],
    ["a", "a 1"],
  ]);
  expect(problem.reflections[2].records.map(({ evaluation }) => evaluation.score)).toEqual([2, 2]);
  expect([baseline.mean, best.mean, best.candidate]).toEqual([0, 4, { a: "a 1 3", b: "b" }]);
  expect(problem.evaluated).toHaveLength(8);
});

test("greedy keeps the baseline on a tie, whatever the order of the sum", async () => {
  const problem = problemOf(3, ({ a }, item) => (a === "a" ? [0.3, 0.2, 0.1] : [0.1, 0.2, 0.3])[item]);
  const { baseline, best } = await greedySearch(problem, { trials: 2 });
  expect(best).toBe(baseline);
});

test("pareto keeps its budget, its promise of proposals, and its sets apart", async () => {
  const cases = [fc.integer({ min: 12, max: 30 }), fc.nat(120), fc.nat()];
  const property = fc.asyncProperty(...cases, async (size, extra, seed) => {
    const plan = planSearch(size, 50 + extra);
    const problem = problemOf(size, noise);
    const { sets, runs, proposals, candidates, heldOut } = await paretoSearch(problem, { seed, maxRuns: plan.maxRuns });

    expect(runs).toBe(problem.evaluated.length);
    expect(runs).toBeLessThanOrEqual(plan.maxRuns);
    expect(proposals.length).toBeGreaterThanOrEqual(plan.proposals[0]);
    expect(proposals.length).toBeLessThanOrEqual(plan.proposals[1]);
    expect(
      Object.values(sets)
        .flat()
        .sort((a, b) => a - b),
    ).toEqual(range(size));
    for (const { records } of problem.reflections) {
      expect(new Set(records.map(({ item }) => item).filter((item) => sets.feedback.includes(item))).size).toBe(3);
    }
    const on = (set) => problem.evaluated.filter(({ item }) => set.includes(item));
    expect(on(sets.selection)).toHaveLength(candidates.length * sets.selection.length);
    expect(on(sets.heldOut)).toEqual(heldOut ? problem.evaluated.slice(-2 * sets.heldOut.length) : []);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("the order in which parallel evaluations end changes nothing", async () => {
  const alone = await paretoSearch(problemOf(14, noise), { seed: 5 });
  const property = fc.asyncProperty(fc.scheduler(), fc.integer({ min: 2, max: 5 }), async (scheduler, parallel) => {
    let running = 0;
    let most = 0;
    const slow = async (candidate, item) => {
      most = Math.max(most, ++running);
      await scheduler.schedule(Promise.resolve());
      running--;
      return noise(candidate, item);
    };
    expect(await scheduler.waitFor(paretoSearch(problemOf(14, slow, { parallel }), { seed: 5 }))).toEqual(alone);
    expect(most).toBeGreaterThan(1);
    expect(most).toBeLessThanOrEqual(parallel);
  });
  await fc.assert(property, { seed: 1, numRuns: 10 });
});

test("another seed gives another split", async () => {
  const [one, two] = await Promise.all([1, 2].map((seed) => paretoSearch(problemOf(12, length), { seed })));
  expect(one.sets).not.toEqual(two.sets);
});

test("a failed evaluation fails the search and starts no other", async () => {
  const problem = problemOf(
    20,
    (_, item) => (item === 0 ? Promise.reject(new Error("outage")) : new Promise((done) => setImmediate(done, 1))),
    { parallel: 2 },
  );
  await expect(greedySearch(problem, { trials: 2 })).rejects.toThrow("outage");
  await new Promise(setImmediate);
  expect(problem.evaluated).toHaveLength(2);
});

test.each([
  ["empty", { reflect: async () => " \n" }, {}],
  ["unchanged", { reflect: async ({ current }) => `${current}\n` }, {}],
  ["rejected", {}, {}],
  ["unbeatable", {}, { maxScore: 1 }],
])("pareto goes on after a proposal that is %s, and spares the held-out items", async (outcome, more, options) => {
  const found = await paretoSearch(
    problemOf(12, () => 1, more),
    options,
  );
  expect(found.proposals.length).toBeGreaterThan(6);
  expect(new Set(found.proposals.map((proposal) => proposal.outcome))).toEqual(new Set([outcome]));
  expect(found.candidates).toHaveLength(1);
  expect(found.heldOut).toBeUndefined();
});

test("a winner that only fits the items it was chosen on is not called better", async () => {
  const { sets } = await paretoSearch(problemOf(12, length));
  const found = await paretoSearch(
    problemOf(12, (candidate, item) => (sets.heldOut.includes(item) ? 1 : length(candidate))),
  );
  expect(found.best.mean).toBeGreaterThan(found.candidates[0].mean);
  expect(found.heldOut).toMatchObject({ verdict: "inconclusive", gain: 0 });
});

test("too few items or runs are refused with the number that is needed", async () => {
  await expect(paretoSearch(problemOf(11, length))).rejects.toThrow(/at least 12 items .* add 1 more/);
  await expect(paretoSearch(problemOf(12, length), { maxRuns: 23 })).rejects.toThrow("allow at least 24");
});

test("parents are drawn by their wins, and a dominated candidate never", () => {
  const wins = countWins([
    [1, 1, 0, 0],
    [0, 0, 1, 0],
    [1, 0, 0, 0],
    [0.5, 0.5, 0.5, -1],
  ]);
  expect(wins).toEqual([3, 2, 0, 0]);
  expect(range(10).map((step) => drawIndex(wins, () => step / 10))).toEqual([0, 0, 0, 0, 0, 0, 1, 1, 1, 1]);
});

test("six pairs give the range of their differences, and a tie at its end is inconclusive", () => {
  const zeros = range(6).fill(0);
  expect(comparePaired(zeros, [1, 2, 3, 4, 5, 9])).toEqual({ verdict: "better", gain: 4, interval: [1, 9] });
  expect(comparePaired([1, 2, 3, 4, 5, 9], zeros).verdict).toBe("worse");
  expect(comparePaired(zeros, [0, 2, 3, 4, 5, 9]).verdict).toBe("inconclusive");
  expect(() => comparePaired([0, 0], [1, 1])).toThrow("at least 6");
});

test("at most 2.5% of the ways to sign any differences are called better", async () => {
  const sizes = fc.array(fc.integer({ min: 0, max: 40 }), { minLength: 6, maxLength: 8 });
  const property = fc.property(sizes, (values) => {
    const signed = range(2 ** values.length).map((signs) =>
      values.map((value, bit) => ((signs >> bit) & 1 ? value : -value) / 40),
    );
    const claims = signed.filter(
      (scores) =>
        comparePaired(
          values.map(() => 0),
          scores,
        ).verdict === "better",
    );
    expect(claims.length / signed.length).toBeLessThanOrEqual(0.025);
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test("on many pairs the interval is close to Student's", () => {
  // The differences 0 to 39 have the t interval 19.5 ± 3.74.
  const { interval } = comparePaired(range(40).fill(0), range(40));
  expect(interval[0]).toBeCloseTo(15.76, 0);
  expect(interval[1]).toBeCloseTo(23.24, 0);
});
