import { execSync } from "node:child_process";
import { expect, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { startRun } from "../../src/index.ts";

test("a step's processes carry the run's marker however they start, and the embedding program's do not", async () => {
  const cwd = tempDir({
    "library.cjs": `const { execSync } = require("node:child_process"); exports.sh = (line) => execSync(line);`,
    "a.workflow.ts": `import { exec, execFileSync, execSync, spawnSync } from "node:child_process";
      import { promisify } from "node:util";
      import { createStep, createWorkflow } from "@workflows/core/flow";
      import { sh } from "./library.cjs";
      const ECHO = "echo $WORKFLOWS_RUN_ID$OWN";
      const own = { env: { OWN: "+" } };
      async function run({ logger }) {
        logger.info("now");
        return [
          structuredClone(process.env).PATH === process.env.PATH,
          (await promisify(exec)(ECHO)).stdout,
          sh(ECHO),
          execFileSync("/bin/sh", ["-c", ECHO], undefined),
          (await promisify(exec)(ECHO, own)).stdout,
          execSync(ECHO, own),
          spawnSync(ECHO, undefined, { ...own, shell: true }).stdout,
        ].map((output) => String(output).trim());
      }
      export default createWorkflow({ name: "a" }).then(createStep({ name: "a", run })).commit();`,
  });
  const marker = () => String(execSync("echo $WORKFLOWS_RUN_ID"));
  const before = marker();
  const seen = [];
  const onEvent = ({ type }) => ["log", "call-ended"].includes(type) && seen.push(marker());
  const { runId, result } = await startRun("a.workflow.ts", { cwd, onEvent });
  expect(result).toEqual(["true", ...Array(3).fill(runId), ...Array(3).fill(`${runId}+`)]);
  expect([...seen, marker()]).toEqual([before, before, before]);
});
