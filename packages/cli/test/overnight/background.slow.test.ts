import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isAlive, pidFrom } from "../../../../test/support/processes.ts";
import { project } from "./support.ts";

test("a detached run takes its item from stdin, and wait gives its outcome and exit code", async () => {
  const user = project();
  const started = await user.run(["gated", "--detach"], { input: "the item" });
  expect(started).toMatchObject({ code: 0, lines: [`run ${started.runId}`], stderr: "" });
  expect((await user.run(["list", "--json"])).json[0].state).toBe("running");

  const waiting = user.run(["wait", started.runId]);
  user.open();
  expect(await waiting).toMatchObject({ code: 7, lines: [`run ${started.runId}`, "got the item"] });
  const again = await user.run(["wait", started.runId.slice(-8), "--json"]);
  expect(again.stdout).toBe((await user.run(["resume", started.runId, "--json"])).stdout);
  expect(readFileSync(join(user.runsDir, started.runId, "progress.log"), "utf8")).toBe("before\n");
});

test("an error before a detached run exists shows in the foreground", async () => {
  const user = project();
  for (const args of [
    ["commits", "--base", "nowhere"],
    ["gated", "--budget", "x"],
    ["resume", "nothing"],
  ]) {
    const [detached, foreground] = [await user.run([...args, "--detach"]), await user.run(args)];
    expect(detached.code).toBeGreaterThan(0);
    expect(detached).toEqual(foreground);
  }
  expect(user.runDirs()).toEqual([]);
});

test("a script's own detach argument is the script's", async () => {
  const own = `export const meta = { args: { detach: { type: "boolean" } } }; return args.detach;`;
  expect((await project({ scripts: { own } }).run(["own", "--detach"])).lines[1]).toBe("true");
});

test("stop ends a live run and its processes, and a detached resume finishes it", async () => {
  const user = project();
  const { runId } = await user.run(["gated", "x", "--detach"]);
  const pid = await pidFrom(join(user.gate, "pid"));
  expect((await user.run(["delete", runId, "--force"])).stderr).toContain(
    `stop it first with: workflows stop ${runId}`,
  );

  expect((await user.run(["stop", runId])).lines).toEqual([
    `stopped ${runId}; continue with: workflows resume ${runId}`,
  ]);
  expect(isAlive(pid)).toBe(false);
  expect((await user.run(["wait", runId])).code).toBe(130);

  expect((await user.run(["resume", runId, "--detach", "--json"])).json).toEqual({ runId, status: "running" });
  user.open();
  expect((await user.run(["wait", runId])).code).toBe(7);
  expect(await user.run(["stop", runId])).toMatchObject({ code: 0, lines: [`run ${runId} has already finished`] });
});

test("wait ends when the run is killed, and stop ends what the kill left", async () => {
  const user = project();
  const run = user.start(["gated", "x"]);
  const pid = await pidFrom(join(user.gate, "pid"));
  const [runId] = user.runDirs();
  const waiting = user.run(["wait", runId, "--json"]);
  run.child.kill("SIGKILL");
  expect((await waiting).json.status).toBe("interrupted");
  await user.run(["stop", runId]);
  expect(isAlive(pid)).toBe(false);
});

test("stop cancels a waiting run, which can still be answered", async () => {
  const user = project();
  const { runId } = await user.run(["asks", "--detach"]);
  const waited = await user.run(["wait", runId]);
  expect([waited.code, waited.lines[1]]).toEqual([3, "waiting: Which colour?"]);
  expect((await user.run(["delete", runId])).stderr).toContain("waits for an answer");

  expect((await user.run(["stop", runId, "--json"])).json).toEqual({ runId, was: "waiting", state: "interrupted" });
  expect((await user.run(["resume", runId, "--answer", "red"])).lines[1]).toBe("answered red");
});
