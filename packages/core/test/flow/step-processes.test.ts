import { execSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { startRun } from "../../src/index.ts";

test("a step's processes carry the run's marker, and those that the embedding program starts meanwhile do not", async () => {
  const cwd = tempDir({
    "a.workflow.ts": `import { execSync } from "node:child_process";
      import { createStep, createWorkflow } from "@workflows/core/flow";
      function run({ logger }) {
        process.env.SET_BY_STEP = "set";
        logger.info("now");
        return String(execSync("echo $WORKFLOWS_RUN_ID $SET_BY_STEP"));
      }
      export default createWorkflow({ name: "a" }).then(createStep({ name: "a", run })).commit();`,
  });
  onTestFinished(() => void delete process.env.SET_BY_STEP);
  const marker = () => String(execSync("echo $WORKFLOWS_RUN_ID"));
  const before = marker();
  const seen = [];
  const onEvent = ({ type }) => ["log", "call-ended"].includes(type) && seen.push(marker());
  const { runId, result } = await startRun("a.workflow.ts", { cwd, onEvent });
  expect(result).toBe(`${runId} set\n`);
  expect([...seen, marker(), process.env.SET_BY_STEP]).toEqual([before, before, before, "set"]);
});
