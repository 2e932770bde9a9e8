import { expect, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { checkWorkflow, startRun } from "../../src/index.ts";
import { testScript } from "../../src/testing/index.ts";

test.each([
  ["Before\n$@\nAfter", "Before\n\n## a\nx\n\nAfter"],
  ["---\r\nk: v\r\n---\r\nRead $@ twice, $@.\r\n$@\r\n", "Read\n\n## a\nx\n\ntwice, ."],
  ["$@\nThen this.", "## a\nx\n\nThen this."],
  ['Run `a $@`, or b "$@".\n```sh\nc $@\n```', 'Run `a $@`, or b "$@".\n```sh\nc $@\n```\n\n## a\nx'],
])("the inputs of the template %j go where its $@ is", async (p, prompt) => {
  expect((await testScript({ source: `return prompts.p({ a: "x" })` }, { prompts: { p } })).result).toBe(prompt);
});

test.each([
  [`return exec("x").stdout.length`, true],
  [`return sh("x").trim()`, true],
  [`for (const line of sh("x")) log(line)`, true],
  [`return args.nothing.length`, false],
  [`return (await sh("x")).nope()`, false],
])("%s is put down to a missing await: %s", async (source, named) => {
  const { status, error } = await testScript({ source }, { commands: () => "" });
  expect([status, error.includes("missing await")]).toEqual(["failed", named]);
});

test("a script over 1 MB is too-large, like a typed workflow", async () => {
  const text = `// ${"x".repeat(1_200_000)}`;
  const cwd = tempDir({ ".workflows/workflows/big.js": text, "big.ts": text });
  for (const attempt of [
    () => startRun("big", { cwd }),
    () => checkWorkflow("big", { cwd }),
    () => checkWorkflow("big.ts", { cwd }),
  ]) {
    await expect(attempt()).rejects.toMatchObject({ code: "too-large" });
  }
});
