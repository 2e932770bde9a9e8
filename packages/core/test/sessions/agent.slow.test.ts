import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { MODELS } from "../../../../test/support/model-server.ts";
import { isAlive, pidFrom } from "../../../../test/support/processes.ts";
import { deleteRun } from "../../src/index.ts";
import { steerRun } from "../../src/runs/steer.ts";
import { testClock } from "../../src/testing/test-clock.ts";
import { bash, respond } from "../pi/harness.ts";
import { runner, stopAt, usePi } from "./harness.ts";

const ls = { tools: [{ name: "ls" }] };
const told = ({ toolResults }) => toolResults.flatMap(({ text }, index) => (text.includes("a loop") ? index + 1 : []));

test.each([
  ["an answer", { tools: [respond(1)] }],
  ["a failure", { status: 400 }],
])("endProcesses ends what the session's agent started, and nothing else, after %s", async (_, last) => {
  const daemon = (name) => `node -e 'const { pid } = require("child_process").spawn("sleep", ["600"], { detached: true,
    stdio: "ignore" }); require("fs").writeFileSync("${name}", String(pid)); process.exit()'`;
  const server = await usePi();
  server.push({ tools: [bash(daemon("other"))] }, { text: "ok" });
  server.push({ tools: [bash(daemon("earlier"))] }, { text: "ok" });
  server.push({ tools: [bash("sleep 600 > /dev/null 2>&1 & echo $! > own")] }, last);
  const { start, path } = runner(`
    await agent("Other");
    const s = await session();
    await s.ask("Earlier");
    await s.ask("Last", { schema: {}, endProcesses: true }).catch(() => {});`);
  const alive = [];
  const look = () => ["other", "earlier", "own"].map((name) => isAlive(Number(readFileSync(path(name), "utf8"))));

  await start({ onEvent: ({ type }) => type === "call-ended" && server.requests.length === 6 && alive.push(look()) });

  expect(alive).toEqual([[true, false, false]]);
});

test.each([
  [{}, undefined, 1800],
  [{ commandTimeout: "90s" }, undefined, 90],
  [{ commandTimeout: "90s" }, 7200, 7200],
])("with %o and the agent's timeout of %s, a command ends after %i seconds", async (options, timeout, seconds) => {
  const server = await usePi();
  server.push({ tools: [{ name: "bash", input: { command: "echo Up; echo $$ > pid; exec sleep 600", timeout } }] });
  const clock = testClock();
  const { start, path } = runner('return agent("Watch");', { clock, ...options });
  const running = start();
  const pid = await pidFrom(path("pid"));
  await clock.advance(seconds * 1000 - 20_000);
  await new Promise((resolve) => setTimeout(resolve, 100));
  expect(isAlive(pid)).toBe(true);

  await clock.advance(20_000);

  expect(await running).toMatchObject({ result: "ok" });
  const [{ text, isError }] = server.requests[1].toolResults;
  expect([text.split("\n")[0], isError]).toEqual(["Up", true]);
  expect(text).toContain(`timed out after ${seconds} seconds`);
  expect(text.includes("pass a timeout")).toBe(timeout === undefined);
});

test("an agent's Git opens no editor", async () => {
  const server = await usePi();
  const amend = "git init -q && git config core.editor 'sleep 600;:' && git commit -q --allow-empty -m One";
  server.push({ tools: [bash(`${amend} && git commit -q --allow-empty --amend && git log --format=%s`)] });
  await runner('return agent("Amend");').start();
  expect(server.requests[1].toolResults).toMatchObject([{ text: "One\n" }]);
});

test("a flood of output is capped, and goes with the run", async () => {
  const server = await usePi();
  server.push({ tools: [bash("echo first; yes 0123456789 | head -c 40000000; echo; echo last")] });
  const { start, runsDir } = runner('return agent("Print");');
  const { runId } = await start();

  const [{ text }] = server.requests[1].toolResults;
  const [, file] = /last\n+\[Showing the end of 40000012 bytes of output\. .*?: (.*)\]$/.exec(text);
  expect(dirname(dirname(file))).toBe(join(runsDir, runId));
  const kept = readFileSync(file, "utf8");
  expect([kept.slice(0, 6), kept.slice(-5), Math.round(kept.length / 2 ** 20)]).toEqual(["first\n", "last\n", 8]);
  await deleteRun(runId, { runsDir });
  expect(() => readFileSync(file)).toThrow("ENOENT");
});

test("a loop is told after 10 calls and stopped after 25, across a resume, and can then go on", async () => {
  const server = await usePi(({ toolResults }) => (toolResults.length < 27 ? ls : { text: "Out." }));
  const { start } = runner('return agent("Look").catch(() => "caught");');
  const interrupted = await start(stopAt(({ type }) => type === "spend" && server.requests.length === 1));
  let calls = 0;
  await interrupted.resume({ maxRequests: 15, onEvent: ({ type }) => type === "tool" && calls++ });
  const looping = await interrupted.resume({ maxRequests: 99 });

  // The call that the interruption cut off had another result.
  expect([calls, looping.code, server.requests.length]).toEqual([14, "turn-looping", 26]);
  expect(looping.error).toContain("25 times in a row, with the same result: ls {}");
  expect(await looping.resume()).toMatchObject({ result: "Out." });
  expect(told(server.requests.at(-1))).toEqual([11, 26]);
});

test.each([
  ["a poll that sleeps", "sleep 0.001; echo pending"],
  ["a call whose result changes", "echo >> count; wc -l count"],
])("%s is no loop", async (_, command) => {
  const server = await usePi();
  server.push({ tools: Array(26).fill(bash(command)) });
  expect(await runner('return agent("Wait");').start()).toMatchObject({ result: "ok" });
  expect(told(server.requests[1])).toEqual([]);
});

test("--call picks the agent that a steer reaches", async () => {
  const both = Promise.withResolvers();
  const server = await usePi(async ({ toolResults }) => {
    if (toolResults.length > 0) return { text: "ok" };
    if (server.requests.length === 2) {
      const { id } = run.eventsOf("call-started").find(({ label }) => label === "b");
      both.resolve(steerRun(run.runId(), "Be brief.", { runsDir: run.runsDir, call: id }));
    }
    await both.promise;
    return ls;
  });
  const run = runner('return Promise.all([agent("A", { label: "a" }), agent("B", { label: "b" })]);');
  await run.start();
  const steered = server.requests.filter(({ lastUserText }) => lastUserText.endsWith("Be brief."));
  expect(steered.map(({ userTexts }) => userTexts[0])).toEqual(["B"]);
});

test.each([
  ["stop", MODELS["Chat Completions"]],
  ["max_tokens", MODELS.Messages],
])("a reply with tool calls that ends with %s is not the turn's end on a resume", async (stop, model) => {
  const server = await usePi({ text: "They pass." });
  server.push({ text: "Let me run the tests first.", ...ls, stop, usage: { output_tokens: 128_000 } });
  const stopped = await runner('return agent("Test");', { model }).start(stopAt(({ type }) => type === "spend"));
  expect(await stopped.resume()).toMatchObject({ result: "They pass." });
  expect(server.requests.at(-1).userTexts).toEqual(["Test"]);
});

test("an answer is not taken when a stop cut off the work that came with it", async () => {
  const server = await usePi({ tools: [respond("second")] });
  server.push({ tools: [respond("first"), bash("sleep 600")] });
  const stopped = await runner('return agent("Work", { schema: {} });').start(stopAt(({ type }) => type === "tool"));
  expect(await stopped.resume()).toMatchObject({ result: "second" });
});
