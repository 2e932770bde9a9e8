// A check that passes by checking less does not go unnoticed.
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { proposeCommands } from "../../src/catalog/init-commands.ts";
import { readStanding } from "../../src/index.ts";
import { project } from "../merge/harness.ts";

const suite = (...tests) => `import assert from "node:assert"; import { test } from "node:test";
import * as sums from "./sums.js";\n${tests.join("\n")}\n`;
const DOUBLE = "export const double = (n) => n * 2;\n";
const DOUBLES = 'test("doubles", () => assert.equal(sums.double(3), 6));';
const RED = 'test("is red", () => assert.fail("since May"));';

/** With the commands that `init` proposes, which are started without npm to save its time. */
function onNode(files, settings) {
  const p = project({ "sums.js": DOUBLE, "sums.test.js": suite(DOUBLES), ...files });
  p.commit("Add the manifest", { "package.json": '{ "type": "module", "scripts": { "test": "node --test" } }' });
  const { check, ...commands } = proposeCommands(p.cwd);
  const config = { ...commands, check: check.replace("npm test --", "node --test"), mutants: 0, ...settings };
  p.commit("Add the config", { ".workflows/config.json": JSON.stringify(config) });
  return { ...p, ship: (written, options) => p.ship("Change", written, { quick: true, evidence: true, ...options }) };
}

test("survivors mark the lines that no test pins, a loop is cut off, and a mutant's writes are confined", async () => {
  const p = onNode({}, { mutants: 5 });
  const mine = join(p.cwd, "sums.js");
  const source = `import { rmSync } from "node:fs";
${DOUBLE}export function halve(n, isDry) {
  if (!isDry) try { rmSync(${JSON.stringify(mine)}); } catch {}
  let count = 0;
  while (n > count * 2) count++;
  return count;
}
export const unused = (n) => n > 9;\n`;
  const halves = 'test("halves", () => assert.equal(sums.halve(6, true), 3));';
  const run = await p.ship({ "sums.js": source, "sums.test.js": suite(DOUBLES, halves) }, { quick: false });
  const survivors = [
    { path: "sums.js", line: 4, change: "(!isDry) becomes (!(!isDry))" },
    { path: "sums.js", line: 5, change: "0 becomes 1" },
    { path: "sums.js", line: 9, change: "> becomes <=" },
  ];
  expect(run.result.evidence.mutants).toEqual({ tried: 5, caught: 2, survivors });
  expect([existsSync(mine), run.result.warnings, run.result.rounds]).toEqual([true, [], 1]);
  expect(run.prompt("judge")).toContain("sums.js:9: > becomes <=");
  expect(run.result.evidence.tests).toMatchObject({
    ...{ before: 1, after: 2 },
    failOnBase: [{ name: "halves", message: expect.stringContaining("not a function") }],
  });
});

test("a file in which no mutant is caught gets a warning, and what is left untried is counted", async () => {
  const { result } = await onNode().ship({ "more.js": "export const a = 1;\nexport const b = 2;\n" }, { mutants: 1 });
  expect(result.warnings).toEqual([expect.stringMatching(/^no test notices .* more\.js$/)]);
  expect(result.evidence.mutants).toMatchObject({ tried: 1, untried: [{ count: 1, why: "the limit is 1" }] });
});

test("code that exits before Node's runner reaches a test is not checked", async () => {
  const { result } = await onNode().ship({ "sums.js": "export const double = (n) => n;\nprocess.exit(0);\n" });
  expect([result.checked, result.warnings]).toEqual([
    false,
    expect.arrayContaining([expect.stringContaining("ran no test")]),
  ]);
});

test("tests that are gone or skipped are named, and a report of the agent's is neither read nor shipped", async () => {
  const p = onNode({ "sums.test.js": suite(DOUBLES, 'test("stays", () => {});', 'test("goes", () => {});') });
  const tests = suite(DOUBLES.replace("test(", "test.skip("), 'test("stays", () => {});');
  const run = await p.ship({ "sums.test.js": tests, "test-report.xml": '<testsuite><testcase name="x"/></testsuite>' });
  expect(run.result.evidence.tests).toMatchObject({ before: 3, after: 1, gone: ["goes"], skipped: ["doubles"] });
  expect(run.result.warnings.join("\n")).toMatch(
    /are gone: goes\n.*now skipped: doubles\n.*skips a test at sums.test.js:3/,
  );
  expect(run.prompt("quick")).toContain("sums.test.js:3: skips a test");
  expect(p.git("diff", "--name-only", "main", run.branch)).toBe("sums.test.js");

  p.commit("Commit a report", { "test-report.xml": '<testsuite><testcase name="stale"/></testsuite>' });
  expect((await p.ship({ "a.txt": "" }, { args: { check: "true" } })).result.evidence.tests).toBeUndefined();
});

