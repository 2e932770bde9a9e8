import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { isAlive, pidFrom, until } from "../../../../test/support/processes.ts";
import { git, tempDir, tempRepo } from "../../../../test/support/temp.ts";
import { createProcessShell } from "../../src/shell/process-shell.ts";
import { psTable, systemTable } from "../../src/shell/process-table.ts";
import { endProcesses } from "../../src/shell/processes.ts";
import { testClock } from "../../src/testing/index.ts";

function newShell(without, options) {
  const cwd = tempDir();
  const shell = createProcessShell({ runId: randomUUID(), without, ...options });
  onTestFinished(() => shell.close());
  return { cwd, shell, sh: (line, options) => shell.run(["sh", "-c", line], { cwd, ...options }) };
}

test("gives the exit code and both outputs, and has no input unless given one", async () => {
  const { sh } = newShell();
  expect(await sh("cat; echo out; echo err >&2; exit 3")).toEqual({ code: 3, stdout: "out\n", stderr: "err\n" });
  expect((await sh("cat", { input: "é".repeat(500_000) })).stdout).toBe("é".repeat(500_000));
  expect((await sh("true", { input: "x".repeat(5_000_000) })).code).toBe(0);
  expect((await sh("head -c 20000000 /dev/zero")).stdout === "\0".repeat(20_000_000)).toBe(true);
  expect((await sh("kill -KILL $$")).code).toBe(137);
});

test("streamed output keeps its order, can be written by name, and is not held up by a background child", async () => {
  const { sh } = newShell();
  const streamed = async (line) => {
    const chunks = [];
    const { code } = await sh(line, { onOutput: (chunk) => chunks.push(chunk) });
    return [code, Buffer.concat(chunks).toString()];
  };
  const line = "set -e; echo a; echo b >&2; echo c > /dev/stderr; echo d | tee /dev/stdout";
  expect(await streamed(line)).toEqual([0, "a\nb\nc\nd\nd\n"]);
  expect(await streamed("sleep 600 & echo e; exit 3")).toEqual([3, "e\n"]);
  expect((await streamed("head -c 5000000 /dev/zero"))[1]).toHaveLength(5_000_000);
});

test("streamed commands that run at once each get their own output, and end without waiting for the others", async () => {
  const { sh } = newShell();
  sh("sleep 600", { onOutput() {} }).catch(() => {});
  const numbers = Array.from({ length: 20 }, (_, index) => `${index}\n`);
  const outputs = numbers.map(async (number) => {
    let output = "";
    await sh(`echo ${number}`, { onOutput: (chunk) => (output += chunk) });
    return output;
  });
  expect(await Promise.all(outputs)).toEqual(numbers);
});

test("a removed variable stays removed when our environment is passed on, and can be set on purpose", async () => {
  vi.stubEnv("SECRET_FOR_TEST", "inherited");
  const { sh } = newShell(["SECRET_FOR_TEST"]);
  const seen = async (env) => (await sh('printf %s "$SECRET_FOR_TEST"', { env })).stdout;
  expect([await seen(), await seen(process.env), await seen({ SECRET_FOR_TEST: "set" })]).toEqual(["", "", "set"]);
});

test("a background child that holds the pipes hangs nothing, and ends with the shell", async () => {
  const { sh, shell } = newShell();
  const leaveGroup = `require("child_process").spawn("sleep", ["600"], { detached: true, stdio: "inherit" })`;
  const escaped = await shell.run([process.execPath, "-e", `console.log(String(${leaveGroup}.pid)); process.exit()`], {
    cwd: "/",
  });
  const unmarked = await sh(`env -i sh -c "trap '' TERM; exec sleep 600" & echo $!`);
  const pids = [escaped, unmarked].map(({ stdout }) => Number(stdout));
  expect(pids.map(isAlive)).toEqual([true, true]);
  await shell.close();
  expect(pids.map(isAlive)).toEqual([false, false]);
});

