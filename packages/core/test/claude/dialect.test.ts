import { expect, test } from "vitest";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { checkWorkflow, listWorkflows, resumeRun, startRun } from "../../src/index.ts";
import { raw, scriptedModel, throws, usage } from "../../src/testing/index.ts";
import { claude, run } from "./harness.ts";

test.each([[undefined], [null], [0], ["007"], [[1, 2]], [{ repo: "a", prompts: 1 }]])(
  "args can be %j",
  async (args) => {
    const echo = "return { kind: typeof args, args }";
    const expected = args === undefined ? { kind: "undefined" } : { kind: typeof args, args };
    expect((await run(echo, { args: { args } })).result).toEqual(expected);
    const child = await run("return workflow('echo', args)", { args: { args }, scripts: { echo: claude(echo) } });
    expect(child.result).toEqual(expected);
  },
);

test.each([
  ["a provider error", throws("overloaded"), null],
  ["no answer", raw("no tool call"), null],
  ["five answers that miss the schema", 5, "answer-invalid"],
])("after %s the script goes on, and a resume runs the agent again", async (_, turn, seen) => {
  const a = `await agent("a", { label: "a", schema: { type: "string" } }).catch((error) => error.code)`;
  const body = `return [${a}, await agent("b", { label: "b" })]`;
  const replies = { a: () => turn, b: () => "fine" };
  expect((await run(body, { replies })).result).toEqual([seen, "fine"]);
  const first = await run(body, { replies, stopAt: 2 });
  expect(first.lines.some((line) => line.startsWith("warning: agent a gives null: "))).toBe(seen === null);
  const again = await first.resume({ stopAt: 2 });
  expect(again.ran).toContain("ask a");
  expect(await again.resume({ replies: () => "fine" })).toMatchObject({
    result: ["fine", "fine"],
    ran: ["ask a", "ask b"],
  });
});

test("a throw makes one item null and skips its later stages", async () => {
  const { result, lines } = await run(`return [
    await parallel([() => agent("a"), () => { throw new Error("no") }, () => workflow("missing")]),
    await pipeline([1, 2], (n) => { if (n === 1) throw "odd"; return n * 10 }, (v, n, i) => agent([v, n, i].join())),
  ]`);
  expect(result).toEqual([
    ["a", null, null],
    [null, "20,2,1"],
  ]);
  expect(lines).toContain("warning: item 0 of pipeline is null: odd");
});

test.each([
  ["provider-exhausted", { replies: () => throws(Object.assign(new Error("quota"), { exhausted: true })) }],
  ["budget-exhausted", { replies: () => usage("ok", 1, 2), budget: 1 }],
  ["token-budget-exhausted", { replies: () => usage("ok", 100), args: { "token-budget": 100 } }],
])("%s stops the run and never becomes null", async (code, options) => {
  const stopped = await run(`return parallel([() => agent("a"), () => agent("b")])`, { ...options, concurrency: 1 });
  expect(stopped).toMatchObject({ status: "failed", code });
  expect((await stopped.resume({ replies: () => "ok", budget: 9 })).result).toEqual(["ok", "ok"]);
});

test.each([
  ["{ agentType: 'no' + 'such' }", "unknown-profile"],
  ["{ effort: 'huge' }", "bad-thinking"],
])("%s stops the run inside parallel", async (options, code) => {
  expect(await run(`return parallel([() => agent("a", ${options})])`)).toMatchObject({ status: "failed", code });
});

const FLAKY = { flaky: `return await agent("f", { label: "f" })` };
const overloaded = ({ prompt }) => (prompt === "f" ? throws("overloaded") : prompt);

