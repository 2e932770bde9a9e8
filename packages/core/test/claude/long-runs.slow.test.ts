import * as fc from "fast-check";
import { expect, test } from "vitest";
import { usage } from "../../src/testing/index.ts";
import { claude, run } from "./harness.ts";

test("budget readings replay exactly, so no prompt that holds one is paid for twice", async () => {
  const body = `const stage = (_, n) => agent(n + " at " + budget.spent());
    return pipeline([0, 1, 2, 3], stage, stage, (_, n) => workflow("child", n + " after " + budget.spent()))`;
  const scripts = { child: claude(`return agent(args + " in a child at " + budget.spent())`) };
  const delays = fc.array(fc.nat(4), { minLength: 12, maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(delays, fc.array(fc.integer({ min: 2, max: 9 }), { maxLength: 4 }), async (waits, stops) => {
      let requests = 0;
      const replies = async ({ prompt }) => {
        const number = requests++;
        await new Promise((done) => setTimeout(done, waits[number % 12]));
        return usage(prompt, number + 1);
      };
      let last = await run(body, { scripts, replies, stopAt: stops[0] });
      for (const stopAt of [...stops.slice(1), undefined]) last = await last.resume({ stopAt });
      expect(last.status).toBe("finished");
      // A reading that differed would have made a new call beside the saved one.
      const all = last.calls.flatMap((call) => [call, ...(call.calls ?? [])]);
      expect(all.map((call) => call.state)).toEqual(Array(16).fill("succeeded"));
    }),
    { seed: 10, numRuns: 20 },
  );
});

test("the 1,000 agents are counted over child runs and resumes", async () => {
  const scripts = { half: claude(`await parallel(Array(500).fill(() => agent("a")))`) };
  const body = `await workflow("half"); await workflow("half"); return parallel([() => agent("z", { label: "z" })])`;
  const full = await run(body, { scripts, stopAt: ({ label }) => label === "z" });
  expect(full.status).toBe("interrupted");
  expect(await full.resume()).toMatchObject({
    code: "too-many-agents",
    error: expect.stringContaining("1,000 agents"),
  });
});
