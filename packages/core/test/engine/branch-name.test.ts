import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { git, tempDir, tempRepo } from "../../../../test/support/temp.ts";
import { startRun } from "../../src/index.ts";

test("a branch with the workflow's name is reported before the run exists", async () => {
  const [cwd, runsDir] = [tempRepo(), tempDir()];
  git(cwd, "branch", "ship");
  await expect(startRun("ship", { cwd, runsDir, args: { item: "Do it" } })).rejects.toThrow("has a branch named ship");
  expect(readdirSync(runsDir)).toEqual([]);
});
