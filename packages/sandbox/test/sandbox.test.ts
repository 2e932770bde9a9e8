import * as fc from "fast-check";
import { expect, test } from "vitest";
import { drive, open } from "./drive.ts";

test("hands over requests in order, and outcomes one at a time", async () => {
  const sandbox = await open(`log("go"); return await Promise.race([sh("a"), sh("b", { n: 1 })]);`);
  expect(await sandbox.start()).toEqual({
    requests: [
      { name: "log", args: ["go"] },
      { id: 1, name: "sh", args: ["a"] },
      { id: 2, name: "sh", args: ["b", { n: 1 }] },
    ],
  });
  expect(await sandbox.settle(2, { json: '"B"' })).toEqual({ requests: [], end: { result: "B", unawaited: [] } });
});

test("a call settles once", async () => {
  const sandbox = await open(`await sh(1); await sh(2);`);
  await sandbox.start();
  await sandbox.settle(1, { json: "1" });
  expect(() => sandbox.settle(1, { json: "1" })).toThrow("call 1 is not open");
});

test("a script that returns nothing has the result null", async () => {
  expect((await drive("// nothing")).result).toBe(null);
});

test("a script reads its meta, and may shadow the globals", async () => {
  const source = `export const meta = { a: 1 }; const sh = 2, JSON = 3; function log() { return 4 } return [meta, sh, JSON, log()]`;
  expect((await drive(source)).result).toEqual([{ a: 1 }, 2, 3, 4]);
});

