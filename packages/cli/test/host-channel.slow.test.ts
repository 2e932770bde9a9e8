import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN, cli } from "../../../test/support/cli.ts";
import { isAlive, pidFrom, until } from "../../../test/support/processes.ts";
import { tempDir } from "../../../test/support/temp.ts";

test("when its host dies, the run is interrupted and a typed step's child ends too", async () => {
  const cwd = tempDir({
    "deaf.workflow.ts": `import { spawn } from "node:child_process";
      import { createStep, createWorkflow } from "@workflows/core/flow";
      const run = () => new Promise((done) => spawn("sh", ["-c", "echo $$ > pid; exec sleep 300"]).on("exit", done));
      export default createWorkflow({ name: "deaf" }).then(createStep({ name: "sleep", run })).commit();`,
  });
  const user = cli(cwd);
  const stdio = ["ignore", "ignore", "ignore", "pipe"];
  const command = spawn(process.execPath, [BIN, "--host"], { cwd, env: user.env, detached: true, stdio });
  command.stdio[3].write(`${JSON.stringify({ action: "start", argv: ["deaf.workflow.ts"] })}\n`);
  const pid = await pidFrom(join(cwd, "pid"));

  command.stdio[3].destroy();
  await once(command, "exit");
  await until(() => !isAlive(pid));
  expect((await user.run(["list", "--json"])).json).toMatchObject([{ state: "interrupted" }]);
});
