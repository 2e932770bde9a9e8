import * as fc from "fast-check";
import { expect, test } from "vitest";
import { scriptedModel, throws } from "../../src/backends/scripted/scripted-model.ts";
import { testClock } from "../../src/testing/test-clock.ts";
import { runner, stopAt } from "./harness.ts";

const MINUTE = 60_000;
const down = (marks = { unavailable: true }) => throws(Object.assign(new Error("down"), marks));

/** `answer` gets the time since the start. `times` lists that for each request. */
function setUp(answer, body = 'return agent("Hi");') {
  const clock = testClock({ skipsWaits: true });
  const began = clock.now();
  const times = [];
  const model = scriptedModel((request) => {
    times.push(clock.now() - began);
    return answer(clock.now() - began, request);
  });
  return { ...runner(body, { clock, scriptedModel: model }), times, clock };
}

test("without a stated reset the delay grows, until patience runs out", async () => {
  const { start, times } = setUp(() => down());
  const failed = await start({ patience: "1h" });
  expect(failed).toMatchObject({ code: "provider-error", error: expect.stringContaining("a longer --patience") });
  expect(times.map((time) => time / 1000)).toEqual([0, 5, 10, 20, 40, 80, 160, 320, 640, 1280, 2180, 3080, 3600]);

  await failed.resume();
  expect(times.at(-1)).toBe(120 * MINUTE);
});

test("a reset that lies beyond the patience is not waited for, and the error says how much would do", async () => {
  const { start, times } = setUp(() => down({ exhausted: true, retryAfterMs: 20 * 60 * MINUTE }));
  expect((await start({ unattended: true })).error).toMatch(/try again at \S+Z; wait it out with --patience 21h/);
  expect(times).toEqual([0]);
});

test("an unattended run has eight hours of patience, counted across its attempts", async () => {
  const { start, times } = setUp(() => down());
  const stopped = await start({ unattended: true, ...stopAt(({ type }) => type === "paused" && times.length === 20) });
  expect(stopped.status).toBe("interrupted");
  await stopped.resume({ unattended: true });
  expect(times.at(-1)).toBe(480 * MINUTE);
});

test("refused credentials are not waited out", async () => {
  const { start, times } = setUp(() => down({ unauthorized: true }));
  expect(await start({ patience: "8h", fallbackModel: "other/model" })).toMatchObject({ code: "provider-error" });
  expect(times).toEqual([0]);
});

test("one refusal holds back the turns that have not started", async () => {
  const body = 'return parallel([..."abcdef"].map((name) => () => agent(name)));';
  const limit = (time, { prompt }) => (time < MINUTE ? down({ exhausted: true, retryAfterMs: MINUTE }) : prompt);
  const { start, times } = setUp(limit, body);
  expect((await start({ patience: "1h", concurrency: 1 })).result).toEqual([..."abcdef"]);
  expect(times.filter((time) => time < MINUTE)).toHaveLength(1);
});

test("whichever model comes back first, each turn is answered once", async () => {
  const body = 'return parallel([..."abc"].map((name) => () => agent(name)));';
  const outage = fc.record({ minutes: fc.nat(400), stated: fc.boolean() });
  const property = fc.asyncProperty(outage, outage, fc.integer({ min: 1, max: 3 }), async (own, other, concurrency) => {
    const answered = [];
    const { start, times } = setUp((time, { model, prompt }) => {
      const { minutes, stated } = model === "other/model" ? other : own;
      const left = minutes * MINUTE - time;
      if (left > 0) return down({ unavailable: true, retryAfterMs: stated ? left : undefined });
      answered.push(prompt);
      return prompt;
    }, body);
    expect((await start({ patience: "8h", fallbackModel: "other/model", concurrency })).result).toEqual([..."abc"]);
    expect(answered.toSorted()).toEqual([..."abc"]);
    expect(times.at(-1)).toBeLessThanOrEqual((Math.min(own.minutes, other.minutes) + 15) * MINUTE);
  });
  await fc.assert(property, { seed: 1, numRuns: 8 });
});
