import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { tempDir, tempRepo, writeFiles } from "../../../test/support/temp.ts";
import { ask, createTestRun, reply } from "../src/testing/index.ts";
import create from "../workflows/create.workflow.ts";

const FILE = ".pi/workflows/notes.workflow.ts";
const source = (name = "notes") => `import { createStep, createWorkflow } from "@workflows/core/flow";
export default createWorkflow({ name: "${name}" }).then(createStep({ name: "one", run: () => 1 })).commit();\n`;
const approved = reply({ plan: "One step.", approved: true });
const decision = ask([{ key: "decision", header: "Plan", question: "Go ahead?", kind: "text" }]);

function enter(files = {}) {
  const before = process.cwd();
  const root = tempRepo({ "README.md": "", ...files });
  process.chdir(root);
  onTestFinished(() => process.chdir(before));
  return root;
}

async function briefed(name, { design = [approved], drafts = [source()] } = {}) {
  const generate = drafts.map((draft) => reply({ source: draft }));
  return (await createTestRun(create, { agents: { design, generate } })).answer({ goal: "Take notes", name });
}

test("it revises until approved, and generates until the real loader accepts the file", async () => {
  enter();
  const design = [decision, reply({ plan: "Two steps.", approved: false }), decision, approved];
  const drafts = ["export default {", "export default 1;", source("other"), `\`\`\`ts\n${source()}\`\`\``];
  const first = await briefed("notes", { design, drafts });
  const second = await first.answer({ decision: "Make it one step" });
  expect([second.status, existsSync(".pi")]).toEqual(["blocked", false]);
  const done = await second.answer({ decision: "Approve" });

  expect(done.output.report).toEqual([
    `created ${FILE}`,
    "read it, then run it with: workflows notes",
    "or in Pi: /workflow run notes",
  ]);
  expect(done.agent("design").messages[0]).toMatch(/## goal\nTake notes\n.*createAgentStep/s);
  expect(done.agent("generate").messages).toEqual([
    expect.stringContaining("## plan\nOne step."),
    expect.stringMatching(/## error\n\.pi\/workflows\/notes\.workflow\.ts/),
    expect.stringContaining("its default export is not a workflow"),
    expect.stringContaining("must be named notes"),
  ]);
  expect(readFileSync(FILE, "utf8")).toBe(source());
  expect(readdirSync(".pi/workflows")).toEqual(["notes.workflow.ts"]);
});

test("a file that never loads is never written", async () => {
  enter();
  const run = await briefed("notes", { drafts: Array(5).fill("nonsense(") });
  expect([run.status, run.agent("generate").remaining]).toEqual(["crashed", 0]);
  expect(readdirSync(".pi/workflows")).toEqual([]);
});

test.each([
  [' "notes.workflow.ts" ', FILE, "notes"],
  ["my notes", ".pi/workflows/my-notes.workflow.ts", "my-notes"],
  ["заметки", ".pi/workflows/заметки.workflow.ts", "заметки"],
  ["my tools/notes", "my tools/notes.workflow.ts", "notes"],
  ["./notes.ts", "notes.ts", "notes"],
])("the name %j is saved as %s", async (typed, file, name) => {
  enter();
  expect((await briefed(typed, { drafts: [source(name)] })).output).toMatchObject({ file, name });
  expect(readFileSync(file, "utf8")).toBe(source(name));
});

test.each([
  ["$(date) x/notes", "'$(date) x/notes.workflow.ts'"],
  ["-x/notes", "./-x/notes.workflow.ts"],
])("the command that runs %j keeps the path a path", async (typed, word) => {
  enter();
  expect((await briefed(typed)).output.report[1]).toBe(`read it, then run it with: workflows ${word}`);
});

test.each([
  ["notes", "name-taken"],
  ["script", "name-taken"],
  ["ship", "name-taken"],
  ["list", "name-taken"],
  ["./dangling.ts", "name-taken"],
  ["../notes", "outside-project"],
  ["link/new/notes", "outside-project"],
  ["README.md/notes", "bad-name"],
  ["a#b", "bad-name"],
])("the name %j fails with %s, before any model call", async (name, code) => {
  const outside = tempDir();
  enter({ [FILE]: "mine", ".workflows/workflows/script.js": "" });
  symlinkSync(outside, "link");
  symlinkSync(join(outside, "new.ts"), "dangling.ts");
  const run = await briefed(name);

  expect(run).toMatchObject({ status: "crashed", code });
  expect(run.agent("design").messages).toEqual([]);
  expect([readFileSync(FILE, "utf8"), readdirSync(outside)]).toEqual(["mine", []]);
});

test("a file or a link that appears during the interview is left alone", async () => {
  const root = enter();
  const waiting = await briefed("notes", { design: [decision, approved] });
  writeFiles(root, { [FILE]: "mine" });
  expect(await waiting.answer({ decision: "Approve" })).toMatchObject({ status: "crashed", code: "name-taken" });
  expect(readFileSync(FILE, "utf8")).toBe("mine");

  const outside = tempDir();
  const other = await briefed("tools/notes", { design: [decision, approved] });
  symlinkSync(outside, "tools");
  expect(await other.answer({ decision: "Approve" })).toMatchObject({ code: "outside-project" });
  expect(readdirSync(outside)).toEqual([]);
});

test("the example that the agent is shown loads", async () => {
  enter();
  const [, example] = /```ts\n(.*?)```/s.exec(
    readFileSync(new URL("../workflows/create/api.md", import.meta.url), "utf8"),
  );
  expect((await briefed("green", { drafts: [example] })).status).toBe("completed");
});
