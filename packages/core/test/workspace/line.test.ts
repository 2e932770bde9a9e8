import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Line } from "../../src/workspace/line.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** When each job starts, for jobs that join at once and take these times. */
async function starts(durations, finish = () => {}) {
  const [line, zero, times] = [new Line(250), Date.now(), []];
  const jobs = durations.map((ms, index) =>
    line.join(async () => {
      times.push(Date.now() - zero);
      await new Promise((resolve) => setTimeout(resolve, ms));
      return finish(index);
    }),
  );
  const outcomes = Promise.allSettled(jobs);
  await vi.runAllTimersAsync();
  return { times, outcomes: await outcomes };
}

test("quick jobs go one after another", async () => {
  expect((await starts([100, 50, 200, 10])).times).toEqual([0, 100, 150, 350]);
});

test("a slow job holds up the next only for the line's patience", async () => {
  expect((await starts([60_000, 60_000, 10, 10])).times).toEqual([0, 250, 500, 510]);
});

test("each job gets its own outcome, and one that fails holds up no other", async () => {
  const { times, outcomes } = await starts([10, 10], (index) => (index === 0 ? Promise.reject("broken") : "made"));
  expect(times).toEqual([0, 10]);
  expect(outcomes).toMatchObject([{ reason: "broken" }, { value: "made" }]);
});
