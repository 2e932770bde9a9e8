import { expect, test } from "vitest";
import { begin } from "./harness.ts";

test("a finished run refuses an option that it would pass over, and names the redo", async () => {
  const run = await begin("return 1;");
  await run.done;
  await expect(run.resume({ check: "npm test" })).rejects.toThrow("--check would change nothing; add --from <call>");
  await expect(run.resume({ title: "Other" })).rejects.toThrow("--title would change nothing");
  expect((await run.resume({ budget: 5 })).result).toBe(1);
});
