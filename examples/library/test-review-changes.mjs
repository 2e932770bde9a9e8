import assert from "node:assert/strict";
import { test } from "node:test";
import { testScript } from "@workflows/core/testing";

const commands = {
  "git rev-parse": "/project",
  "git --literal-pathspecs diff --name-only": "a.js\0b.js\0",
  "git --literal-pathspecs diff --no-color": "+let total;",
};

test("reports what the agents find", async () => {
  // The schema asks for an array, so each list is one answer.
  const replies = { "a.js": [{ line: 3, problem: "total is never set" }], "b.js": [] };
  const run = await testScript("review-changes", { commands, replies });
  assert.deepEqual(run.report, ["a.js:3 total is never set"]);
  assert.equal(run.exitCode, 1);
});
