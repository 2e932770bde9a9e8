import * as fc from "fast-check";
import { Value } from "typebox/value";
import { expect, test } from "vitest";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { configSchema, readConfig } from "../../src/catalog/config.ts";
import { withChanges, withOverrides } from "../../src/runs/settings.ts";

const cwd = tempDir();

function read(text) {
  writeFiles(cwd, { ".workflows/config.json": text });
  return readConfig(cwd, ["judge", "planner"]);
}

test.each([
  ['{ "chek": "x" }', /unknown key "chek"; the keys are .*check, checkRetries/],
  ['{ "min-score": 0.5 }', 'write it as "minScore"'],
  ['{ "noEvidence": true }', 'write it as "evidence": false'],
  ['{ "title": "x" }', 'unknown key "title"'],
  ['{ "budget": "5" }', "budget must be a positive number"],
  ['{ "budget": 1e999 }', "budget must be a positive number"],
  ['{ "deadline": 30 }', "deadline must be a duration such as 90s, 30m or 8h"],
  ['{ "protect": "docs/**" }', "protect must be a list of globs"],
  ['{ "models": { "juge": "a/b" } }', 'unknown profile "juge"; the profiles are judge, planner'],
  ['{ "check": "x", }', "no comments or trailing commas"],
  ["[]", "it must hold an object"],
])("names what is wrong with %s", (text, problem) => {
  expect(() => read(text)).toThrow(problem);
});

test("reads a file with a BOM and CRLF, and refuses an empty one", () => {
  expect(read('\uFEFF\r\n{\r\n"check": "make 試験"\r\n}\r\n')).toEqual({ check: "make 試験" });
  expect(() => read("\uFEFF\n")).toThrow("no check, no budget and no confinement");
  expect(read("{}")).toEqual({});
});

test("accepts exactly what its JSON Schema accepts", () => {
  const schema = configSchema();
  const texts = ["", "make", "a/b", "a/", "/b", "a b/c", "repo", "0", "0s", "30", "1.5h", "1h30m", "8 h"];
  const scalars = [...texts, 0, -1, 0.5, 3, 1e300, true, null];
  for (const key of [...Object.keys(schema.properties), "Check", "constructor"]) {
    for (const value of [...scalars, [], ["a"], [1], {}, { judge: "a/b" }, { judge: "a" }, { judge: 3 }]) {
      const text = JSON.stringify({ [key]: value });
      if (Value.Check(schema, JSON.parse(text))) read(text);
      else expect(() => read(text), text).toThrow(expect.objectContaining({ code: "bad-config" }));
    }
  }
});

test("a key and the option of its name save the same, and the option wins", () => {
  const given = { protect: ["a/**"], evidence: false, checkRetries: 0, minScore: 0, patience: "0", deadline: "8h" };
  const saved = { protect: ["a/**"], evidence: false, checkRetries: 0, minScore: 0, patienceMs: 0, deadlineMs: 288e5 };
  expect(read(JSON.stringify(given))).toEqual(saved);
  expect(withOverrides({}, given)).toEqual(saved);
  const options = { protect: "", evidence: true, minScore: ".5", deadline: undefined, branch: "b" };
  expect(withOverrides(saved, options)).toEqual({ ...saved, protect: [], evidence: true, minScore: 0.5 });
});

test("a duration is the sum of its parts", async () => {
  const part = fc.integer({ min: 1, max: 99 });
  const adds = fc.property(part, part, part, (h, m, s) => {
    const { commandTimeoutMs } = withOverrides({}, { commandTimeout: `${h}h${m}m${s}s` });
    expect(commandTimeoutMs).toBe(Date.UTC(1970, 0, 1, h, m, s));
  });
  await fc.assert(adds, { seed: 1, numRuns: 50 });
});

test.each([
  [{ deadline: "30" }, "--deadline must be a duration"],
  [{ deadline: "0s" }, "--deadline must be a duration"],
  [{ patience: "25d" }, "up to 24d"],
  [{ minScore: "50" }, "--min-score must be a number from 0 to 1"],
  [{ minScore: "" }, "--min-score must be a number from 0 to 1"],
  [{ checkRetries: "-1" }, "--check-retries must be a whole number"],
  [{ message: "conventional" }, "--message must be item or repo"],
  [{ title: "one\n\nChecked: two" }, "--title must be one line"],
  [{ title: " " }, "--title must be one line"],
  [{ fallbackModel: "haiku" }, "--fallback-model must be a model"],
])("refuses %j", (options, problem) => {
  expect(() => withOverrides({}, options)).toThrow(problem);
});

test("a resume replaces the check, and cannot move the run", () => {
  expect(withChanges({ check: "old" }, { check: "" })).toEqual({ check: "old", replacedCheck: "" });
  expect(withChanges({ replacedCheck: "new" }, { signoff: true })).toEqual({ replacedCheck: "new", signoff: true });
  expect(() => withChanges({}, { dir: "web" })).toThrow("--dir cannot change once the run exists");
});
