import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, createTestRun, reply } from "@workflows/core/testing";

test("the planner asks, and then plans", async () => {
  const question = { key: "db", header: "Database", question: "Which database?", kind: "text" };
  const waiting = await createTestRun("planning", {
    input: { goal: "Store orders" },
    agents: { plan: [ask([question]), reply({ tasks: ["write the migration"] })] },
  });
  assert.equal(waiting.status, "blocked");

  const finished = await waiting.answer({ db: "SQLite" });
  assert.deepEqual(finished.output, { tasks: ["write the migration"] });
});
