import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { isAlive, pidFrom, until } from "../../../../test/support/processes.ts";
import { tempDir } from "../../../../test/support/temp.ts";
import { COMMANDS_WITHOUT } from "../../src/shell/launcher.ts";
import { createProcessShell } from "../../src/shell/process-shell.ts";

/** Only Git goes through the launcher, so this `git` runs its argument as a command line. */
function pathWithGit() {
  const bin = tempDir();
  writeFileSync(join(bin, "git"), '#!/bin/sh\neval "$1"\n', { mode: 0o755 });
  return `${bin}:${process.env.PATH}`;
}

function newShell() {
  const [cwd, PATH] = [tempDir(), pathWithGit()];
  const shell = createProcessShell({ runId: randomUUID() });
  onTestFinished(() => shell.close());
  const git = (line, { on = shell, env, ...options } = {}) =>
    on.run(["git", line], { cwd, env: { PATH, ...env }, ...options });
  const parent = async (options) => Number((await git("echo $PPID", options)).stdout);
  const launched = () => until(() => parent().then((pid) => pid !== process.pid && pid));
  return { cwd, shell, git, parent, launched };
}

async function withLauncher() {
  const made = newShell();
  return { ...made, launcher: await made.launched() };
}

/** A program that has its launcher, whose id it has written to the file `launcher`, and then does `rest`. */
function program(rest) {
  const cwd = tempDir();
  const code = `
    const { createProcessShell } = await import(process.argv[1]);
    const shell = createProcessShell({ runId: crypto.randomUUID() });
    const git = (line) => shell.run(["git", line], { cwd: "." });
    while (Number((await git("echo $PPID")).stdout) === process.pid);
    await git("echo $PPID > launcher");
    ${rest}`;
  const source = new URL("../../src/shell/process-shell.ts", import.meta.url).href;
  const env = { ...process.env, PATH: pathWithGit() };
  const child = spawn(process.execPath, ["--input-type=module", "-e", code, source], { cwd, env, stdio: "ignore" });
  onTestFinished(() => child.kill("SIGKILL"));
  return { cwd, child, exited: once(child, "exit") };
}

