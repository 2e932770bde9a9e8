import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";

const typed = (step) => `import { createStep, createWorkflow } from "@workflows/core/flow";
  console.log("top level");
  export default createWorkflow({ name: "a" }).then(createStep({ name: "a", run: ${step} })).commit();`;

test("no library call leaves its host changed, or lets a workflow print on its stdout", () => {
  const cwd = tempDir({
    "good.workflow.ts": typed(`() => console.log("step")`),
    "fails.workflow.ts": typed(`() => { throw new Error("no") }`),
    "broken.workflow.ts": `throw new Error("no")`,
    "host.mjs": `import childProcess, * as named from "node:child_process";
      import * as core from ${JSON.stringify(new URL("../../dist/index.js", import.meta.url))};
      const state = () => ({
        ...childProcess, named: named.execSync, method: childProcess.ChildProcess.prototype.spawn,
        write: process.stdout.write, own: Object.hasOwn(process.stdout, "write"), fetch, cwd: process.cwd(),
        listeners: process.listenerCount("uncaughtException"),
      });
      const before = state();
      for (const call of [
        () => core.listWorkflows(),
        () => core.checkWorkflow("good.workflow.ts"),
        () => core.describeWorkflow("broken.workflow.ts").catch(() => {}),
        () => core.startRun("fails.workflow.ts"),
        () => Promise.all([core.startRun("good.workflow.ts"), core.listWorkflows(), core.listWorkflows()]),
      ]) {
        await call();
        console.log(Object.entries(state()).filter(([name, value]) => before[name] !== value).map(([name]) => name));
      }`,
  });
  const stdout = execFileSync(process.execPath, ["host.mjs"], { cwd, encoding: "utf8", stdio: "pipe" });
  expect(stdout).toBe("[]\n".repeat(5));
});
