import * as fc from "fast-check";
import { expect, test } from "vitest";
import { busyTime, byPhase, clockOf, lanesOf } from "../../src/report/clock.ts";

const at = (seconds) => new Date(seconds * 1000).toISOString();
const call = (id, start, end, more) => ({ id, kind: "sh", startedAt: at(start), endedAt: end && at(end), ...more });
const inSeconds = ({ spans }, id) => [spans.get(id).start / 1000, spans.get(id).end / 1000];

test("calls share a lane only if they do not overlap, and no lane is spare", async () => {
  const span = fc.tuple(fc.nat(30), fc.nat(8)).map(([start, length]) => ({ start, end: start + length }));
  const property = fc.property(fc.array(span, { minLength: 1, maxLength: 40 }), (spans) => {
    const lanes = lanesOf(spans);
    const overlap = (a, b) => a.start < b.end && b.start < a.end;
    const clashes = spans.filter((a, i) => spans.some((b, j) => i < j && lanes[i] === lanes[j] && overlap(a, b)));
    expect(clashes).toEqual([]);
    const atOnce = (a) => {
      const moment = a.end > a.start ? { start: a.start, end: a.start + 0.5 } : a;
      return spans.filter((b) => b === a || overlap(moment, b)).length;
    };
    expect(Math.max(...lanes) + 1).toBe(Math.max(...spans.map(atOnce)));
  });
  await fc.assert(property, { seed: 9, numRuns: 300 });
});

test("the axis skips a night of waiting, and keeps a long call whole", () => {
  const calls = [call(1, 0, 600), call(2, 600, 40_000, { kind: "input" }), call(3, 40_001, 40_011)];
  const clock = clockOf({ state: "finished", calls }, [], 0);
  expect(clock).toMatchObject({ length: 611_000, pauses: [{ at: 600_000, length: 39_400_000 }] });
  expect(inSeconds(clock, 3)).toEqual([601, 611]);
});

test("a killed call ends at its last entry, and a running one now", () => {
  const calls = [call(1, 10)];
  const entries = [{ call: { id: 1 }, at: at(15) }];
  expect(inSeconds(clockOf({ state: "interrupted", calls }, entries, 90_000), 1)).toEqual([0, 5]);
  expect(inSeconds(clockOf({ state: "running", calls }, entries, 90_000), 1)).toEqual([0, 80]);
  const queued = [call(1, 10, undefined, { kind: "ask" })];
  expect(clockOf({ state: "running", calls: queued }, [], 90_000).length).toBe(0);
});

test("a call that a stop cut short runs up to the stop, unless it is of an earlier attempt", () => {
  const calls = [call(1, 0), call(2, 40_000), call(3, 40_000, 40_010), call(4, 40_005, undefined, { kind: "ask" })];
  const clock = clockOf({ state: "interrupted", endedAt: at(40_600), calls }, [], 0);
  expect([1, 2, 3, 4].map((id) => inSeconds(clock, id))).toEqual([
    [0, 0],
    [0, 600],
    [0, 10],
    [5, 5],
  ]);
  expect(clock.length).toBe(600_000);
});

test("a resumed child run covers its earlier calls, whose overlap counts once", () => {
  const inner = [call(2, 0, 10), call(3, 5, 12), call(4, 20, 30)];
  const clock = clockOf({ state: "finished", calls: [call(1, 20, 30, { kind: "run", calls: inner })] }, [], 0);
  expect(inSeconds(clock, 1)).toEqual([0, 30]);
  expect(busyTime(clock, inner)).toBe(22_000);
});

test("a phase that comes back is a new group, unless phases change all the time", () => {
  const calls = Array.from({ length: 1000 }, (_, id) => ({ id, phase: id % 2 ? "verify" : "find" }));
  expect(byPhase(calls.slice(0, 4)).map((group) => group.length)).toEqual([1, 1, 1, 1]);
  expect(byPhase(calls).map((group) => group.length)).toEqual([500, 500]);
});