test("any JSON survives the way in and out", async () => {
  const text = fc.string({ unit: fc.constantFrom("\0", "\ud800", "\udc00", "😀", "\ufeff", "\u2028", '"', "\\", "é") });
  await fc.assert(
    fc.asyncProperty(fc.tuple(text, fc.jsonValue()), async (value) => {
      const data = JSON.parse(JSON.stringify(value));
      expect((await drive("return await sh(data)", { data })).result).toEqual(data);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("a lone surrogate that the JSON text does not escape survives", async () => {
  const sandbox = await open("return await sh()");
  await sandbox.start();
  expect((await sandbox.settle(1, { json: '"a\ud800😀"' })).end.result).toBe("a\ud800😀");
});

test("takes data of many MB", async () => {
  expect((await drive("return data.length", { data: "é\n".repeat(4e6) })).result).toBe(8e6);
});

test("drops undefined properties and trailing arguments", async () => {
  const { requests, result } = await drive(
    "await sh(1, undefined, { a: undefined }, undefined); return { b: undefined }",
  );
  expect(requests[0].args).toStrictEqual([1, null, {}]);
  expect(result).toStrictEqual({});
});

test.each([
  ["return () => {}", "it is a function"],
  ["const a = { b: [] }; a.b.push(a); return a", "result.b[0] is a circular reference"],
  ["return { n: 1n }", "result.n is a BigInt"],
  ["return { 'a b': [0, NaN] }", 'result["a b"][1] is NaN'],
  ["return [new Map()]", "result[0] is a Map"],
  ["return { out: sh(1) }", "result.out is a promise; add the missing await"],
])("%s is not JSON", async (source, message) => {
  expect((await drive(source)).error).toEqual({ code: "result-not-json", message: expect.stringContaining(message) });
});

test("a value that appears twice is no cycle, and a Date is its text", async () => {
  expect((await drive("const a = {}; return [a, a, new Date(0)]")).result).toEqual([
    {},
    {},
    "1970-01-01T00:00:00.000Z",
  ]);
});

test("an argument that is not JSON fails that call, and never reaches the host", async () => {
  const { error, requests } = await drive(`const out = sh(1);\nawait sh(["echo", out]);`);
  expect(error.message).toBe("TypeError: argument 1 of sh is not JSON: value[1] is a promise; add the missing await");
  expect(error.location).toBe("flow.js:2");
  expect(requests).toHaveLength(1);
});

test("an untraced call can still fail, and only later calls have a line", async () => {
  const source = `await sh(1);\nawait sh("bad");`;
  const failure = { code: "command-failed", message: "bad broke", call: 2 };
  expect((await drive(source, { untraced: 1 })).error).toEqual({ ...failure, location: "flow.js:2" });
  expect((await drive(source, { untraced: 2 })).error).toEqual(failure);
});

test("a failed call has its message, its code and the line that made it", async () => {
  const caught = await drive(`try { await sh("bad") } catch (e) { return [e instanceof Error, e.message, e.code] }`);
  expect(caught.result).toEqual([true, "bad broke", "command-failed"]);
  const filename = "my (öld) flow.js";
  expect((await drive(`await sh(1);\nconst p = wrapped("bad");\nawait p;`, { filename })).error).toEqual({
    code: "command-failed",
    message: "bad broke",
    location: `${filename}:2`,
    call: 2,
  });
});

test.each([
  ["\nthrow new Error('no')", { message: "no", location: "flow.js:2" }],
  ["\n\nmissing()", { message: "ReferenceError: 'missing' is not defined", location: "flow.js:3" }],
  ["\nawait parallel(5)", { message: expect.stringContaining("TypeError"), location: "flow.js:2" }],
  ["\nJSON.parse('{')", { message: expect.stringContaining("SyntaxError"), location: "flow.js:2" }],
  ["try { await sh('bad') } catch { throw new Error('mine') }", { message: "mine", location: "flow.js:1" }],
  ["throw 'text'", { message: "text" }],
  ["throw { why: 1 }", { message: 'the script threw {"why":1}' }],
  ["throw undefined", { message: "the script threw undefined" }],
  ["const a = {}; a.a = a; throw a", { message: expect.stringContaining("cannot be printed") }],
])("%j is a readable error", async (source, expected) => {
  expect((await drive(source)).error).toEqual({ code: "script-error", ...expected });
});

test("a syntax error ends the first step", async () => {
  expect((await drive("await sh(1);\nlet = = 1")).error).toMatchObject({
    code: "script-syntax",
    location: "flow.js:2",
  });
});

test.each([
  ["a BOM", (text) => `\ufeff${text}`, 0],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n"), 0],
  ["CR", (text) => text.replaceAll("\n", "\r"), 0],
  ["a BOM and a shebang", (text) => `\ufeff#!/usr/bin/env workflows\n${text}`, 1],
  ["blank lines and comments", (text) => `\n// export const meta = 1\n/* a\n */ ${text}`, 3],
])("%s changes nothing", async (_name, save, lines) => {
  const { requests, error } = await drive(save("export const meta = { a: `x\ny` };\nlog(meta.a);\nawait sh('bad');"));
  expect(requests[0].args).toEqual(["x\ny"]);
  expect(error.location).toBe(`flow.js:${4 + lines}`);
});

test.each(["Date()", "new Date()", "Date.now()", "Math.random()", "new (new Date(0).constructor)()"])(
  "%s throws with the reason",
  async (source) => {
    expect((await drive(source)).error).toMatchObject({
      message: expect.stringContaining("the same calls each time"),
      location: "flow.js:1",
    });
  },
);

test("there is no way out", async () => {
  const names = ["setTimeout", "process", "require", "fetch", "performance", "WeakRef", "FinalizationRegistry", "std"];
  expect((await drive("return data.filter((name) => name in globalThis)", { data: names })).result).toEqual([]);
  expect((await drive(`await import("node:fs")`)).error.message).toContain("could not load module");
});

test("100 sandboxes are open at once, and one running out of memory leaves the others well", async () => {
  const source = `const n = await sh(); if (n === 0) for (const a = []; ; ) a.push(new ArrayBuffer(1e6)); return n`;
  const limits = { memoryBytes: 32 * 2 ** 20 };
  const all = await Promise.all(Array.from({ length: 100 }, (_, n) => open(source, n ? {} : { limits })));
  for (const sandbox of all) await sandbox.start();
  const ends = [];
  for (const [n, sandbox] of all.entries()) ends.push((await sandbox.settle(1, { json: `${n}` })).end);
  expect(ends.map((end) => end.result ?? end.error.code)).toEqual(all.map((_, n) => n || "script-memory-limit"));
});

test("a converting call changes its own value, and neither a failure nor another call's", async () => {
  const prelude = `(host) => ({ sh: (text) => host.call("sh", text), loud: (text) => host.converting((it) => it + "!")("sh", text) })`;
  const source = `return Promise.all([loud("a"), sh("b"), loud("bad").catch((error) => error.message), loud(() => {}).catch(() => "refused"), sh("c")]);`;
  expect((await drive(source, { prelude })).result).toEqual(["a!", "b", "bad broke", "refused", "c"]);
});
