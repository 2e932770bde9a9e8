import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { checkWorkflow, initProject, listWorkflows, readText, resumeRun, startRun } from "../../src/index.ts";
import { scriptedModel, testScript } from "../../src/testing/index.ts";

const withMeta = (meta, args) => testScript({ source: `export const meta = ${meta}\nreturn args` }, { args });

test.each([
  ["{ title: 'x' }", "unknown key title"],
  ["{ description: 1 }", "meta.description must be a string"],
  ["{ args: [] }", "meta.args must be an object"],
  ["{ args: { a: {} } }", "meta.args.a.type must be one of"],
  ["{ args: { a: { type: ['string'] } } }", "meta.args.a.type must be one of"],
  ["{ args: { a: { type: 'json' } } }", "meta.args.a.type must be one of"],
  ["{ args: { a: { type: 'string', help: 'x' } } }", "unknown key help"],
  ["{ args: { a: { type: 'number', default: 0 } } }", "default must be a positive integer"],
  ["{ args: { a: { type: 'text', positional: true }, b: { type: 'text', positional: true } } }", "at most one"],
  ["{ args: { json: { type: 'boolean' } } }", "rename it"],
  ["{ worktree: true, args: { repo: { type: 'string' } } }", "rename it"],
  ["{ exit: { bad: 256 } }", "0 to 255"],
  ["{ name: 'a', args: {} }", "marks a Claude Code script"],
  ["{ name: 'a' + 'b' }", "must be a plain string"],
  ["make()", "object literal"],
])("the meta %s is refused", async (meta, problem) => {
  await expect(withMeta(meta)).rejects.toMatchObject({ code: "bad-meta", message: expect.stringContaining(problem) });
});

const ARGS = `{ args: { s: { type: "string" }, n: { type: "number", default: 3 }, b: { type: "boolean" },
  t: { type: "text", label: "goal", required: true } } }`;

test("arguments get their defaults and stay as typed", async () => {
  expect((await withMeta(ARGS, { t: "1e3" })).result).toEqual({ n: 3, b: false, t: "1e3" });
  expect((await withMeta(ARGS, { t: "007", s: "", n: "12", b: true })).result).toEqual({
    s: "",
    n: 12,
    b: true,
    t: "007",
  });
});

test.each([
  [{}, "missing goal"],
  [{ t: " \n" }, "the goal is empty"],
  [{ t: "x", z: 1 }, "unknown option --z"],
  ...["0", "-1", "1.5", "1e3", ""].map((n) => [{ t: "x", n }, "--n must be a positive integer"]),
])("the arguments %j are bad usage", async (args, message) => {
  await expect(withMeta(ARGS, args)).rejects.toMatchObject({ code: "usage", message });
});

test("the project at the repository's root replaces the package, and a broken script hides no other", async () => {
  const root = tempRepo({
    ".workflows/workflows/ship.js": "export const meta = { description: 'Mine.' }\nreturn prompts.plan()",
    ".workflows/workflows/broken.js": "export const meta = {",
    ".workflows/prompts/plan.md": "My plan.\n$@",
    "deep/file": "",
  });
  const cwd = join(root, "deep");
  expect(await listWorkflows({ cwd })).toMatchObject([
    { name: "backlog" },
    { name: "bare" },
    { name: "broken", problem: expect.stringContaining("broken.js:1") },
    { name: "campaign" },
    { name: "create" },
    { name: "drop" },
    { name: "follow" },
    { name: "land" },
    { name: "learn" },
    { name: "review" },
    { name: "revise" },
    { name: "ship", description: "Mine." },
  ]);
  expect((await startRun("ship", { cwd })).result).toBe("My plan.");
});

test.each([
  ["prompts.nope()", "a uses prompts.nope, which has no template"],
  ["session('nope')", "there is no profile nope"],
  ["agent('x', { as: 'bad' })", "thinking must be one of"],
  ["\nlet a = ;", "a.js:2: syntax error"],
])("check finds the problem in %j", async (source, problem) => {
  const cwd = tempDir({ "a.js": source, ".workflows/agents/bad.md": "---\nthinking: lots\n---\n" });
  await expect(checkWorkflow("a.js", { cwd })).rejects.toThrow(problem);
});

test.each(["return 'dir/prompts.diff'", "// prompts.nope()", "const prompts = []; prompts.push(1)"])(
  "%j calls no prompt",
  async (source) => {
    expect((await testScript({ source })).status).toBe("finished");
  },
);

test("a prompts folder replaces prompts, and one that does not fit leaves no run", async () => {
  const cwd = tempDir({ "a.js": "return prompts.plan()", "good/plan.md": "Other.", "bad/nope.md": "" });
  const runsDir = tempDir();
  await expect(startRun("a.js", { cwd, runsDir, prompts: "bad" })).rejects.toThrow("there is no prompt nope");
  await expect(startRun("a.js", { cwd, runsDir, prompts: "gone" })).rejects.toThrow("there is no prompts folder");
  expect(readdirSync(runsDir)).toEqual([]);
  expect((await startRun("a.js", { cwd, runsDir, prompts: "good" })).result).toBe("Other.");
});

test("a resume uses the scripts and prompts that the run saved", async () => {
  const cwd = tempDir({
    "a.js": "await sh('test -f ready'); return run('child')",
    ".workflows/workflows/child.js": "return prompts.mine()",
    ".workflows/prompts/mine.md": "Old.",
  });
  const { runId } = await startRun("a.js", { cwd });
  writeFiles(cwd, { ready: "", "a.js": "", ".workflows/workflows/child.js": "", ".workflows/prompts/mine.md": "New." });
  expect((await resumeRun(runId)).result).toBe("Old.");
});

test.each([
  ["clean", (text) => text],
  ["with a BOM", (text) => `\uFEFF${text}`],
  ["with CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["with blank lines first", (text) => `\n \n${text}`],
  ["with all three", (text) => `\uFEFF\r\n${text.replaceAll("\n", "\r\n")}`],
])("files saved %s give the same run", async (_, save) => {
  const cwd = tempDir({
    "a.js": save(
      `export const meta = { args: { item: { type: "text" } } }\nreturn agent(prompts.p(args), { as: "x" })`,
    ),
    "item.md": save("# Title\n\nBody\n"),
    ".workflows/prompts/p.md": save("---\ndescription: d\n---\nOne.\nTwo.\n\n$@\n"),
    ".workflows/agents/x.md": save("---\nmodel: a/b\nthinking: low\n---\nBe brief.\n"),
  });
  const args = { item: await readText({ path: join(cwd, "item.md") }, "item") };
  const outcome = await startRun("a.js", { cwd, args, scriptedModel: scriptedModel((r) => `${r.model} ${r.prompt}`) });
  expect(outcome).toMatchObject({ title: "Title", result: "a/b One.\nTwo.\n\n## item\n# Title\n\nBody" });
});

test("init writes a script that runs, and overwrites nothing", async () => {
  const cwd = tempDir({ ".workflows/workflows/jsconfig.json": "mine" });
  expect(initProject({ cwd }).filter((file) => !file.created)).toHaveLength(1);
  expect(readFileSync(join(cwd, ".workflows/workflows/jsconfig.json"), "utf8")).toBe("mine");
  expect((await testScript("hello", { cwd, commands: { ls: "a.txt" } })).result).toMatch(/^Hello.*a\.txt$/s);
});
