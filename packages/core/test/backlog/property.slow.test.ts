import * as fc from "fast-check";
import { expect, test } from "vitest";
import { brokenCommits, project } from "./harness.ts";

const KINDS = ["add", "list", "list", "port", "port", "stubborn-list", "stubborn-port", "block", "poor", "crash"];
const FATES = { block: "blocked", poor: "stopped", crash: "failed" };

const item = fc.record({ kind: fc.constantFrom(...KINDS), after: fc.option(fc.nat(3), { freq: 2 }) });
/** An attempt is cut off at its nth call, counted either among all calls or among those of the merge queue. */
const kill = fc.record({ nth: fc.integer({ min: 1, max: 60 }), landing: fc.boolean() });
const night = fc.record({
  items: fc.array(item, { minLength: 4, maxLength: 4 }),
  kills: fc.array(kill, { minLength: 2, maxLength: 4 }),
  parallel: fc.integer({ min: 2, max: 4 }),
});

function cutOff({ nth, landing }) {
  const controller = new AbortController();
  let [left, counts] = [landing ? Math.ceil(nth / 5) : nth, !landing];
  function onEvent({ type, status }) {
    counts ||= type === "item" && status === "landing";
    if (counts && type.startsWith("call-") && --left === 0) setTimeout(() => controller.abort(), nth % 7);
  }
  return { signal: controller.signal, onEvent };
}

test("whatever conflicts, fails or is cut off, every commit passes and every item counts once", async () => {
  async function holds({ items: given, kills, parallel }) {
    const items = given.map(({ kind, after }, index) => ({
      ...{ kind, name: `n${index}`, title: `${kind} n${index}` },
      after: after !== null && after < index ? `n${after}` : "",
    }));
    const own = project(
      Object.fromEntries(items.map((one) => [one.name, `---\nafter: ${one.after}\n---\n${one.title}`])),
    );
    let run = await own.backlog({ args: { parallel, rounds: 2 }, ...cutOff(kills[0]) });
    const branch = `backlog/${run.runId}`;
    for (let attempt = 1; run.status === "interrupted"; attempt++) {
      expect(brokenCommits(own.cwd, branch)).toEqual([]);
      run = await own.resume(run, kills[attempt] && cutOff(kills[attempt]));
    }

    expect(run.status, run.error).toBe("finished");
    const ended = Object.fromEntries(run.result.items.map(({ name, status }) => [name, status]));
    expect(run.result.items.map(({ name }) => name)).toEqual(items.map(({ name }) => name));
    for (const { name, kind, after } of items) {
      const mayLose = kind.startsWith("stubborn") ? ["landed", "stopped"] : [FATES[kind] ?? "landed"];
      expect(after && ended[after] !== "landed" ? ["skipped"] : mayLose).toContain(ended[name]);
    }
    const landed = items.filter(({ name }) => ended[name] === "landed");
    expect(own.subjects(branch).sort()).toEqual(landed.map(({ title }) => title).sort());
    expect(brokenCommits(own.cwd, branch)).toEqual([]);
    expect(run.result.status).toBe(landed.length === items.length ? "done" : "partial");

    // Each item has one planner, and all that was paid is booked on some item.
    const plans = own.requests.filter(({ profile, prompts }) => profile === "planner" && prompts.length === 1);
    expect(plans).toHaveLength(items.filter(({ name }) => ended[name] !== "skipped").length);
    expect(run.result.items.reduce((sum, { cost }) => sum + cost, 0)).toBe(run.cost);
    expect(own.requests).toHaveLength(run.cost);
  }
  const { NIGHTS = 3, SEED = 7 } = process.env;
  await fc.assert(fc.asyncProperty(night, holds), { numRuns: Number(NIGHTS), seed: Number(SEED), endOnFailure: true });
}, 900_000);