test("an abort ends a command that ignores SIGTERM, with its children", async () => {
  const { sh, cwd } = newShell();
  const controller = new AbortController();
  const running = sh("trap '' TERM; sleep 600 & echo $! > pid; wait", { signal: controller.signal });
  const pid = await pidFrom(join(cwd, "pid"));
  controller.abort(new Error("enough"));
  await expect(running).rejects.toThrow("enough");
  expect(isAlive(pid)).toBe(false);
});

test("a timeout, endless output and a program that cannot start are each named", async () => {
  const { sh, shell, cwd } = newShell();
  await expect(sh("sleep 600", { timeoutMs: 20 })).rejects.toMatchObject({ code: "command-timeout" });
  await expect(sh("yes")).rejects.toThrow("over the limit of 64 MB");
  await expect(shell.run(["no-such-program"], { cwd })).rejects.toThrow("no such program");
  await expect(sh("true", { cwd: join(cwd, "gone") })).rejects.toThrow("does not exist");
  await expect(sh(`: ${"x".repeat(3_000_000)}`)).rejects.toThrow("pass large text as { input }");
});

test("a command that cannot start keeps the cause, by which ok tells a missing program", async () => {
  const { shell, cwd } = newShell();
  await expect(shell.run(["no-such-program"], { cwd })).rejects.toMatchObject({ cause: { code: "ENOENT" } });
});
test("commands end when their program is killed", async () => {
  const cwd = tempDir();
  const program = `
    const { createProcessShell } = await import(process.argv[1]);
    const shell = createProcessShell({ runId: crypto.randomUUID() });
    const sh = (line) => shell.run(["sh", "-c", line], { cwd: "." });
    await sh("echo $$ > pid; exec sleep 600");`;
  const source = new URL("../../src/shell/process-shell.ts", import.meta.url).href;
  const child = spawn(process.execPath, ["--input-type=module", "-e", program, source], { cwd, stdio: "ignore" });
  onTestFinished(() => child.kill("SIGKILL"));
  const pid = await pidFrom(join(cwd, "pid"));
  expect(isAlive(pid)).toBe(true);
  child.kill("SIGKILL");
  await until(() => !isAlive(pid));
});

/** A command line that starts a process in a session of its own, prints its id, and ends once the file `go` exists. */
function daemon(env = "process.env") {
  const program = `
    const options = { detached: true, stdio: "ignore", env: ${env} };
    fs.writeFileSync(process.argv[1], String(child_process.spawn("/bin/sleep", ["600"], options).pid));
    setInterval(() => fs.existsSync("go") && process.exit(), 10);`;
  return (file) => [process.execPath, "-e", program, file];
}

test("a child shell ends its own daemons and those of its children, and no others", async () => {
  const { shell, cwd } = newShell();
  writeFileSync(join(cwd, "go"), "");
  const [one, other] = [shell.child(), shell.child()];
  const pids = [];
  for (const [index, starter] of [one, one.child(), other, shell].entries()) {
    await starter.run(daemon()(`pid${index}`), { cwd });
    pids.push(await pidFrom(join(cwd, `pid${index}`)));
  }
  pids.push(Number((await one.run(["sh", "-c", "env -i sleep 600 & echo $!"], { cwd })).stdout));
  await one.close();
  expect(pids.map(isAlive)).toEqual([false, false, true, true, false]);

  pids.push(Number((await one.run(["sh", "-c", "sleep 600 & echo $!"], { cwd })).stdout));
  await shell.close();
  expect(pids.filter(isAlive)).toEqual([]);
});

test("a run whose id starts with that of another keeps its processes", async () => {
  const runId = randomUUID();
  const { sh } = newShell([], { runId: `${runId}0` });
  const pid = Number((await sh("sleep 600 & echo $!")).stdout);
  await endProcesses(runId);
  expect(isAlive(pid)).toBe(true);
  await endProcesses(`${runId}0`);
  expect(isAlive(pid)).toBe(false);
});

