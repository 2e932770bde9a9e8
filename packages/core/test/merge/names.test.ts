import { expect, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { describeWorkflow } from "../../src/index.ts";

test.each([
  ["land", ".workflows/workflows/land.js", 'export const meta = { description: "Mine" }; return 1;'],
  ["review", ".claude/workflows/review.js", 'export const meta = { name: "review", description: "Mine" }; return 1;'],
])("%s yields its name to %s", async (name, file, text) => {
  const cwd = tempDir({ [file]: text });
  expect((await describeWorkflow(name, { cwd })).description).toBe("Mine");
  expect((await describeWorkflow(`builtin:${name}`, { cwd })).worktree).toBe(true);
});
