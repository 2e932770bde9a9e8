import { expect, test } from "vitest";
import { runScript } from "../src/index.ts";

const cause = Object.assign(new Error("no such user"), { code: "not-found" });
const fail = () => Promise.reject(cause);

test("runs sync and async functions", async () => {
  const functions = { add: (a, b) => a + b, twice: async (n) => 2 * n, nothing() {} };
  expect(await runScript("return [await twice(await add(1, 2)), await nothing()]", { functions })).toEqual([6, null]);
});

test("a function's error keeps its code and cause, and gains the line", async () => {
  await expect(runScript("\nawait fail()", { functions: { fail }, filename: "u.js" })).rejects.toMatchObject({
    code: "not-found",
    message: "u.js:2: no such user",
    cause,
  });
});

test("calls that the script did not await still run, and their failure counts", async () => {
  const saved = [];
  const functions = { fail, save: (n) => new Promise((resolve) => setImmediate(() => resolve(saved.push(n)))) };
  await runScript("[1, 2].forEach(async (n) => await save(n))", { functions });
  expect(saved).toEqual([1, 2]);
  await expect(runScript("fail()", { functions })).rejects.toMatchObject({ code: "unhandled-failure", cause });
});

test("an abort ends the wait for a function", async () => {
  const controller = new AbortController();
  const hang = () => new Promise(() => setImmediate(() => controller.abort(cause)));
  await expect(runScript("await hang()", { functions: { hang }, signal: controller.signal })).rejects.toBe(cause);
});