test.each([
  ["parallel", `(await parallel([() => workflow("flaky")]))[0]`],
  ["a catch", `await workflow("flaky").catch(() => null)`],
  ["a child", `await workflow("middle")`],
])("a failed workflow that became null in %s stays null on every resume", async (_, failing) => {
  const middle = claude(
    `const [got] = await parallel([() => workflow("flaky")]); await agent("m", { label: "m" }); return got`,
  );
  const body = `const got = ${failing}; return [await agent("after " + got), await agent("z", { label: "z" })]`;
  const stopAt = ({ label }) => label === "m" || label === "z";
  const first = await run(body, { scripts: { ...FLAKY, middle }, replies: overloaded, stopAt });
  const second = await first.resume({ replies: ({ prompt }) => prompt, stopAt });
  const last = await second.resume();
  expect(last.result).toEqual(["after null", "z"]);
  expect([...second.ran, ...last.ran]).not.toContain("ask f");
});

test.each([
  [`return workflow("flaky")`],
  [`return workflow("middle")`],
  [
    `try { return await workflow("flaky") } catch (error) { await agent("tidy"); throw new Error("no: " + error.message) }`,
  ],
])("a resume continues a child whose failure ended the script: %s", async (body) => {
  const scripts = { ...FLAKY, middle: claude(`return workflow("flaky")`) };
  const failed = await (await run(body, { scripts, replies: overloaded })).resume();
  expect([failed.status, failed.ran.at(-1)]).toEqual(["failed", "ask f"]);
  const interrupted = await failed.resume({ stopAt: ({ label }) => label === "f" });
  expect((await interrupted.resume({ replies: () => "fine" })).result).toBe("fine");
});

test("one resume continues all the children that failed together", async () => {
  const body = `return Promise.all([1, 2, 3].map((n) => workflow("flaky", { n })))`;
  const failed = await run(body, { scripts: FLAKY, replies: overloaded });
  expect((await failed.resume({ replies: () => "fine" })).result).toEqual(["fine", "fine", "fine"]);
});

test("a reload that mends a child takes back its null", async () => {
  const child = ".workflows/workflows/child.js";
  const main = claude(`const got = await parallel([() => workflow("child")]); await agent("a"); return got`);
  const cwd = tempDir({ "a.js": main, [child]: "throw new Error('slip')" });
  const options = { cwd, scriptedModel: scriptedModel(() => "ok") };
  const { runId, result } = await startRun("a.js", options);
  writeFiles(cwd, { [child]: "return 'mended'" });
  expect([result, (await resumeRun(runId, { ...options, reload: true })).result]).toEqual([[null], ["mended"]]);
});

test("a child's worktree that cannot be made stops the run", async () => {
  const cwd = tempDir({
    "a.js": claude(`return parallel([() => workflow("child", { repo: "." })])`),
    ".workflows/workflows/child.js": "export const meta = { worktree: true }; return 1",
  });
  expect(await startRun("a.js", { cwd })).toMatchObject({
    status: "failed",
    error: expect.stringMatching(/repository/),
  });
});

test("the budget counts output tokens, those of a child too", async () => {
  const body = `const seen = [budget.total, budget.spent()];
    await agent("a");
    seen.push(await workflow("child"));
    while (budget.remaining() > 0) await agent("more");
    return [...seen, budget.spent(), budget.remaining()]`;
  const scripts = { child: claude(`const before = budget.spent(); await agent("b"); return [budget.total, before]`) };
  const { result } = await run(body, { scripts, args: { "token-budget": 100 }, replies: () => usage("ok", 30) });
  expect(result).toEqual([100, 0, [100, 30], 120, 0]);
  expect((await run("return [budget.total, String(budget.remaining()), budget.remaining()]")).result).toEqual([
    null,
    "Infinity",
    null,
  ]);
});

