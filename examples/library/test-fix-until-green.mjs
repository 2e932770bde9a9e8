import assert from "node:assert/strict";
import { test } from "node:test";
import { testScript } from "@workflows/core/testing";

const options = {
  args: { command: "npm test" },
  commands: { "npm test": [{ code: 1, stderr: "1 failing" }, "all pass"] },
  replies: { default: ["I fixed the off-by-one."] },
};

test("stops fixing once the command passes", async () => {
  const run = await testScript("fix-until-green", options);
  assert.deepEqual(run.report, ["green after 1 fixes"]);
});

test("a resume does not repeat the first test run", async () => {
  const stopped = await testScript("fix-until-green", { ...options, stopAt: (call) => call.kind === "ask" });
  assert.equal(stopped.status, "interrupted");

  const resumed = await stopped.resume();
  assert.deepEqual(resumed.ran, ["ask default", "exec npm test"]);
});
