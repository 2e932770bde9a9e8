import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli } from "../../../../test/support/cli.ts";
import { git, tempRepo } from "../../../../test/support/temp.ts";

// Set it to <provider>/<id> to spend real money, with your own Pi credentials.
const model = process.env.WORKFLOWS_LIVE_MODEL;

test.runIf(model)("a live model ships a fix that passes its check", { timeout: 1_800_000 }, async () => {
  const cwd = tempRepo({
    "add.mjs": "export const add = (a, b) => a - b;\n",
    "add.test.mjs":
      'import assert from "node:assert";\nimport { add } from "./add.mjs";\nassert.equal(add(2, 3), 5);\n',
  });
  const user = cli(cwd);
  const item = "Make add in add.mjs add its arguments";
  const result = await user.run(["ship", item, "--model", model, "--check", "node --test", "--json"]);

  expect(result.code, result.stdout + result.stderr).toBe(0);
  expect(result.json.result).toMatchObject({ status: "shipped", checked: true });
  expect(git(cwd, "log", "--format=%s", `main..ship/${result.runId}`)).toBe(item);
  const sum = 'import("./add.mjs").then(({ add }) => process.stdout.write(String(add(20, 22))))';
  const worktree = join(user.runsDir, result.runId, "worktree");
  expect(execFileSync(process.execPath, ["-e", sum], { cwd: worktree, encoding: "utf8" })).toBe("42");
});
