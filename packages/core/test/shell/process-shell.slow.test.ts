import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { isAlive, pidFrom, until } from "../../../../test/support/processes.ts";
import { tempDir } from "../../../../test/support/temp.ts";
import { createProcessShell } from "../../src/shell/process-shell.ts";

function newShell(without) {
  const cwd = tempDir();
  const shell = createProcessShell({ runId: randomUUID(), without });
  onTestFinished(() => shell.close());
  return { cwd, shell, sh: (line, options) => shell.run(["sh", "-c", line], { cwd, ...options }) };
}

/** Runs commands until they come from a launcher. */
async function launchingShell(without) {
  const made = newShell(without);
  for (;;) {
    const parent = Number((await made.sh("echo $PPID")).stdout);
    if (parent !== process.pid) return { ...made, launcher: parent };
  }
}

describe.each([
  ["directly", newShell],
  ["through the launcher", launchingShell],
])("started %s", (_name, setUp) => {
  test("gives the exit code and both outputs, and has no input unless given one", async () => {
    const { sh } = await setUp();
    expect(await sh("cat; echo out; echo err >&2; exit 3")).toEqual({ code: 3, stdout: "out\n", stderr: "err\n" });
    expect((await sh("cat", { input: "é".repeat(500_000) })).stdout).toBe("é".repeat(500_000));
    expect((await sh("true", { input: "x".repeat(5_000_000) })).code).toBe(0);
    expect((await sh("head -c 20000000 /dev/zero")).stdout === "\0".repeat(20_000_000)).toBe(true);
    expect((await sh("kill -KILL $$")).code).toBe(137);
  });

  test("a removed variable stays removed when our environment is passed on, and can be set on purpose", async () => {
    vi.stubEnv("SECRET_FOR_TEST", "inherited");
    const { sh } = await setUp(["SECRET_FOR_TEST"]);
    const seen = async (env) => (await sh('printf %s "$SECRET_FOR_TEST"', { env })).stdout;
    expect([await seen(), await seen(process.env), await seen({ SECRET_FOR_TEST: "set" })]).toEqual(["", "", "set"]);
  });

  test("a background child that holds the pipes hangs nothing, and ends with the shell", async () => {
    const { sh, shell } = await setUp();
    const leaveGroup = `require("child_process").spawn("sleep", ["600"], { detached: true, stdio: "inherit" })`;
    const escaped = await shell.run(
      [process.execPath, "-e", `console.log(String(${leaveGroup}.pid)); process.exit()`],
      {
        cwd: "/",
      },
    );
    const unmarked = await sh(`env -i sh -c "trap '' TERM; exec sleep 600" & echo $!`);
    const pids = [escaped, unmarked].map(({ stdout }) => Number(stdout));
    expect(pids.map(isAlive)).toEqual([true, true]);
    await shell.close();
    expect(pids.map(isAlive)).toEqual([false, false]);
  });

  test("an abort ends a command that ignores SIGTERM, with its children", async () => {
    const { sh, cwd } = await setUp();
    const controller = new AbortController();
    const running = sh("trap '' TERM; sleep 600 & echo $! > pid; wait", { signal: controller.signal });
    const pid = await pidFrom(join(cwd, "pid"));
    controller.abort(new Error("enough"));
    await expect(running).rejects.toThrow("enough");
    expect(isAlive(pid)).toBe(false);
  });

  test("a timeout, endless output and a program that cannot start are each named", async () => {
    const { sh, shell, cwd } = await setUp();
    await expect(sh("sleep 600", { timeoutMs: 20 })).rejects.toMatchObject({ code: "command-timeout" });
    await expect(sh("yes")).rejects.toThrow("over the limit of 64 MB");
    await expect(shell.run(["no-such-program"], { cwd })).rejects.toThrow("no such program");
    await expect(sh("true", { cwd: join(cwd, "gone") })).rejects.toThrow("does not exist");
    await expect(sh(`: ${"x".repeat(3_000_000)}`)).rejects.toThrow("pass large text as { input }");
  });

  test("a command that cannot start keeps the cause, by which ok tells a missing program", async () => {
    const { shell, cwd } = await setUp();
    await expect(shell.run(["no-such-program"], { cwd })).rejects.toMatchObject({ cause: { code: "ENOENT" } });
  });
});

test("when the launcher is killed, its command fails and ends, and later ones run", async () => {
  const { sh, cwd, launcher } = await launchingShell();
  const running = sh("echo $$ > pid; exec sleep 600");
  const pid = await pidFrom(join(cwd, "pid"));
  // Its watcher has heard of the first command once a later one has ended.
  await sh("true");
  process.kill(launcher, "SIGKILL");
  await expect(running).rejects.toMatchObject({ code: "command-lost" });
  await until(() => !isAlive(pid));
  expect((await sh("echo $PPID")).stdout).toBe(`${process.pid}\n`);
});

test("a frozen launcher cannot hold up an abort for ever", async () => {
  const { sh, cwd, launcher } = await launchingShell();
  const controller = new AbortController();
  const running = sh("echo $$ > pid; exec sleep 600", { signal: controller.signal });
  await pidFrom(join(cwd, "pid"));
  process.kill(launcher, "SIGSTOP");
  controller.abort(new Error("enough"));
  await expect(running).rejects.toThrow("enough");
  expect(isAlive(launcher)).toBe(false);
});

test("the launcher ends with its shell", async () => {
  const { shell, launcher } = await launchingShell();
  await shell.close();
  expect(isAlive(launcher)).toBe(false);
});

test("the launcher and its commands end when their program is killed", async () => {
  const cwd = tempDir();
  const program = `
    const { createProcessShell } = await import(process.argv[1]);
    const shell = createProcessShell({ runId: crypto.randomUUID() });
    const sh = (line) => shell.run(["sh", "-c", line], { cwd: "." });
    while (Number((await sh("echo $PPID")).stdout) === process.pid);
    await sh("echo $PPID > launcher; echo $$ > pid; exec sleep 600");`;
  const source = new URL("../../src/shell/process-shell.ts", import.meta.url).href;
  const child = spawn(process.execPath, ["--input-type=module", "-e", program, source], { cwd, stdio: "ignore" });
  onTestFinished(() => child.kill("SIGKILL"));
  const pids = [await pidFrom(join(cwd, "pid")), await pidFrom(join(cwd, "launcher"))];
  expect(pids.map(isAlive)).toEqual([true, true]);
  child.kill("SIGKILL");
  await until(() => !pids.some(isAlive));
});
