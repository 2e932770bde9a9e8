import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli } from "../../../../test/support/cli.ts";
import { pidFrom } from "../../../../test/support/processes.ts";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { interruptedRuns, stopRun } from "../../../core/src/index.ts";

const SCRIPT = `return (await exec("[ -e go ] || { echo $$ > pid; exec sleep 600; }")).code;`;

async function working(user, args = ["work.js"]) {
  rmSync(join(user.cwd, "pid"), { force: true });
  const started = user.start(args);
  return { ...started, command: await pidFrom(join(user.cwd, "pid")) };
}

test("a SIGTERM that reaches a command just before its runner is not saved as its exit code", async () => {
  const user = cli(tempDir({ "work.js": SCRIPT }));
  const { child, command, done } = await working(user);
  process.kill(-command, "SIGTERM");
  setTimeout(() => child.kill("SIGTERM"), 100);
  const { code, runId } = await done;
  expect(code).toBe(143);

  writeFiles(user.cwd, { go: "" });
  expect((await user.run(["resume", runId, "--json"])).json.result).toBe(0);
});

test("the runs to continue are those that a kill or a shutdown interrupted, until the user stops them", async () => {
  const user = cli(tempDir({ "work.js": SCRIPT }));
  const { runsDir } = user;
  const ids = {};
  for (const signal of ["SIGKILL", "SIGTERM", "SIGINT"]) {
    const { child, done } = await working(user);
    child.kill(signal);
    ids[signal] = (await done).runId;
  }
  const listed = () => interruptedRuns({ runsDir }).map(({ runId }) => runId);
  expect(listed().sort()).toEqual([ids.SIGKILL, ids.SIGTERM].sort());

  for (const runId of listed()) await stopRun(runId, { runsDir });
  expect(listed()).toEqual([]);
});

test("a second Ctrl+C, which ends the process before it has saved its outcome, is no kill", async () => {
  const stubborn = `await sh("trap '' TERM; echo $$ > pid; exec sleep 600");`;
  const user = cli(tempDir({ "work.js": stubborn }));
  const { child, done } = await working(user);
  const presses = setInterval(() => child.kill("SIGINT"), 50);
  const { code, stderr } = await done.finally(() => clearInterval(presses));
  expect([code, stderr]).toEqual([130, ""]);
  expect(interruptedRuns({ runsDir: user.runsDir })).toEqual([]);
});
