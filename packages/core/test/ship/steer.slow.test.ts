import { dirname } from "node:path";
import { expect, test } from "vitest";
import { steerRun } from "../../src/index.ts";
import { ONE_ROUND, ship } from "./harness.ts";

test("a steer becomes one note of the user's, which the reviewer and the judge get", async () => {
  const controller = new AbortController();
  const stop = () => void controller.abort();
  const run = await ship({ script: { answers: { ...ONE_ROUND, plan: stop } }, signal: controller.signal });
  expect(run.status).toBe("interrupted");
  await steerRun(run.runId, "Say it\nin French.", { runsDir: dirname(run.dir) });

  const { result } = await run.resume();
  expect(result.memory.filter((note) => / user /.test(note))).toEqual([expect.stringMatching(/: Say it in French\.$/)]);
  expect(run.prompt("review")).toMatch(/^#\d+ user 1: Say it in French\.$/m);
  expect(run.prompt("judge")).toContain("in French.");
});
