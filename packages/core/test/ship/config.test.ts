import * as fc from "fast-check";
import { Value } from "typebox/value";
import { expect, test } from "vitest";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { readConfig } from "../../src/catalog/config.ts";
import schema from "../../starter/config.schema.json" with { type: "json" };

const cwd = tempDir();

function read(text) {
  writeFiles(cwd, { ".workflows/config.json": text });
  return readConfig(cwd, ["judge", "planner"]);
}

test.each([
  ['{ "chek": "x" }', 'unknown key "chek"; the keys are check, setup, budget, concurrency, models'],
  ['{ "budget": "5" }', "budget must be a positive number"],
  ['{ "budget": 1e999 }', "budget must be a positive number"],
  ['{ "models": { "juge": "a/b" } }', 'unknown profile "juge"; the profiles are judge, planner'],
  ['{ "check": "x", }', "no comments or trailing commas"],
  ["[]", "it must hold an object"],
])("names what is wrong with %s", (text, problem) => {
  expect(() => read(text)).toThrow(problem);
});

test("reads a file with a BOM and CRLF, and an empty one", () => {
  expect(read('\uFEFF\r\n{\r\n"check": "make 試験"\r\n}\r\n')).toEqual({ check: "make 試験" });
  expect(read("\n")).toEqual({});
});

test("accepts exactly what its JSON Schema accepts", () => {
  const scalars = ["", "make", "a/b", "a/", "/b", "a b/c", 0, -1, 0.5, 3, 1e300, true, null];
  const value = fc.constantFrom(...scalars, [], {}, ...scalars.map((judge) => ({ judge })));
  const key = fc.constantFrom(...Object.keys(schema.properties), "Check", "constructor");
  const agrees = fc.property(fc.dictionary(key, value, { maxKeys: 2 }), (config) => {
    const text = JSON.stringify(config);
    if (Value.Check(schema, JSON.parse(text))) read(text);
    else expect(() => read(text)).toThrow(expect.objectContaining({ code: "bad-config" }));
  });
  fc.assert(agrees, { seed: 1, numRuns: 800 });
});
