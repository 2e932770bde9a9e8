import assert from "node:assert/strict";
import { test } from "node:test";
import { edits, real, testScript } from "@workflows/core/testing";

test("a security hole costs a round", async () => {
  const run = await testScript("secure-ship", {
    args: { item: "Add a search", check: "npm test" },
    commands: { cat: real },
    replies: {
      implementer: [edits({ "search.js": "eval(query);\n" }), edits({ "search.js": "find(query);\n" })],
      security: [["It evaluates the query."], []],
    },
  });

  assert.equal(run.result.status, "shipped");
  assert.equal(run.result.rounds, 2);
});
