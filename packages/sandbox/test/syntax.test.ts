import { expect, test } from "vitest";
import { checkSyntax, declaredName, readMeta, scanScript } from "../src/index.ts";

test.each([
  ["export const meta = { a: 'x', \"b\": [1, true, null, `t`], }\nfor (;;);", { a: "x", b: [1, true, null, "t"] }],
  ["\ufeff#!/bin/x\r\n\r\n// c\r\nexport /* c */ const meta={ a: `1\r\n2` }", { a: "1\n2" }],
  ["export const meta = { n: -1, s: 'a' + 'b', ...{ u: undefined } }; throw 1", { n: -1, s: "ab" }],
  ["export const meta = {}; this is not checked", {}],
  ["export const meta = {}, other = 1", {}],
  ["// export const meta = {}\nreturn 'export const meta = {}'", undefined],
  ["", undefined],
])("reads the meta of %j", async (source, meta) => {
  expect(await readMeta(source, "a.js")).toStrictEqual(meta);
});

test.each([
  ["log(1);\nexport const meta = {}", "bad-meta", /^a\.js:2: .*before any other code/],
  ["export let meta = {}", "bad-meta", /^a\.js:1: .*export const meta/],
  ["\nexport const meta = make()", "bad-meta", /^a\.js:2: .*object literal/],
  ["\nexport const meta = {\n a: later }; const later = 1", "bad-meta", /^a\.js:3: .*'later' is not defined/],
  ["export const meta = { a() {} }", "bad-meta", /^a\.js:1: .*\.a is a function/],
  ["export const meta = {\n a: 1\n b: 2 }", "script-syntax", /^a\.js:3: /],
])("refuses the meta of %j", async (source, code, message) => {
  await expect(readMeta(source, "a.js")).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});

test.each([
  ["\nconst = 1", /^a\.js:2: syntax error/],
  ["if (a) {\n b()\n\n", /^a\.js:2: .*unclosed bracket/],
  ["\nimport fs from 'node:fs'", /^a\.js:2: .*cannot import/],
  ["await import('x')", /^a\.js:1: .*cannot import/],
  ["export default 1", /^a\.js:1: .*exports only/],
])("names the syntax error in %j", (source, message) => {
  expect(() => checkSyntax(source, "a.js")).toThrow(message);
});

test("top-level await and return are good syntax", () => {
  expect(() => checkSyntax("export const meta = {}\nfor await (const a of b) await a; return 1", "a.js")).not.toThrow();
});

test("the scan finds literal prompts and profiles, once each, in code alone", () => {
  const source = `
    // prompts.comment() session("comment")
    const path = "prompts.text() as: 'text'" + prompts.diff + other.prompts.nested() + /prompts.regex()/;
    await agent(\`\${prompts.plan({})}\`, { as: "planner" });
    session('judge').ask(prompts["fix-it"](), { "as": \`quoted\` });
    prompts[name](); session(name); session(); agent(prompts.plan(), { as: name });`;
  expect(scanScript(source)).toMatchObject({ prompts: ["plan", "fix-it"], profiles: ["planner", "judge", "quoted"] });
});

test.each([
  ["agent(p)", true],
  ["agent(p, { schema })", true],
  ["session()", true],
  ["agent(p, { as: name })", false],
  ["agent(p, { ...options })", false],
  ["agent(p, options)", false],
  ["session(name)", false],
])("the scan says whether %s needs the default profile", (source, defaultProfile) => {
  expect(scanScript(`${source}; run("ship"); run(name)`)).toMatchObject({ defaultProfile, workflows: ["ship"] });
});

test.each([
  ["// c\nexport const meta = { 'name': `a`, n: 1 + 1 }", "a"],
  ["export const meta = { args: { name: 'a' } }", undefined],
  ["export const meta = { name: 'a' + 'b' }", undefined],
  ["export const meta = { name: ", undefined],
])("the declared name of %j is %j", (source, name) => {
  expect(declaredName(source)).toBe(name);
});
