import { expect, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { startRun } from "../../src/index.ts";
import { testScript } from "../../src/testing/index.ts";
import { claude, run } from "./harness.ts";

test.each([[{ files: ["a"] }], [{ args: { files: ["a"] } }]])("the library gives a script %j", async (args) => {
  const cwd = tempDir({ ".claude/workflows/sample.js": claude("return args.files") });
  expect((await startRun("sample", { cwd, runsDir: tempDir(), args })).result).toEqual(["a"]);
});

test.each([[[1, 2]], ["text"], [5]])("the bare value %j is the script's args", async (args) => {
  expect((await run("return { args }", { args })).result).toEqual({ args });
});

test("the token budget is no part of the value", async () => {
  const { result } = await run("return [args, budget.total]", { args: { n: 1, "token-budget": 9 } });
  expect(result).toEqual([{ n: 1 }, 9]);
});

test("both ways at once are refused, and so is a bare value for a script of ours", async () => {
  await expect(run("return args", { args: { args: 1, files: [] } })).rejects.toThrow("move files into args");
  await expect(testScript({ source: "return 1" }, { args: 5 })).rejects.toThrow("args must be an object");
});
