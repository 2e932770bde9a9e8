import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { tempDir, tempRepo } from "../../../../test/support/temp.ts";
import { checkWorkflow, startRun } from "../../src/index.ts";
import { raw, scriptedModel, usage } from "../../src/testing/index.ts";
import { claude, run } from "./harness.ts";

test("the nearest .claude folder wins, and agents may lie in subfolders", async () => {
  const script = (place) => claude(`return ["${place}", await agent("a", { agentType: "scout" })]`, "look");
  const root = tempRepo({
    ".claude/workflows/look.js": script("root"),
    ".claude/workflows/only.js": claude("return 1", "only"),
    ".claude/agents/team/deep/file.md": "---\nname: scout\nmodel: p/root\n---\nLook.",
    "app/.claude/workflows/other.js": script("app"),
    "app/.claude/agents/more/scout.md": "---\nmodel: p/app\n---\nLook.",
    "app/src/a.c": "",
  });
  const result = async (name, folder) =>
    (await startRun(name, { cwd: join(root, folder), scriptedModel: scriptedModel(({ model }) => model) })).result;
  expect(await result("look", ".")).toEqual(["root", "p/root"]);
  expect(await result("look", "app/src")).toEqual(["app", "p/app"]);
  expect(await result("only", "app/src")).toBe(1);
});

test("the tokens of an agent that gives null count toward the budget", async () => {
  const body = `return [await agent("a", { schema: { type: "string" } }), budget.spent()]`;
  expect((await run(body, { replies: () => usage(raw("no"), 10) })).result).toEqual([null, 30]);
});

test("setTimeout is a sleep that a resume does not repeat, and can be cleared", async () => {
  const body = `const fired = [];
    clearTimeout(setTimeout(() => fired.push("cleared"), 1));
    setTimeout(() => fired.push("after the end"), 3600000);
    fired.push(await new Promise((resolve) => setTimeout(resolve, 20, "woke")));
    await new Promise((resolve) => setTimeout(resolve));
    return [...fired, await agent("a")]`;
  const cwd = tempDir({ "a.js": claude(body) });
  const warnings = [];
  const onEvent = (event) => event.type === "warning" && warnings.push(event.message);
  expect((await startRun("a.js", { cwd, onEvent, scriptedModel: scriptedModel(() => "a") })).result).toEqual([
    "woke",
    "a",
  ]);
  expect(warnings).toEqual([]);
  const stopped = await run(`await new Promise((done) => setTimeout(done, 5)); return agent("a")`, { stopAt: 2 });
  expect([stopped.calls[0].kind, (await stopped.resume()).ran]).toEqual(["sleep", ["ask default"]]);
  expect((await run(`await new Promise(() => setTimeout(() => { throw new Error("late") }))`)).error).toMatch(/^late/);
});

test.each([[{}], [{ numeric: true }], [{ sensitivity: "base" }], [{ caseFirst: "upper" }]])(
  "localeCompare with %j orders as Node does",
  async (options) => {
    const word = fc.string({ unit: fc.constantFrom(..."aAbBeEzZéÉèñüø0129 _-./()$@ж"), maxLength: 4 });
    const words = [
      "README",
      "a",
      "a10",
      "a9",
      "Résumé",
      "resume",
      "straße",
      "strasse",
      ...(await fc.sample(word, { seed: 5, numRuns: 120 })),
    ];
    const expected = words.toSorted((a, b) => a.localeCompare(b, "en", options));
    const body = `return args.words.sort((a, b) => a.localeCompare(b, undefined, args.options))`;
    expect((await run(body, { args: { args: { words, options } } })).result).toEqual(expected);
  },
);

test("a name in an ordinary script's meta is named as the cause", async () => {
  const cause = expect.stringMatching(/sh.*meta\.name marks a Claude Code script.*remove name from meta/);
  const own = `const run = (git) => git.x(); const o = { ok: 1 }; o.exec(); run(); if (typeof sh === "function") sh("x")`;
  const cwd = tempDir({ "a.js": claude(`await sh("true")`), "own.js": claude(own) });
  await expect(checkWorkflow("a.js", { cwd })).rejects.toMatchObject({ code: "bad-meta", message: cause });
  expect((await checkWorkflow("own.js", { cwd })).dialect).toBe("claude");
  expect((await run(`await sh("true")`)).error).toEqual(cause);
  expect((await run(`await parallel([() => sh("true")])`)).lines).toEqual([cause]);
});