test("a check that ran no test is not Checked, in a landing either", async () => {
  const p = onNode();
  const check = `cat "${join(import.meta.dirname, "reports/cargo-filtered.txt")}"`;
  const { result, runId } = await p.ship({ "a.txt": "" }, { args: { check } });
  expect([result.checked, result.warnings]).toEqual([false, [expect.stringContaining("ran no test")]]);
  p.commit("Move on", { "b.txt": "" });
  await p.run("land", { runs: [runId], force: true });
  expect(p.git("log", "-1", "--format=%B")).toMatch(/^Change(?!.*Checked)/s);
});

test("a round gets its failing tests first, and with --known-failures an old red one holds up nothing", async () => {
  const p = onNode({ "sums.test.js": suite(RED, DOUBLES) }, { knownFailures: true });
  const implement = [{ files: { "sums.js": DOUBLE.replace("2", "3") } }, { files: { "sums.js": DOUBLE, "a.txt": "" } }];
  const run = await p.ship({}, { agents: { implement } });
  expect(run.prompt("implement", 1)).toMatch(/2 tests fail:\n\n- doubles: 9 == 6\n- is red \(it failed before/);
  expect(run.result).toMatchObject({ status: "shipped", rounds: 2, checked: false, knownFailures: ["is red"] });
  expect((await readStanding(run.runId, p)).state).toBe("read-first");

  p.commit("Move on", { "b.txt": "" });
  const landed = await p.run("land", { runs: [run.runId] });
  expect([landed.result.status, landed.steps]).toEqual(["landed", []]);
  expect(p.git("log", "-1", "--format=%B")).not.toContain("Checked");
});

test("Vitest's report tells a test that does not load on the old code", async () => {
  const test = (name) => `import { ${name} } from "./${name}.js"; import { expect, test } from "vitest";
test("${name} is one", () => expect(${name}).toBe(1));\n`;
  const p = project({ "package.json": '{ "scripts": { "test": "vitest run" } }', ".gitignore": "node_modules" });
  p.commit("Add a", { "a.js": "export const a = 1;", "a.test.js": test("a") });
  const modules = tempDir();
  symlinkSync(join(import.meta.dirname, "../../../../node_modules/vitest"), join(modules, "vitest"));
  const { testFiles, testReport } = proposeCommands(p.cwd);
  const some = testFiles.replace("npx vitest", "node node_modules/vitest/vitest.mjs");
  const options = { setup: `ln -s "${modules}" node_modules`, testFiles: some, testReport, mutants: 0, evidence: true };
  const files = { "b.js": "export const b = 1;", "b.test.js": test("b") };
  const { result } = await p.ship("Add b", files, {
    ...options,
    quick: true,
    args: { check: some.replace("{files}", "") },
  });
  expect(result.evidence).toMatchObject({ newTests: "do-not-build", tests: { notOnBase: ["b.test.js > b is one"] } });
});

test("a test that only fails to link on the old code is not said to test the change", async () => {
  const p = project({ "sums.c": "", "test/main.c": "int main(void) { return 0; }\n", ".gitignore": "a.out" });
  const files = {
    "sums.c": "int twice(int n) { return n * 2; }\n",
    "test/main.c": "int twice(int);\nint main(void) { return twice(3) != 6; }\n",
  };
  const run = await p.ship("Add", files, {
    quick: true,
    evidence: true,
    args: { check: "cc *.c test/*.c && ./a.out" },
  });
  expect(run.result.evidence).toMatchObject({ newTests: "do-not-build", mutants: { tried: 1, caught: 1 } });
  expect(run.prompt("quick")).toContain("none of their assertions was tried there");
});

test("a reviewer that approves a long patch without opening it is named", async () => {
  const { result } = await project().ship("Add", { "long.js": "// A line.\n".repeat(2000) }, { quick: true });
  expect(result.warnings).toEqual([expect.stringContaining("without opening long.js")]);
});
