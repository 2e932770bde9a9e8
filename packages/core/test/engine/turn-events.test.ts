import { expect, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { startRun } from "../../src/index.ts";
import { scriptedModel } from "../../src/testing/index.ts";

test("a turn is reported as started only once it has a slot", async () => {
  const cwd = tempDir({ "a.js": `await parallel(["a", "b"].map((label) => () => agent("go", { label })))` });
  const labels = new Map();
  const seen = [];
  function onEvent({ type, id, kind, label }) {
    if (kind === "ask") labels.set(id, label);
    if (labels.has(id)) seen.push(`${type} ${labels.get(id)}`);
  }
  await startRun("a.js", { cwd, concurrency: 1, scriptedModel: scriptedModel(() => "ok"), onEvent });
  expect(seen.join(", ")).toBe(
    "call-started a, call-started b, turn-started a, call-ended a, turn-started b, call-ended b",
  );
});
