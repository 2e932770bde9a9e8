import { expect, test } from "vitest";
import { reply, testScript } from "../../src/testing/index.ts";

const list = (items) => ({ type: "array", items });
const texts = list({ type: "string" });

test.each([
  [texts, ["a", "b"], ["a", "b"]],
  [texts, [], []],
  [texts, [["a"], ["b"]], ["a"]],
  [texts, ["a miss", ["a"]], ["a"]],
  [texts, ['["a"]'], ["a"]],
  [texts, reply(["a"]), ["a"]],
  [list({ type: "object" }), [{ n: 1 }], [{ n: 1 }]],
  [list({ type: "object" }), [reply([{ n: 1 }])], [{ n: 1 }]],
  [list(texts), [["a"], ["b"]], [["a"], ["b"]]],
  [list({}), [[1], [2]], [1]],
  [{ type: "string" }, "whole", "whole"],
])("for the schema %j, the replies %j answer %j", async (schema, replies, answer) => {
  const source = `return { answer: await agent("go", { schema: ${JSON.stringify(schema)} }) }`;
  expect((await testScript({ source }, { replies: { default: replies } })).result).toEqual({ answer });
});
