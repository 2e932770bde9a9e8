import { expect, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { startRun } from "../../src/index.ts";
import { raw, testScript } from "../../src/testing/index.ts";

const run = (source, options = {}) => testScript({ source }, { commands: ({ command }) => command, ...options });

test("commands run with their options, and an array meets no shell", async () => {
  const source = `return [
    await sh("printf 'a\\\\n\\\\n'"), await sh(["echo", "$HOME; *"]), await sh("cat", { input: "in" }),
    await sh("echo $A; ls", { env: { A: 1 }, cwd: "sub" }), await ok("false"), await ok(["no-such-program"]),
    await exec("echo o; echo e >&2; exit 3"), await sh(["git", "nonsense"]).catch((e) => e.message.slice(0, 20)),
    await sh("sleep 60", { timeoutMs: 20 }).catch(() => "timed out"),
  ]`;
  const { result } = await startRun("a.js", { cwd: tempDir({ "a.js": source, "sub/file": "" }) });
  const outcome = { code: 3, stdout: "o\n", stderr: "e\n" };
  expect(result).toEqual([
    "a\n",
    "$HOME; *",
    "in",
    "1\nfile",
    false,
    false,
    outcome,
    "git nonsense failed:",
    "timed out",
  ]);
});

test.each([
  ["return", ["null"]],
  ["return 'text'", ["text"]],
  ["return { a: [1] }", ['{"a":[1]}']],
  ["return { report: ['a', 'b'] }", ["a", "b"]],
])("%s reports %j", async (source, report) => {
  expect(await run(source)).toMatchObject({ report, exitCode: 0 });
});

test.each([
  ["\nthrow new Error('no')", "script-error", "script.js:2"],
  ["\n\nawait sh('x', { timeout: 1 })", "bad-call", "script.js:3"],
  ["await sh('x');\nawait agent('')", "bad-call", "script.js:2"],
  ["await agent('')", "bad-call", "script.js:1"],
  ["await run('nope')", "unknown-workflow", "script.js:1"],
  ["await parallel([sh('x')])", "script-error", "script.js:1"],
  ["Math.random()", "script-error", "script.js:1"],
  ["const f = () => f() + 1; f()", "script-stack-overflow", "script.js:1"],
  ["sh(1); await sh('x'); await sh('y')", "unhandled-failure", "script.js:1"],
  ["await new Promise(() => {})", "script-stuck", undefined],
  ["return { f() {} }", "result-not-json", undefined],
  ["const all = []; for (;;) all.push(new ArrayBuffer(2 ** 26))", "script-memory-limit", undefined],
])("%j fails with %s, and again on resume", async (source, code, location) => {
  const failed = await run(source);
  expect([failed.status, failed.code, failed.location]).toEqual(["failed", code, location]);
  const again = await failed.resume();
  expect([again.code, again.location]).toEqual([code, location]);
});

test("a session keeps its turns, and an agent starts afresh", async () => {
  const source = `const s = session("planner"); await s.ask("a"); return [await s.ask("b"), await agent("c")]`;
  const { result } = await run(source, { replies: ({ profile, prompts }) => `${profile} ${prompts}` });
  expect(result).toEqual(["planner a,b", "default c"]);
});

test("an answer is checked, taken from JSON text, and asked for twice more", async () => {
  const source = `return agent("a", { schema: { type: "object", required: ["n"] } })`;
  expect((await run(source, { replies: { default: [{}, '{"n":1}'] } })).result).toEqual({ n: 1 });
  const silent = await run(source, { replies: { default: [raw("1"), raw("2"), raw("3"), { n: 4 }] } });
  expect(silent.error).toBe("the answer did not call respond");
  expect((await silent.resume()).result).toEqual({ n: 4 });
});

test("a prompt has a section for each input that is not empty", async () => {
  const source = `return prompts.p({ a: " x ", b: "", c: null, d: [], e: 0 })`;
  expect((await run(source, { prompts: { p: "---\na: b\n---\nDo.\n$@" } })).result).toBe("Do.\n\n## a\nx\n\n## e\n0");
});

test("a pipeline stage gets the previous value, the item and its index", async () => {
  const { result } = await run(`return pipeline(["a", "b"], (x) => sh(x + "!"), (...all) => all)`);
  expect(result).toEqual([
    ["a!", "a", 0],
    ["b!", "b", 1],
  ]);
});

test("a resume prints the phase of the first call that runs, and the lines after it", async () => {
  const source = `phase("1"); await sh("a"); phase("2"); log("old"); await sh("b"); console.log("new", { n: 1 }); await sh("c"); log("end")`;
  const stopped = await run(source, { stopAt: 3 });
  expect(stopped.lines).toEqual(["1", "2", "old", 'new {"n":1}']);
  expect(await stopped.resume()).toMatchObject({ lines: ["2", 'new {"n":1}', "end"], ran: ["sh c"] });
});

test("a child gets its defaults, its own prompts and its own id", async () => {
  const child = `export const meta = { args: { n: { type: "number", default: 2 } } }; return { args, text: prompts.p(), id: runId }`;
  const source = `return [await run("child", { extra: 1, repo: "r", prompts: { p: "New.\\n$@" } }), await run("child", null)]`;
  const { result, runId } = await run(source, { scripts: { child }, prompts: { p: "Old." } });
  expect(result.map(({ args, text }) => [args, text])).toEqual([
    [{ n: 2, extra: 1 }, "New."],
    [{ n: 2 }, "Old."],
  ]);
  expect(result[0].runId).toBe(result[0].id);
  expect(result[0].id).not.toBe(runId);
});

test("a failed child goes on under the same id", async () => {
  const scripts = { child: `await sh("a");\nawait sh("b"); return {}` };
  const failed = await run(`return run("child")`, { scripts, commands: { a: "", b: [{ code: 1 }, ""] } });
  const { result, ran } = await failed.resume();
  expect(failed).toMatchObject({
    error: `child run ${result.runId} failed: b failed: exit code 1`,
    location: "child.js:2",
  });
  expect(ran).toEqual(["run child", "sh b"]);
});

test("a question waits, refuses a bad answer, and takes a typed one", async () => {
  const waiting = await run(`await sh("a"); return input("How many?", { schema: { type: "integer" } })`);
  expect(waiting).toMatchObject({ status: "waiting", question: { question: "How many?" } });
  const again = await waiting.resume({ answer: "lots" });
  expect(again.question.violation).toMatch(/integer/);
  expect(await again.resume({ answer: "3" })).toMatchObject({ result: 3, ran: ["input How many?"] });
});

test("questions of a child and of a branch are open together, and each gets its own answer", async () => {
  const source = `return parallel([() => input("A?"), () => run("child"), () => agent("work")])`;
  const waiting = await run(source, {
    scripts: { child: `return input("B?")` },
    replies: () => "done",
    concurrency: 1,
  });
  const [a, b] = waiting.questions;
  await expect(waiting.resume({ answer: "x" })).rejects.toMatchObject({ code: "ambiguous-question" });
  const half = await waiting.resume({ answer: "007", question: b.id });
  expect((await half.resume({ answer: "yes", question: a.id })).result).toEqual(["yes", "007", "done"]);
});