describe.runIf(process.platform === "linux")("the launcher", () => {
  test("is not started for a few commands, and takes none of the user's or the agent's", async () => {
    const { shell, cwd, parent, launched } = newShell();
    const launchers = () => execFileSync("ps", ["-o", "args=", "--ppid", String(process.pid)], { encoding: "utf8" });
    for (let count = 0; count < COMMANDS_WITHOUT; count++) await parent();
    expect(launchers()).not.toContain("launcher-server");
    await launched();
    expect(launchers()).toContain("launcher-server");
    expect(await parent({ work: true })).toBe(process.pid);
    expect(Number((await shell.run(["sh", "-c", "echo $PPID"], { cwd })).stdout)).toBe(process.pid);
  });

  test("gives a command its input, folder and environment, and brings back all of its outcome", async () => {
    const { git, cwd } = await withLauncher();
    expect(await git("cat; echo out; echo err >&2; exit 3")).toEqual({ code: 3, stdout: "out\n", stderr: "err\n" });
    expect((await git("cat", { input: "é".repeat(500_000) })).stdout).toBe("é".repeat(500_000));
    expect((await git("true", { input: "x".repeat(5_000_000) })).code).toBe(0);
    expect((await git("head -c 20000000 /dev/zero")).stdout === "\0".repeat(20_000_000)).toBe(true);
    expect((await git("kill -KILL $$")).code).toBe(137);
    expect((await git("pwd -P", { cwd: relative(".", cwd) })).stdout).toBe(`${realpathSync(cwd)}\n`);
    expect((await git("pwd -P", { cwd: "." })).stdout).toBe(`${process.cwd()}\n`);
    expect((await git('echo "$ONE|$NODE_CHANNEL_FD"', { env: { ONE: "1" } })).stdout).toBe("1|\n");
  });

  test("keeps apart the outcomes of commands that run at once", async () => {
    const { git } = await withLauncher();
    const codes = Array.from({ length: 40 }, (_, code) => code);
    const outcomes = await Promise.all(codes.map((code) => git(`echo ${code}; exit ${code}`)));
    expect(outcomes).toEqual(codes.map((code) => ({ code, stdout: `${code}\n`, stderr: "" })));
  });

  test("names a timeout, endless output and a command that cannot start, and works on afterwards", async () => {
    const { git, cwd, parent, launcher } = await withLauncher();
    await expect(git("sleep 600", { timeoutMs: 20 })).rejects.toMatchObject({ code: "command-timeout" });
    await expect(git("yes")).rejects.toThrow("over the limit of 64 MB");
    await expect(git("true", { cwd: join(cwd, "gone") })).rejects.toThrow("does not exist");
    const missing = { code: "command-not-started", cause: { code: "ENOENT" } };
    await expect(git("true", { env: { PATH: cwd } })).rejects.toMatchObject(missing);
    expect(await parent()).toBe(launcher);
  });

  test("lets an abort end a command, also one that is only on its way", async () => {
    const { git, cwd } = await withLauncher();
    const controller = new AbortController();
    const { signal } = controller;
    const running = git("trap '' TERM; sleep 600 & echo $! > pid; wait", { signal });
    const pid = await pidFrom(join(cwd, "pid"));
    const starting = git("sleep 600", { signal });
    controller.abort(new Error("enough"));
    await Promise.all([running, starting].map((command) => expect(command).rejects.toThrow("enough")));
    expect(isAlive(pid)).toBe(false);
  });

  test("stays when a child shell closes, which ends a command that is only on its way", async () => {
    const { git, shell, parent, launcher } = await withLauncher();
    const child = shell.child();
    const starting = git("sleep 600", { on: child });
    await child.close();
    expect((await starting).code).toBe(143);
    expect(await parent()).toBe(launcher);
  });

  test("ends with the shell, as does what its commands left, and the shell can be used again", async () => {
    const { git, shell, launcher, launched } = await withLauncher();
    const left = Number((await git("sleep 600 & echo $!")).stdout);
    await shell.close();
    expect([launcher, left].filter(isAlive)).toEqual([]);
    expect(await launched()).not.toBe(launcher);
  });

  test("outlasts the signals of a shutdown, since the run still has Git steps to take", async () => {
    const { parent, launcher } = await withLauncher();
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.kill(launcher, signal);
    expect(await parent()).toBe(launcher);
  });

  test("when it is killed, fails and ends its command, and later commands start without it", async () => {
    const { git, cwd, parent, launcher } = await withLauncher();
    const running = git("trap 'touch tidied' TERM; echo $$ > pid; while :; do sleep 600 & wait; done");
    const pid = await pidFrom(join(cwd, "pid"));
    await parent();
    process.kill(launcher, "SIGKILL");
    await expect(running).rejects.toThrow("the process that starts the run's Git commands was killed");
    await until(() => !isAlive(pid));
    expect([existsSync(join(cwd, "tidied")), await parent()]).toEqual([true, process.pid]);
  });

  test("ends with a program that is killed, and so does a command that the program had not yet heard of", async () => {
    const { cwd, child } = program(`git("echo $$ > pid; exec sleep 600"); for (;;);`);
    const pids = [await pidFrom(join(cwd, "launcher")), await pidFrom(join(cwd, "pid"))];
    expect(pids.filter(isAlive)).toEqual(pids);
    child.kill("SIGKILL");
    await until(() => !pids.some(isAlive));
  });

  test("does not collect endless output for a program that is too busy to read it", async () => {
    const { cwd } = program(`git("head -c 600000000 /dev/zero; echo $PPID > written"); for (;;);`);
    const status = readFileSync(`/proc/${await pidFrom(join(cwd, "written"))}/status`, "utf8");
    expect(Number(/VmHWM:\s*(\d+) kB/.exec(status)[1])).toBeLessThan(500_000);
  });

  test("starts nothing that a killed program had asked for", async () => {
    const { cwd, exited } = program(`
      process.kill(Number((await git("echo $PPID")).stdout), "SIGSTOP");
      git("touch started");
      process.kill(process.pid, "SIGKILL");`);
    const launcher = await pidFrom(join(cwd, "launcher"));
    await exited;
    process.kill(launcher, "SIGCONT");
    await until(() => !isAlive(launcher));
    expect(existsSync(join(cwd, "started"))).toBe(false);
  });

  test("keeps a program alive for a command, and no longer", async () => {
    const { cwd, exited } = program(`process.exitCode = (await git("sleep 0.2; exit 7")).code;`);
    const launcher = await pidFrom(join(cwd, "launcher"));
    expect(await exited).toEqual([7, null]);
    await until(() => !isAlive(launcher));
  });
});
