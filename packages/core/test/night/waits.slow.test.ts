import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { isAlive, pidFrom, until } from "../../../../test/support/processes.ts";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { testClock, testScript, throws } from "../../src/testing/index.ts";
import { begin, GATE, HOUR, MINUTE } from "./harness.ts";

test("a resumed sleep waits only for what is left", async () => {
  const run = await begin(`await sleep(${HOUR}); return "awake";`);
  const { until: end } = await run.event("paused");
  expect(end).toBe(run.clock.now() + HOUR);
  run.clock.advance(45 * MINUTE);
  run.abort();
  expect((await run.done).status).toBe("interrupted");

  const resumed = run.resume();
  expect((await run.event("paused", 2)).until).toBe(end);
  run.clock.advance(15 * MINUTE);
  expect((await resumed).result).toBe("awake");
});

test("the test kit skips sleeps in their order, and after the calls that end at once", async () => {
  const source = `
    const first = await Promise.race([sleep(${2 * HOUR}).then(() => "long"), sleep(${HOUR}).then(() => "short")]);
    return [first, await Promise.race([sleep(${HOUR}), sh("quick")]), await sleep("1s").catch((error) => error.code)];`;
  expect((await testScript({ source }, { commands: { quick: "done" } })).result).toEqual(["short", "done", "bad-call"]);
});

test("a worker is left only when nothing else can run, and the next one repeats no caught failure", async () => {
  const source = `
    await sh("echo >> tries; false").catch(() => {});
    await Promise.all([sleep(${HOUR}), sh("${GATE}").then(() => sh("touch after")), input("Sure?")]);`;
  const run = await begin(source, { leavesPausesOverMs: MINUTE });
  const { until: end } = await run.event("paused");
  writeFiles(run.cwd, { go: "" });
  expect(await run.done).toMatchObject({ status: "interrupted", pausedUntil: new Date(end).toISOString() });
  expect(existsSync(join(run.cwd, "after"))).toBe(true);

  run.clock.advance(HOUR);
  expect((await run.resume({ leavesPausesOverMs: MINUTE })).status).toBe("waiting");
  expect(readFileSync(join(run.cwd, "tries"), "utf8")).toBe("\n");
});

test("the deadline ends a hanging command past any catch, and a resume gets the time again", async () => {
  const run = await begin(`return sh("echo $$ > pid; ${GATE}").catch(() => "caught");`, { deadline: "2h" });
  const pid = await pidFrom(join(run.cwd, "pid"));
  run.clock.advance(2 * HOUR);
  expect(await run.done).toMatchObject({ status: "failed", code: "deadline-reached" });
  expect(isAlive(pid)).toBe(false);

  const resumed = run.resume();
  await run.event("call-started", 2);
  run.clock.advance(2 * HOUR - 1);
  writeFiles(run.cwd, { go: "" });
  expect(await resumed).toMatchObject({ status: "finished", result: "" });
});

test("a sleep does not outlast the deadline", async () => {
  const clock = testClock({ start: 0, skipsWaits: true });
  const run = await begin(`await sleep(${HOUR}); await sleep(${HOUR}); return 1;`, { clock, deadline: "90m" });
  expect([(await run.done).code, clock.now()]).toEqual(["deadline-reached", 90 * MINUTE]);
});

test("a command and a turn that have run for 30 minutes are each warned of once, and a queued turn is not", async () => {
  const { promise: reply, resolve } = Promise.withResolvers();
  const source = `await Promise.all([
    sh("touch began; ${GATE}", { label: "build" }), agent("a", { label: "first" }), agent("b", { label: "queued" })]);`;
  const run = await begin(source, { concurrency: 1, replies: () => reply });
  await run.event("turn-started");
  await until(() => existsSync(join(run.cwd, "began")));
  run.clock.advance(30 * MINUTE - 1);
  expect(run.all("warning")).toEqual([]);
  run.clock.advance(5 * HOUR);
  resolve("ok");
  writeFiles(run.cwd, { go: "" });
  expect((await run.done).status).toBe("finished");
  expect(
    run
      .all("warning")
      .map(({ message }) => message)
      .sort(),
  ).toEqual([
    "the command build has run for 30m and has not ended",
    expect.stringMatching(/^the turn of first \(call \d\) has run for 30m/),
  ]);
});

test.each([
  ["caffeinate", "-i cat"],
  ["systemd-inhibit", "--what=idle"],
])("%s holds for as long as the run works", async (name, args) => {
  const bin = tempDir({ [name]: '#!/bin/sh\necho "$@" > "$0.args"; echo $$ > "$0.pid"; exec cat\n' });
  // Only the stand-in is found, also on a machine that has the other program.
  vi.stubEnv("PATH", [bin, ...(name === "caffeinate" ? [process.env.PATH] : ["/bin"])].join(delimiter));
  onTestFinished(() => vi.unstubAllEnvs());
  const run = await begin(`await sleep(${HOUR});`);
  const pid = await pidFrom(join(bin, `${name}.pid`));
  vi.unstubAllEnvs();
  await run.event("paused");
  expect([isAlive(pid), readFileSync(join(bin, `${name}.args`), "utf8")]).toEqual([
    true,
    expect.stringContaining(args),
  ]);
  run.clock.advance(HOUR);
  await run.done;
  await until(() => !isAlive(pid));
});

test("a typed run leaves its worker too, though further steps wait for a slot", async () => {
  const source = `
    import { createAgentStep, createWorkflow } from "@workflows/core/flow";
    const ask = createAgentStep({ name: "ask", prompt: () => "go" });
    export default createWorkflow({ name: "night" }).foreach(ask, () => [1, 2, 3], { concurrency: 3 }).commit();`;
  let limited = true;
  const limit = Object.assign(new Error("slow down"), { exhausted: true, retryAfterMs: HOUR });
  const options = { name: "night.workflow.ts", concurrency: 1, unattended: true, leavesPausesOverMs: MINUTE };
  const run = await begin(source, { ...options, replies: () => (limited ? throws(limit) : "ok") });
  expect((await run.done).pausedUntil).toBe(new Date(run.clock.now() + HOUR).toISOString());
  limited = false;
  expect((await run.resume()).result).toEqual(["ok", "ok", "ok"]);
});
