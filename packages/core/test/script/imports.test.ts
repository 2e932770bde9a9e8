import { globSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { importsOf } from "@workflows/sandbox";
import { expect, test } from "vitest";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { builtInImports } from "../../src/catalog/imports.ts";
import { readCatalog } from "../../src/catalog/inputs.ts";
import { scanMain } from "../../src/catalog/scan.ts";
import { stripTypes } from "../../src/catalog/strip-types.ts";
import { checkWorkflow, describeWorkflow, listWorkflows, resumeRun, startRun } from "../../src/index.ts";
import { testScript } from "../../src/testing/index.ts";

const OWN = ".workflows/workflows";
const project = (files) =>
  tempDir(Object.fromEntries(Object.entries(files).map(([name, text]) => [`${OWN}/${name}`, text])));

test("a run and its children keep the files that they import, until a reload takes the new ones", async () => {
  const cwd = project({
    "main.js": `import { word } from "./lib/größe 1.js"; return [word, await run("child")];`,
    "child.js": `export const meta = {}; import word from "../../shared.js"; await input("Go?"); return word;`,
    "lib/größe 1.js": "\ufeffexport const word =\r\n'one';\r\n",
    "../../shared.js": "export default 'two'",
  });
  const [kept, reloaded] = [await startRun("main", { cwd }), await startRun("main", { cwd })];
  writeFiles(cwd, {
    "shared.js": "export { word as default } from './more.js'",
    "more.js": "export const word = 'new'",
  });
  await resumeRun(reloaded.runId, { reload: true });
  rmSync(join(cwd, ".workflows"), { recursive: true });
  expect((await resumeRun(kept.runId, { answer: "y" })).result).toEqual(["one", "two"]);
  expect((await resumeRun(reloaded.runId, { answer: "y" })).result).toEqual(["one", "new"]);
});

test.each([
  [
    `\nimport "./gone.js"`,
    "bad-import",
    `${OWN}/main.js:2: cannot import ./gone.js: cannot read ${OWN}/gone.js: there is no such file`,
  ],
  [`import "./a"`, "bad-import", "as in ./a.js"],
  [`import "a.js"`, "bad-import", "write ./a.js"],
  [`import fs from "node:fs"`, "bad-import", "can import only workflows:stages and"],
  [`import { reveiw } from "workflows:stages"`, "bad-import", "has no export reveiw; it exports"],
  [`import "./back.js"`, "bad-import", `${OWN}/back.js:1: the imports form a cycle`],
  [`await run("broken")`, "bad-import", `${OWN}/broken.js:1: cannot import ./gone.js`],
  [`import { ask } from "./a.js"`, "unknown-prompt", `prompts.nothing in ${OWN}/a.js`],
])("check and a start refuse %j", async (main, code, message) => {
  const cwd = project({
    "main.js": main,
    "a.js": "export const ask = () => agent(prompts.nothing())",
    "back.js": "export * from './main.js'",
    "broken.js": "import './gone.js'",
  });
  const refusal = { code, message: expect.stringContaining(message) };
  await expect(checkWorkflow("main", { cwd })).rejects.toMatchObject(refusal);
  await expect(startRun("main", { cwd })).rejects.toMatchObject(refusal);
});

test("check finds a missing profile in an imported file", async () => {
  const cwd = project({
    "main.js": "import { go } from './a.js'",
    "a.js": "export const go = () => session('nobody')",
  });
  await expect(checkWorkflow("main", { cwd })).rejects.toMatchObject({ code: "unknown-profile" });
});

test("only the profiles of the imported stages need credentials", () => {
  const used = (names) => {
    const main = { file: "a.js", text: `import { ${names} } from "workflows:stages"`, builtIn: false };
    return scanMain("a", readCatalog(main, { path: "a.js" }, { cwd: tempDir() })).used.sort();
  };
  expect([used("review"), used("plan, judge")]).toEqual([["reviewer"], ["judge", "planner"]]);
});

test.each(["", "export const meta = { name: 'main' };"])(
  "a failure names the helper's line, or the line that called a stage: %s",
  async (meta) => {
    const cwd = project({
      "helped.js": `import { fail } from "./a.js"; ${meta}\nawait fail()`,
      "a.js": "export async function fail() {\n\nthrow new Error('no') }",
      "staged.js": `import { plan } from "workflows:stages"; ${meta}\n\nawait plan({ item: "Greet" })`,
    });
    expect(await testScript("helped", { cwd })).toMatchObject({ error: "no", location: `${OWN}/a.js:3` });
    expect(await testScript("staged", { cwd, git: {} })).toMatchObject({
      status: "failed",
      location: `${OWN}/staged.js:3`,
    });
  },
);

test("a helper is no workflow and hides none, and builtin: reaches a workflow that the project replaces", async () => {
  const cwd = project({
    "campaign.js": "export const helps = 1",
    "half-written.js": "export function broken( {",
    "ship.js": "return await run('builtin:ship', { item: 'x' }).catch(({ message }) => message)",
  });
  const listed = await listWorkflows({ cwd });
  expect(listed.map(({ name, problem, worktree }) => [name, problem ?? worktree])).toEqual([
    ["backlog", true],
    ["bare", true],
    ["campaign", true],
    ["create", false],
    ["drop", true],
    ["follow", false],
    ["land", true],
    ["learn", true],
    ["review", true],
    ["revise", true],
    ["ship", false],
  ]);
  expect(await describeWorkflow("builtin:ship", { cwd })).toMatchObject({ name: "ship", worktree: true });
  expect((await testScript("ship", { cwd })).result).toMatch(/^child run .* failed: .*ship/);
  await expect(describeWorkflow("builtin:nothing", { cwd })).rejects.toThrow(
    "the built-in workflows are backlog, bare, campaign, create, drop, follow, land, learn, review, revise, ship",
  );
});

test("a linked script imports from beside its real file, and a file runs once by whichever path", async () => {
  const shared = tempDir({
    "main.js": "import { a } from './a.js'; import { a as b } from './link.js'; return a === b",
    "a.js": "export const a = {}",
  });
  symlinkSync("a.js", join(shared, "link.js"));
  const cwd = tempDir();
  symlinkSync(join(shared, "main.js"), join(cwd, "main.js"));
  expect((await testScript("./main.js", { cwd })).result).toBe(true);
});

test("the test kit's scripts stand in for imported files", async () => {
  const source = "import word from './word.js'; return [word, await run('child')]";
  const scripts = { word: "export default 'given'", child: "import word from './word.js'; return word" };
  expect((await testScript({ source }, { cwd: tempDir(), scripts })).result).toEqual(["given", "given"]);
});

test("the imports of each built-in script are found without parsing it", () => {
  const files = globSync(join(import.meta.dirname, "../../workflows/{,stages/**/}*.ts"));
  expect(files.length).toBeGreaterThan(30);
  for (const file of files) {
    const text = stripTypes(readFileSync(file, "utf8"), file);
    expect(builtInImports(text), file).toEqual(importsOf(text));
  }
});

test("an optional call of a variable works in a script with imports, and in what it imports", async () => {
  const cwd = project({
    "main.js": "import { add, none, use } from './a.js'\nnone?.()\nreturn [add?.(1, add?.(2, 3)), none?.(1), use()]",
    "a.js": "export const add = (a, b) => a + b; export let none; export const use = () => add?.(...[4, 5])",
  });
  expect((await testScript("main", { cwd })).result).toEqual([6, null, 9]);
});

test.each([
  ['await sh("make")', false],
  ['await run("ship")', true],
  ['await globalThis["r" + "un"]("ship")', true],
  ['import { begin } from "workflows:stages"', true],
])("the run of %s saves the other workflows: %s", (text, all) => {
  const { scripts } = readCatalog({ file: "a.js", text, builtIn: false }, { path: "a.js" }, { cwd: tempDir() });
  expect("ship" in scripts).toBe(all);
});
