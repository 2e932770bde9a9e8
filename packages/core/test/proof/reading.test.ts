// The files in reports/ are what those runners wrote for three tests, of which one fails and one is skipped.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { mutantsOf } from "../../src/proof/mutants.ts";
import { TestOutput } from "../../src/proof/test-output.ts";
import { readReports } from "../../src/proof/test-report.ts";
import { weakenings } from "../../src/proof/weakenings.ts";

const saved = (name) => readFileSync(join(import.meta.dirname, "reports", name), "utf8");
const numbered = (text) => (text ? text.split("\n").map((one, index) => ({ line: index + 1, text: one })) : []);
const edit = (path, added, removed) => ({
  path,
  status: "modified",
  added: numbered(added),
  removed: numbered(removed),
});
const failure = (name) => [{ name, message: expect.stringContaining("one is not two") }];
function read(text) {
  const top = tempDir({ "my reports/a.xml": text });
  return readReports({ top, cwd: top }, "my reports/*.xml");
}
function output(text) {
  const seen = new TestOutput();
  for (const byte of Buffer.from(`${text}\n`)) seen.add(Buffer.of(byte));
  return seen;
}

test.each([
  ["jest.xml", "sums adds", "sums is <wrong>", "sums waits"],
  ["mocha.xml", "sums > adds", "sums > is <wrong>", "sums > waits"],
  ["pytest.xml", "test_sums > test_adds", "test_sums > test_is_wrong", "test_sums > test_waits"],
])("%s is read, also with a BOM and CRLF, and not when it is cut short", async (file, passed, failed, skipped) => {
  const tests = { passed: [passed], failed: failure(failed), skipped: [skipped] };
  expect(await read(saved(file))).toEqual(tests);
  expect(await read(`\uFEFF${saved(file).replaceAll("\n", "\r\n")}`)).toEqual(tests);
  expect(await read(saved(file).slice(0, -30))).toBeUndefined();
});

test("Cargo's tests are read from its output", () => {
  expect(output(saved("cargo.txt")).tests).toEqual({
    passed: ["adds"],
    failed: failure("is_wrong"),
    skipped: ["waits"],
  });
});

test.each([
  [saved("cargo-filtered.txt"), true],
  [saved("cargo.txt") + saved("cargo-filtered.txt"), false],
  ["ℹ tests 0\nℹ pass 0", true],
  ["ok  \tsums\t0.002s [no tests to run]", true],
  ["ok  \tsums\t0.002s\n?   \tsums/cmd\t[no test files]", false],
  ["  0 passing (1ms)", true],
  ["Ran 0 tests in 0.000s", true],
  ["2 skipped in 0.01s", true],
  ["1 passed, 2 skipped in 0.01s", false],
  ["All is well", false],
])("whether a runner has said that it ran no test: %#", (text, ranNone) => {
  expect(output(text).ranNone).toBe(ranNone);
});

test.each([
  ["src/lib.rs", "    #[ignore]", "", "skips a test"],
  ["src/lib.rs", "assert_eq!(double(2), 5);", "assert_eq!(double(2), 4);", "changes an assertion"],
  ["a.ts", "// @ts-nocheck", "", "silences a checker"],
  ["a.py", "x = f()  # type: ignore", "x = f()", "silences a checker"],
  ["a.go", "//nolint:errcheck", "", "silences a checker"],
  ["A.java", '@SuppressWarnings("all")', "", "silences a checker"],
  ["a.c", '#pragma GCC diagnostic ignored "-Wall"', "", "silences a checker"],
  ["test/a.cs", '[Fact(Skip = "later")]', "[Fact]", "skips a test"],
  ["test/a.rb", '  xit "adds" do', '  it "adds" do', "skips a test"],
  ["test/a.php", "$this->markTestSkipped();", "", "skips a test"],
  ["test/a.js", 'it.only("adds", () => {', 'it("adds", () => {', "runs some tests alone"],
  ["test/a.js", "", "  expect(sum).toBe(2);", "removes an assertion"],
  ["test/a.py", "def test_sum():\n    sum([1])", "", "adds a test without an assertion"],
  ["tsconfig.json", '"strict": false,', '"strict": true,', "loosens the settings of a checker"],
  ["tsconfig.json", '"target": "es2024",', '"target": "es2020",', "edits the settings of a checker"],
  ["package.json", '"test": "jest || true"', '"test": "jest"', "loosens the settings of a checker"],
  [".github/workflows/ci.yml", "", "      - run: npm test", "loosens the settings of CI"],
  [".github/workflows/ci.yml", "- run: npm test # node 22", "- run: npm test # node 20", "edits the settings of CI"],
  ["package.json", '"version": "2.0.0"', '"version": "1.0.0"', undefined],
  ["a.py", "y = g()  # noqa", "y = f()  # noqa", undefined],
  ["test/a.js", "  expect(sum).toBe(3);", "  expect(sum).toBe(2);", undefined],
  ["README.md", "Use it.only to focus.", "", undefined],
])("in %s, %j for %j: %s", (path, added, removed, what) => {
  const found = weakenings([edit(path, added, removed)], path.startsWith("test/") ? [path] : []);
  expect(found.map((one) => [one.what, one.line])).toEqual(what ? [[what, 1]] : []);
});

test("new assertions elsewhere in a file do not make up for one that was deleted", () => {
  const [added, removed] = [[{ line: 30, text: "t.equal(b, 2);" }], [{ line: 4, text: "t.equal(a, 1);" }]];
  const found = weakenings([{ path: "test/a.js", status: "modified", added, removed }], ["test/a.js"]);
  expect(found).toMatchObject([{ what: "removes an assertion", line: 4 }]);
});

test.each([
  ["a.js", 'const é = "ü" + (a < b);', "< becomes >="],
  ["a.tsx", "const a = <b>{c && d}</b>;", "&& becomes ||"],
  ["a.py", "if a: pass", "a becomes not (a)"],
  ["a.go", "package a; func f() int { return a * b }", "* becomes /"],
  ["a.rs", "fn f() -> bool { true }", "true becomes false"],
  ["A.java", "class A { void f() { if (a) g(); } }", "(a) becomes (!(a))"],
  ["a.c", "int f() { return 7; }", "7 becomes 8"],
  ["a.cs", "class A { int F() => a - b; }", "- becomes +"],
  ["a.rb", "a == b", "== becomes !="],
  ["a.php", "<?php return f($a);", "f($a) becomes null"],
  ["a.js", "console.log(a + 1);"],
  ["a.js", 'throw new Error("No " + (a + 1));'],
  ["a.py", '__version__ = "1.2.0"'],
  ["a.ts", "type A = 1 | true;"],
  ["a.d.ts", "export const a = 1;"],
  ["a.py", '"""Adds 1 + 1."""'],
  ["a.go", "// Code generated by a tool. DO NOT EDIT.\npackage a; var a = 1"],
  ["a.rs", "#[cfg(test)] mod tests { fn f() -> bool { true } }"],
  ["docs/a.js", "a < b;"],
])("the mutant of %s with %j", async (path, source, change = undefined) => {
  const mutants = await mutantsOf([edit(path, source)], async () => source);
  expect(mutants.map((one) => one.change)).toEqual(change ? [change] : []);
  const [from, to] = change?.split(" becomes ") ?? [];
  const places = [...source].flatMap((_, at) => (source.startsWith(from, at) ? at : []));
  const made = places.map((at) => source.slice(0, at) + to + source.slice(at + from.length));
  if (change) expect(made).toContain(mutants[0].make());
});