// Linux's ps takes the same options for the list. No environment is seen, as for the system's programs on macOS.
describe.each([
  ["this system's table", systemTable],
  ["ps", { ...psTable, marked: () => [] }],
])("with %s", (_name, table) => {
  async function hiddenDaemon() {
    const record = join(tempDir(), "processes.json");
    const { shell, cwd } = newShell([], { table, record });
    const child = shell.child();
    const running = child.run(daemon("{}")("pid"), { cwd });
    const pid = await pidFrom(join(cwd, "pid"));
    await until(() => existsSync(record) && readFileSync(record, "utf8").includes(`[${pid},`));
    writeFileSync(join(cwd, "go"), "");
    await running;
    expect(isAlive(pid)).toBe(true);
    return { child, pid, record };
  }

  test("a daemon that has no marker, group or parent left still ends with its shell", async () => {
    const { child, pid } = await hiddenDaemon();
    await child.close();
    expect(isAlive(pid)).toBe(false);
  });

  test("a resume finds it by its recorded id and start time, and spares a later owner of the id", async () => {
    const { pid, record } = await hiddenDaemon();
    const [reused, copy] = ["reused", "copy"].map((name) => `${record}.${name}`);
    writeFileSync(copy, readFileSync(record));
    writeFileSync(reused, JSON.stringify([[pid, "an earlier time"]]));
    await endProcesses(randomUUID(), reused, table);
    expect(isAlive(pid)).toBe(true);
    await endProcesses(randomUUID(), copy, table);
    expect(isAlive(pid)).toBe(false);
  });
});

test("the limit and the warning of a slow command go by the given clock", async () => {
  const clock = testClock();
  const slow = [];
  const { sh, cwd } = newShell([], { clock, onSlow: (name) => slow.push(name) });
  await sh("true");
  const running = sh("echo $$ > pid; exec sleep 600", { timeoutMs: 3_600_000 });
  const pid = await pidFrom(join(cwd, "pid"));
  clock.advance(1_799_999);
  expect(slow).toEqual([]);
  clock.advance(1);
  expect([slow, isAlive(pid)]).toEqual([["echo $$ > pid; exec sleep 600"], true]);
  clock.advance(1_800_000);
  await expect(running).rejects.toMatchObject({ code: "command-timeout" });
});

test.each([
  ["dies of it", "echo $$ > pid; exec sleep 600"],
  ["catches it and fails", "trap 'exit 1' TERM; sleep 1; echo $$ > pid; sleep 600 & wait"],
])("a command that gets the SIGTERM of a shutdown before we do, and %s, has no outcome", async (_name, line) => {
  const { sh, cwd } = newShell();
  const controller = new AbortController();
  const running = sh(line, { signal: controller.signal });
  const pid = await pidFrom(join(cwd, "pid"));
  process.kill(-pid, "SIGTERM");
  await vi.waitUntil(() => !existsOrIsUncollected(pid), { interval: 1 });
  await setTimeout(20);
  controller.abort(new Error("shutting down"));
  await expect(running).rejects.toThrow("shutting down");
});

function existsOrIsUncollected(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test("Git opens no editor and asks for no password, whatever the user has set", async () => {
  const prompt = join(tempDir({ prompt: '#!/bin/sh\ntouch "$0.opened"\n' }), "prompt");
  for (const name of ["EDITOR", "VISUAL", "GIT_EDITOR", "GIT_SEQUENCE_EDITOR"]) vi.stubEnv(name, `'${prompt}'`);
  for (const name of ["GIT_ASKPASS", "SSH_ASKPASS"]) vi.stubEnv(name, prompt);
  onTestFinished(() => vi.unstubAllEnvs());
  const cwd = tempRepo();
  git(cwd, "config", "core.askPass", prompt);
  const { sh } = newShell();

  expect((await sh("git commit --amend && git rebase -i --root", { cwd })).code).toBe(0);
  const asked = await sh("git credential fill", { cwd, input: "url=https://example.invalid\n" });
  expect(asked.stderr).toContain("terminal prompts disabled");
  expect(existsSync(`${prompt}.opened`)).toBe(false);
  await sh("git commit --amend", { cwd, env: { GIT_EDITOR: process.env.GIT_EDITOR } });
  expect(existsSync(`${prompt}.opened`)).toBe(true);
});
