import { execFile } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { BIN } from "../../../../test/support/cli.ts";
import { isAlive, pidFrom, until } from "../../../../test/support/processes.ts";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { IDLE, once, printedCommand, setUp } from "./harness.ts";

const REFUSAL = { status: 400, type: "invalid_request_error", message: "not today" };

/** A run that failed at its review, with its plan and first round saved. */
async function failedRun() {
  const user = await setUp({ intercept: once("review", REFUSAL) });
  const failed = await user.run(["ship", "Greet"]);
  expect([failed.code, failed.errorLines.at(-2)]).toEqual([1, expect.stringMatching(/^failed Greet: .*not today/)]);
  const resume = printedCommand(failed);
  async function expectToFinish() {
    const before = user.steps().length;
    expect((await user.run(resume)).code).toBe(0);
    expect(user.steps().slice(before)).toEqual(["review", "verdict", "judge"]);
    expect(user.log(`ship/${failed.runId}`)).toEqual(["Greet"]);
  }
  return { user, resume, expectToFinish, runId: failed.runId, store: user.path(failed.runId, "durable.sqlite") };
}

test("Ctrl+C and SIGHUP leave a run resumable, and a second process cannot take it meanwhile", async () => {
  let hanging = true;
  const user = await setUp({ intercept: ({ step }) => (step === "review" && hanging ? { hang: true } : undefined) });
  const reviews = () => user.steps().filter((step) => step === "review").length;
  const first = user.start(["ship", "Greet"]);
  await until(() => reviews() === 1);
  const [runId] = user.runDirs();
  expect(await user.run(["resume", runId])).toMatchObject({ code: 1, stderr: `workflows: run ${runId} is running\n` });
  first.child.kill("SIGINT");
  const interrupted = await first.done;
  expect(interrupted.code).toBe(130);
  expect(interrupted.errorLines.at(-1)).toBe(`interrupted; continue with: workflows resume ${runId}`);

  const second = user.start(["resume", runId, "--json"]);
  await until(() => reviews() === 2);
  second.child.kill("SIGHUP");
  const hungUp = await second.done;
  expect([hungUp.code, hungUp.json.status, hungUp.errorLines]).toEqual([129, "interrupted", ["round 1: review"]]);

  hanging = false;
  expect((await user.run(printedCommand(interrupted))).code).toBe(0);
  expect(user.steps().slice(5)).toEqual(["review", "review", "review", "verdict", "judge"]);
});

test("Ctrl+C ends a Git step that is running, and a resume runs it again", async () => {
  const cwd = tempRepo();
  const PID = join(tempDir(), "pid");
  writeFiles(cwd, { ".git/hooks/pre-commit": '#!/bin/sh\n[ -e "$PID" ] || { echo $$ > "$PID"; exec sleep 600; }' });
  const user = await setUp({ cwd, env: { PID } });
  const running = user.start(["ship", "Greet"]);
  const hook = await pidFrom(PID);
  running.child.kill("SIGINT");
  const { code, runId } = await running.done;
  expect([code, isAlive(hook)]).toEqual([130, false]);
  expect((await user.run(["resume", runId])).code).toBe(0);
  expect(user.log(`ship/${runId}`)).toEqual(["Greet"]);
});

test.each(["SIGTERM", "SIGKILL"])("the agent's background process does not outlive %s", async (signal) => {
  const PID = join(tempDir(), "pid");
  // Job control puts it in a process group of its own, as a daemon would.
  const command = `set -m; (trap '' TERM HUP; exec sleep 600) >/dev/null 2>&1 & echo $! > "$PID"`;
  const stall = once("plan challenge", { hang: true });
  const aliveAtRequest = [];
  const user = await setUp({
    env: { PID },
    script: { ...IDLE, commands: { plan: command } },
    async intercept(turn) {
      if (turn.step === "plan challenge") aliveAtRequest.push(isAlive(await pidFrom(PID)));
      return stall(turn);
    },
  });
  const running = user.start(["ship", "Greet"]);
  await until(() => aliveAtRequest.length > 0);
  running.child.kill(signal);
  const { code, runId } = await running.done;
  if (signal === "SIGTERM") expect([code, isAlive(await pidFrom(PID))]).toEqual([143, false]);
  await user.run(["resume", runId]);
  expect(aliveAtRequest).toEqual([true, false]);
});

test("a deleted worktree is rebuilt with a warning, and the run finishes", async () => {
  const { user, resume, runId } = await failedRun();
  rmSync(user.path(runId, "worktree"), { recursive: true });
  const { code, stderr } = await user.run(resume);
  expect([code, stderr]).toEqual([0, expect.stringMatching(/warning: .*rebuilt from the last snapshot/)]);
  expect(git(user.cwd, "show", `ship/${runId}:greet.txt`)).toBe("round 1");
});

test("a damaged store and a newer one are refused and left as they are", async () => {
  const { user, resume, store, expectToFinish } = await failedRun();
  const good = readFileSync(store);
  const newer = Buffer.from(good);
  // SQLite keeps user_version at this offset.
  newer.writeUInt32BE(999, 60);
  for (const [bytes, message] of [
    [good.subarray(0, good.length / 2), /is damaged.*restore it/],
    [Buffer.from(good).fill(7, 4096, 12288), /is damaged.*restore it/],
    [newer, /was saved by a later version of ship and cannot resume/],
  ]) {
    writeFileSync(store, bytes);
    const result = await user.run(resume);
    expect([result.code, result.errorLines]).toEqual([1, [expect.stringMatching(message)]]);
    expect(readFileSync(store).equals(bytes)).toBe(true);
  }
  writeFileSync(store, good);
  await expectToFinish();
});

test("a disk that is full, at the start of a resume or in the middle of it, loses nothing saved", async () => {
  const { user, resume, expectToFinish } = await failedRun();
  user.server.push({ text: "A long review. ".repeat(150_000) });
  // Node saves its compile cache after it has dropped all signal handlers, when the limit would kill it.
  const env = { ...user.env, NODE_DISABLE_COMPILE_CACHE: "1" };
  for (const blocks of [1, 1000]) {
    const limited = ["-c", `ulimit -f ${blocks}; exec "$@"`, "sh", process.execPath, BIN, ...resume];
    const result = await promisify(execFile)("sh", limited, { cwd: user.cwd, env }).catch((error) => error);
    expect([result.code ?? result.signal, result.stderr]).toEqual([
      1,
      expect.stringMatching(/the disk is full.*free some space/),
    ]);
    expect(result.stderr).not.toMatch(/^\s+at /m);
  }
  expect(user.steps().slice(5)).toEqual(["review", "review"]);
  await expectToFinish();
});
