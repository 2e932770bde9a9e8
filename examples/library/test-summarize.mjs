import assert from "node:assert/strict";
import { test } from "node:test";
import { testScript } from "@workflows/core/testing";

test("each file gets an agent of its own", async () => {
  const run = await testScript("summarize", {
    commands: { "git ls-files": "a.md\0b.md\0" },
    replies: { "a.md": ["About apples."], "b.md": ["About bees."] },
  });
  assert.deepEqual(run.report, ["a.md: About apples.", "b.md: About bees."]);
});
