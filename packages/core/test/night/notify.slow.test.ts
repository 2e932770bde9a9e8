import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isAlive, pidFrom, until } from "../../../../test/support/processes.ts";
import { writeFiles } from "../../../../test/support/temp.ts";
import { begin, GATE, HOUR, MINUTE } from "./harness.ts";

function notices({ cwd }) {
  const file = join(cwd, "notices");
  return existsSync(file) ? readFileSync(file, "utf8").split("\n").filter(Boolean).map(JSON.parse) : [];
}

test("each event is told once, as one JSON object with a message of one line", async () => {
  const source = `
    await sleep(1000);
    await Promise.all([sleep(${HOUR}), sleep(${HOUR})]);
    await sh("touch began; ${GATE}");
    await input("Go on,\\n$(touch injected)?");
    await sh("test -e fixed || { printf 'one\\\\n\\\\033[31mtwo'; exit 1; }", { label: "build" });
    return { report: ["all done", "more"] };`;
  const run = await begin(source, { notify: "cat >> notices" });
  await run.event("paused");
  run.clock.advance(1000);
  await until(() => notices(run).length === 1);
  await run.event("paused", 3);
  run.clock.advance(HOUR);
  await until(() => existsSync(join(run.cwd, "began")));
  run.clock.advance(30 * MINUTE);
  await until(() => notices(run).length === 2);
  writeFiles(run.cwd, { go: "" });
  expect((await run.done).status).toBe("waiting");
  expect((await run.resume()).status).toBe("waiting");
  expect((await run.resume({ answer: "yes" })).status).toBe("failed");
  writeFiles(run.cwd, { fixed: "" });
  await run.resume();
  await run.resume();

  expect(notices(run).map(({ event, message }) => [event, message])).toEqual([
    ["paused", expect.stringMatching(/^waiting until \d{4}-.*Z: sleep 1h$/)],
    ["slow", expect.stringContaining("has run for 30m")],
    ["waiting", "Go on, $(touch injected)?"],
    ["failed", "build failed: one two"],
    ["finished", "all done"],
  ]);
  for (const notice of notices(run)) expect(notice).toMatchObject({ runId: run.runId, title: "night" });
  expect(existsSync(join(run.cwd, "injected"))).toBe(false);
});

test("a command that fails costs a warning", async () => {
  const run = await begin("return 1;", { notify: "no-such-notifier" });
  expect((await run.done).result).toBe(1);
  expect(run.all("warning")[0].message).toMatch(/^the notify command failed for the event finished: exit code 127/);
});

test("a command that hangs is ended, and the run is free meanwhile", async () => {
  const run = await begin(`throw new Error("no");`, { notify: "trap '' TERM; sleep 600 & echo $! > pid; wait" });
  const pid = await pidFrom(join(run.cwd, "pid"));
  expect(run.show().state).toBe("failed");
  run.clock.advance(10_000);
  expect((await run.done).error).toContain("no");
  expect(run.all("warning")[0].message).toContain("did not end within 10s");
  await until(() => !isAlive(pid));
});
