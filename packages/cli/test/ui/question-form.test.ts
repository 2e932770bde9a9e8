import { formOf } from "@workflows/core";
import { expect, test } from "vitest";
import { answerFrom } from "../../src/ui/question-form.ts";

const answer = (question, fields) =>
  answerFrom({ id: 1, question: "Which?", ...question }, new URLSearchParams(fields));

test.each([
  [undefined, "text", "--so\r\nit is", "--so\nit is"],
  [{ type: "number" }, "number", "0.5", "0.5"],
  [{ type: "boolean" }, "one", "1", "false"],
  [{ enum: ["red", null] }, "one", "1", "null"],
  [{ anyOf: [{ const: "a", title: "First" }, { const: "b" }] }, "one", "0", "a"],
  [{ type: "array", items: { type: "string" } }, "lines", " a, b \r\n\r\nc", '["a, b","c"]'],
  [{ type: "array", items: { type: "object" } }, "json", '[{ "a": 1 }]', '[{"a":1}]'],
])("the schema %j gets a control of the kind %s", (schema, kind, typed, sent) => {
  expect(formOf({ schema })).toMatchObject([{ kind }]);
  expect(answer({ schema }, { "field-0": typed })).toBe(sent);
});

test("a missing value and broken JSON are named, and an optional object is left out whole", () => {
  const inner = { type: "object", properties: { a: { type: "string" } }, required: ["a"] };
  const schema = { type: "object", properties: { rules: { title: "Rules" }, inner }, required: ["rules"] };
  expect(() => answer({ schema }, {})).toThrow("Rules needs a value");
  expect(() => answer({ schema }, { "field-0": "{" })).toThrow("Rules must be JSON");
  expect(answer({ schema }, { "field-0": "{}", "field-1": " " })).toBe('{"rules":{}}');
});

test("a questionnaire is answered by its keys, with the user's own words where it allows them", () => {
  const options = [
    { value: "pg", label: "Postgres", recommended: true },
    { value: "lite", label: "SQLite" },
  ];
  const questions = [
    { key: "db.kind", header: "Store", question: "Which store?", kind: "single", options, allowOther: true },
    { key: "also", header: "Also", question: "", kind: "multi", options },
  ];
  const question = { questionnaire: { questions } };
  expect(formOf(question)).toMatchObject([{ label: "Which store?", preset: "pg" }, { label: "Also" }]);
  const given = "field-0=0&field-0-other=Redis&field-1=0&field-1=1";
  expect(JSON.parse(answer(question, given))).toEqual({ "db.kind": "Redis", also: ["pg", "lite"] });
});

test("Enter adds nothing to an answer, an optional choice without a tick is left out, and limits are told", () => {
  const tags = { type: "array", items: { enum: ["a"] }, minItems: 1 };
  const schema = { type: "object", properties: { version: { type: "string", maxLength: 9 }, tags } };
  expect(answer({ schema }, { "field-0": "2.0.1\r\n" })).toBe('{"version":"2.0.1"}');
  expect(formOf({ schema }).map(({ hint }) => hint)).toEqual([
    "Give at most 9 characters.",
    "Give at least 1 of them.",
  ]);
});
