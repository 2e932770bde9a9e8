import { describeWorkflow } from "@workflows/core";
import { expect, test, vi } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { COMMANDS } from "../../src/commands/index.ts";
import { workflowCommand } from "../../src/commands/run.ts";
import { printCommandHelp } from "../../src/help.ts";
import { parseFlags, usageLine } from "../../src/input/flags.ts";
import { exampleOf } from "../../src/input/help-example.ts";
import { readArguments } from "../../src/input/workflow-arguments.ts";

const { printed } = vi.hoisted(() => ({ printed: [] }));
vi.mock("../../src/output/print.ts", async (original) => ({
  ...(await original()),
  print: (...lines) => printed.push(...lines),
}));

test.each([...Object.keys(COMMANDS), "ship", "campaign", "backlog", "land", "review", "revise", "create"])(
  "the piped help of %s has every flag, and an example",
  async (name) => {
    const command = await (COMMANDS[name]?.() ?? workflowCommand(name));
    printCommandHelp(command);
    const lines = printed.splice(0);
    expect(lines.slice(0, 2)).toEqual([usageLine(command.syntax, command.flags), command.description]);
    expect(lines.flatMap((line) => /^ {2}--(\S+)/.exec(line)?.[1] ?? []).sort()).toEqual(
      Object.keys(command.flags)
        .filter((flag) => !command.flags[flag].refused)
        .sort(),
    );
    expect(Object.keys(command.flags).filter((flag) => !command.flags[flag].description)).toEqual([]);
    const [program, first, ...words] = lines.at(-1).match(/'[^']*'|\S+/g);
    expect([lines.at(-2), program, first]).toEqual(["Example:", "workflows", name]);
    expect(() => parseFlags(words, command.flags)).not.toThrow();
  },
);

test("help offers only what the workflow takes", async () => {
  const helpOf = async (name) => {
    printCommandHelp(await workflowCommand(name));
    return printed.splice(0).join("\n");
  };
  expect(await helpOf("land")).not.toContain("--issue ");
  expect(await helpOf("backlog")).not.toContain("--issue ");
  expect(await helpOf("review")).not.toContain("Without it, stdin");
  expect(await helpOf("revise")).toContain("--no-pr ");
});

test("the example of a user's workflow can be pasted into a shell", async () => {
  const cwd = tempDir({
    "a.js": `export const meta = { args: { path: { type: "string", label: "source path", required: true } } }`,
    "b.ts": `import { createWorkflow } from "@workflows/core/flow"; import { Type } from "typebox";
      const input = Type.Object({ n: Type.Integer({ minimum: 2 }), tags: Type.Array(Type.Enum(["x"])), more: Type.Optional(Type.String()) });
      export default createWorkflow({ name: "b", input }).map(() => 1).commit();`,
  });
  expect(exampleOf(await workflowCommand(`${cwd}/a.js`))).toMatch(/ --path SOURCE_PATH --budget 5$/);
  expect(exampleOf(await workflowCommand(`${cwd}/b.ts`))).toContain(` --input '{"n":2,"tags":["x"]}' `);
});

test("--args is JSON, or else the text as it was typed", async () => {
  const cwd = tempDir({
    "a.js": `export const meta = { name: "a" }`,
    "q.txt": "From a file?",
    "list.json": "\uFEFF[1]\r\n",
  });
  const workflow = await describeWorkflow("a.js", { cwd });
  const read = async (args) => (await readArguments(workflow, { values: { args }, positionals: [] }, {})).args;
  const texts = ["What is X?", "[urgent] look", "@ann asks why", ""];
  expect(await Promise.all(texts.map(read))).toEqual(texts);
  const others = ['{"a":1}', "7", '"7"', `@${cwd}/q.txt`, `@${cwd}/list.json`];
  expect(await Promise.all(others.map(read))).toEqual([{ a: 1 }, 7, "7", "From a file?", [1]]);
  for (const slip of ["{a:1}", '["a",]', "[a,b]"]) await expect(read(slip)).rejects.toThrow("looks like JSON");
  await expect(read("@missing.json")).rejects.toThrow("no such file");
});
