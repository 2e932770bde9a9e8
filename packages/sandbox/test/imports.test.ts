import { posix } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { checkSyntax, declaredName, importsOf, isHelper, readMeta, scanFiles } from "../src/index.ts";
import { drive } from "./drive.ts";

const among = (files) => (specifier, importer) => {
  const filename = posix.join(posix.dirname(importer.filename), specifier);
  if (!(filename in files)) throw new Error("there is no such file");
  return { filename, source: files[filename], library: filename.startsWith("lib/") };
};
const run = (source, files, options) => drive(source, { importFile: among(files), ...options });

test("every form of import and export gives what JavaScript gives", async () => {
  const files = {
    "a.js": `export const one = 1, { two, rest: [three = 3] } = { two: 2, rest: [] }
      export default function () { return "anonymous" }
      (function () {})
      export let count = 0
      export function bump() { count++ }
      const hidden = 4; export { hidden as four, hidden as "a b", hidden as then }`,
    "sub/b.js": `export * from "../a.js"; export * as all from "../a.js"; export { default as a } from "../a.js";
      import { one } from "../a.js"; export { one as uno }; export default class Named {}; export const same = Named`,
    "c.js": "const value = await sh('loaded'); export /* c */ default\n(value)",
  };
  const source = `import anonymous, { one, two as deux, three, "a b" as ab, count, bump } from "./a.js"
    export const meta = {}
    bump()
    import Named, * as b from "./sub/b.js"
    [1].forEach(bump)
    return [anonymous(), one, deux, three, ab, count, b.count, b.all.four, b.a(), b.uno, Named === b.same, c, Object.keys(b)]
    import c from "./c.js"`;
  const keys = "a,a b,all,bump,count,default,four,one,same,then,three,two,uno".split(",");
  expect((await run(source, files)).result).toEqual([
    "anonymous",
    1,
    2,
    3,
    4,
    2,
    2,
    4,
    "anonymous",
    1,
    true,
    "loaded",
    keys,
  ]);
});

test("a file that changes between two runs is read anew, and one that does not keeps no state", async () => {
  const source = 'import { next } from "./count.js"; return [next(), next()]';
  const [file, results] = [{ filename: "count.js" }, []];
  for (const start of [0, 0, 10]) {
    file.source = `let count = ${start}; export const next = () => ++count`;
    results.push((await drive(source, { importFile: () => file })).result);
  }
  expect(results.flat()).toEqual([1, 2, 1, 2, 11, 12]);
});