test("agent types, aliases and phases become profiles, models and phases", async () => {
  const cwd = tempDir({
    ".claude/agents/file.md":
      "---\nname: reviewer\ndescription: Use it: always\ntools: Read\nmodel: haiku\n---\nReview.",
    ".workflows/agents/opus.md": "---\nmodel: local/big\n---\n",
  });
  const { result, calls, lines } = await run(
    `phase("One"); return parallel([
      { model: "sonnet", phase: "Two", effort: "low" }, { agentType: "reviewer" }, { agentType: "judge", model: "inherit" },
      { agentType: "Explore", model: "opus" }, { model: "x/y", colour: 1 }].map((options) => () => agent("a", options)))`,
    { cwd, replies: ({ profile, model }) => `${profile} ${model}` },
  );
  expect(result).toEqual([
    "default anthropic/claude-sonnet-5-5",
    ".claude/reviewer anthropic/claude-haiku-5-5",
    "judge anthropic/claude-opus-5-5",
    "default local/big",
    "default x/y",
  ]);
  expect(calls.slice(0, 2)).toMatchObject([{ phase: "Two", args: { thinking: "low" } }, { phase: "One" }]);
  expect(lines).toContain("warning: the option colour of agent is not carried over, and is ignored");
  await expect(run(`await agent("a", { agentType: "nobody" })`)).rejects.toMatchObject({ code: "unknown-profile" });
});

test("an alias gives way to the user's own model when Anthropic has no credentials", async () => {
  const cwd = tempDir({ "a.js": claude(`return agent("a", { model: "sonnet" })`) });
  const model = {
    ...scriptedModel(({ model }) => model),
    defaultModel: async () => "local/mine",
    lookUp: async (name) => ({ usable: name === "local/mine", priced: true, code: "no-credentials", message: "none" }),
  };
  expect(await startRun("a.js", { cwd, scriptedModel: model })).toMatchObject({ result: "local/mine" });
});

test("the limits fail the run, also from inside parallel", async () => {
  expect((await run("await parallel([() => pipeline(Array(4097).fill(0), (n) => n)])")).error).toMatch(/4,096 items/);
  const wide = await run("await parallel(Array(1001).fill(() => agent('a')))");
  expect([wide.code, wide.calls.filter(({ state }) => state === "succeeded")]).toEqual(["too-many-agents", []]);
});

test("names of our own API are free, and a date can be made but not read", async () => {
  const body = `const go = (prompts) => prompts.map((p) => ({ as: p })); return [go(["x"]), typeof sh, new Date(0)]`;
  expect((await run(body)).result).toEqual([[{ as: "x" }], "undefined", "1970-01-01T00:00:00.000Z"]);
  expect(await run("new Date()")).toMatchObject({ status: "failed", location: "script.js:2" });
});

test("files in .claude/workflows run by either name, and neither hide nor break ours", async () => {
  const cwd = tempDir({
    ".claude/workflows/ship.js": claude("return 'theirs'", "ship"),
    ".claude/workflows/mine.js": claude("return 'theirs'", "campaign"),
    ".claude/workflows/file.js": claude("return 'found'", "declared"),
    ".claude/workflows/broken.js": "export const meta = { name: ",
    ".claude/workflows/binary.js": Buffer.from([0xff, 0xfe]),
    ".claude/workflows/folder.js/inner": "",
    ".workflows/workflows/mine.js": "return 'ours'",
  });
  const listed = await listWorkflows({ cwd });
  expect(listed.filter((one) => one.dialect).map((one) => one.name)).toEqual(["declared", "file"]);
  expect(listed.filter((one) => one.problem).map((one) => one.name)).toEqual(["binary", "broken", "folder"]);
  expect((await checkWorkflow("ship", { cwd })).worktree).toBe(true);
  const results = { mine: "ours", declared: "found", file: "found", ".claude/workflows/ship.js": "theirs" };
  for (const [name, result] of Object.entries(results)) expect(await startRun(name, { cwd })).toMatchObject({ result });
});

test("a typed workflow keeps the name that it declares", async () => {
  const cwd = tempDir({ ".claude/workflows/audit.js": claude("return 1", "audit") });
  const typed = `import { createStep, createWorkflow } from "@workflows/core/flow";
    export default createWorkflow({ name: "audit" }).then(createStep({ name: "a", run: () => 2 })).commit();`;
  const packages = [tempDir({ "workflows/other.workflow.ts": typed })];
  expect((await checkWorkflow("audit", { cwd, packages })).kind).toBe("typed");
});