test("each file runs once, after the files that it imports", async () => {
  const graphs = fc.array(fc.uniqueArray(fc.integer({ min: 1, max: 5 }), { maxLength: 3 }), {
    minLength: 6,
    maxLength: 6,
  });
  const property = fc.asyncProperty(graphs, async (steps) => {
    const needs = (n) => steps[n].map((step) => n + step).filter((next) => next < 6);
    const text = (n) =>
      `await sh(${n});${needs(n)
        .map((next) => `import "./${next}.js";`)
        .join("")}`;
    const order = new Set();
    function visit(n) {
      needs(n).forEach(visit);
      order.add(n);
    }
    visit(0);
    const { requests } = await run(text(0), Object.fromEntries(steps.map((_, n) => [`${n}.js`, text(n)])));
    expect(requests.map(({ args }) => args[0])).toEqual([...order]);
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test.each([
  ["\nimport './gone.js'", {}, "flow.js:2", "bad-import", /cannot import \.\/gone\.js: there is no such file/],
  ["import './a.js'", { "a.js": "\n\nexport * from './gone.js'" }, "a.js:3", "bad-import", /gone\.js/],
  [
    "import {\nb } from './a.js'",
    { "a.js": "export const a = 1" },
    "flow.js:2",
    "bad-import",
    /no export b; it exports a/,
  ],
  [
    "import a from './a.js'",
    { "a.js": "export * from './b.js'", "b.js": "export default 1" },
    "flow.js:1",
    "bad-import",
    /no default export/,
  ],
  [
    "import { x } from './a.js'",
    { "a.js": "export * from './b.js'; export * from './c.js'", "b.js": "export let x", "c.js": "export let x" },
    "flow.js:1",
    "bad-import",
    /no export x/,
  ],
  [
    "import './a.js'",
    { "a.js": "import './b.js'", "b.js": "\nimport './a.js'" },
    "b.js:2",
    "bad-import",
    /a\.js → b\.js → a\.js/,
  ],
  ["import './a.js'; return 1", { "a.js": "import './flow.js'", "flow.js": "" }, "a.js:1", "bad-import", /cycle/],
  ["import './a.js'", { "a.js": "\nconst = 1" }, "a.js:2", "script-syntax", /syntax error/],
  ["import './a.js'", { "a.js": "\nreturn 1" }, "a.js:2", "script-syntax", /'return' outside/],
  ["import './a.js'", { "a.js": "import.meta.url" }, "a.js:1", "script-syntax", /import\.meta/],
  ["import a from './a.json' with { type: 'json' }", {}, "flow.js:1", "script-syntax", /only JavaScript/],
  ["if (1) {\nimport './a.js' }", { "a.js": "" }, "flow.js:2", "script-syntax", /top level/],
  ["import { a } from './a.js'\nconst a = 1", { "a.js": "export let a" }, "flow.js:2", "script-syntax", /already/],
])("%j with %j is refused before any code runs", async (source, files, location, code, message) => {
  const { error, requests } = await run(`log(1); ${source}`, files);
  expect([error, requests]).toEqual([{ code, location, message: expect.stringMatching(message) }, []]);
  expect(() => checkSyntax(source, "flow.js", among(files))).toThrow(`${location}: ${error.message}`);
});

const FAILING = {
  "a.js":
    "\ufeffimport {\r\n late } from './lib/s.js'\r\nexport default async () => {\r\n await sh('x')\r\n await sh('bad') }\r\nexport async function through() { await sh('x')\r\n await late() }",
  "lib/s.js": `export { late } from "./t.js"; export const early = () => null.x
    export async function own() { await sh("x"); throw new Error("own") }
    export async function back(callback) { await sh("x"); await callback() }`,
  "lib/t.js": "export async function late() { await sh('x'); await sh('bad') }",
};

test.each([
  ["await a()", "a.js:5"],
  ["await through()", "a.js:7"],
  ["await late()", "flow.js:3"],
  ["await lib.late()", "flow.js:3"],
  ["await lib.own()", "flow.js:3"],
  ["lib.early()", "flow.js:3"],
  ["await Promise.all([lib.back(() => 1),\nlate()])", "flow.js:4"],
  ["await lib.back(() => {\nthrow new Error('mine') })", "flow.js:4"],
  ["late(); await sh('1'); await sh('2'); await sh('3')", "flow.js:3"],
  ["late = 1", "flow.js:3"],
])("the failure of %j is at %s, also in a replay", async (code, location) => {
  const source = `import a, { through } from './a.js'; import { late } from './lib/s.js'\nimport * as lib from './lib/s.js'; await sh("first")\n${code}`;
  expect((await run(source, FAILING)).error.location).toBe(location);
  expect((await run(source, FAILING, { untraced: 2 })).error.location).toBe(location);
});

test("a library's failure that the script catches is handled", async () => {
  const source = "import { late } from './lib/s.js'; try { await late() } catch (error) { return error.code }";
  expect(await run(source, FAILING)).toMatchObject({ result: "command-failed", unawaited: [] });
});

test("the script's own names win in the script, and do not reach a library", async () => {
  const files = { "lib/s.js": "export const go = () => sh(data); export const log = 'imported'" };
  const source =
    "import { go, log } from './lib/s.js'; const sh = 'mine'; data = 'changed'; return [sh, log, await go()]";
  expect((await run(source, files, { data: "given" })).result).toEqual(["mine", "imported", "given"]);
});

test.each([
  "import a from './a.js'\nexport const meta = { name: 'n' }",
  "// c\nimport './a.js'; import * as b from \"./b;.js\" ;\nimport größe, {\n a, // it's\n 'x y' as $c } from './c.js'\nexport const meta = { name: 'n' }",
  "export const meta = { name: 'n' }\nimport a from './a.js'",
])("meta is found in %j", async (source) => {
  expect([await readMeta(source, "a.js"), declaredName(source)]).toEqual([{ name: "n" }, "n"]);
});

test.each([
  ["import { review } from './all.js'", ["reviewer", "shared"]],
  ["import * as all from './all.js'; all.judge()", ["judge", "shared"]],
  ["import * as all from './all.js'; all[name]()", ["judge", "reviewer", "shared"]],
  ["import { run } from './all.js'; run('ship')", []],
])("the scan of %j finds only the profiles %j", (source, profiles) => {
  const files = {
    "all.js": "export * from './stages.js'; export const run = () => 1",
    "stages.js": `const open = () => session("shared")
      export async function review(work) { work.judge({ judge: 1 }); open(); session("reviewer") }
      export const judge = () => [open(), agent("", { as: "judge" })]`,
  };
  const scans = scanFiles(source, "flow.js", among(files));
  expect(scans.flatMap((scan) => [...scan.profiles, ...scan.workflows]).sort()).toEqual(profiles);
});

test.each([
  ["export const a = 1", true, []],
  ["export * from './a.js'; export { b } from'./b.js'", true, ["./a.js", "./b.js"]],
  ["export function broken( {", true, []],
  ["import a from './a.js'; import './a.js'; export const meta = {}; return a", false, ["./a.js"]],
  ["log(1); export const meta = {}", false, []],
  ["await sh(`\nexport const a = 1\nimport './a.js'`)", false, []],
])("%j is a helper: %s, and imports %j", (source, helper, imports) => {
  expect([isHelper(source), importsOf(source)]).toEqual([helper, imports]);
});
