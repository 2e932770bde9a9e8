import { execFile } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { PI_GENERATIONS, piScript } from "../../../../test/support/pi-binary.ts";
import { isAlive, pidFrom, until } from "../../../../test/support/processes.ts";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { outcomeOf, outcomes, PACKAGE, project, said, widget } from "./real-pi.ts";

describe.each(PI_GENERATIONS)("/workflow in %s Pi", (generation) => {
  // Starting Pi costs more than most of what these do in it, so they share one.
  test("its runs, from their start to Pi's end", async () => {
    const world = await project(generation);
    const replies = [{ cancelled: true }, { value: "red" }];
    const pi = await world.open({ onDialog: () => replies.shift() });
    await leavesThePromptFree(pi, world);
    await managesTheSameRunsAsATerminal(pi, world);
    await outlivesItsSessionButNotPi(pi, world);
  });

  test("print mode waits for the run", async () => {
    const { cwd, terminal } = await project(generation);
    const argv = [piScript(generation), "-e", PACKAGE, "-p", "/workflow run count abcd"];
    const printing = promisify(execFile)(process.execPath, argv, { cwd, env: terminal.env });
    printing.child.stdin.end();
    expect((await printing).stderr).toMatch(/^run \S+\ncounting\ncounted\n4 bytes$/m);
  });
});

async function leavesThePromptFree(pi, { server, cwd }) {
  await pi.type("/workflow run gate");
  await pi.waitFor(() => widget(pi)?.includes("◉ held"));
  expect(widget(pi)).toMatch(/^workflow gate · [0-9a-f]{8} · \d+s · \$0\.00\n/);

  server.push(async () => {
    writeFiles(cwd, { go: "" });
    await pi.waitFor(() => widget(pi)?.includes("finished"));
    return { text: "meanwhile" };
  });
  await pi.turn("hello");
  expect((await pi.waitFor(() => outcomes(pi)[0])).details).toMatchObject({ status: "finished", ending: ["opened"] });
  expect(widget(pi)).toBeUndefined();
  expect(server.requests).toHaveLength(1);

  await pi.turn("and?");
  expect(server.requests[1].userTexts.join("\n")).toMatch(/The user ran the workflow gate\nrun \S+ finished\nopened/);
}

async function managesTheSameRunsAsATerminal(pi, { cwd, terminal, runs }) {
  rmSync(join(cwd, "go"));
  expect(await said(pi, "/workflow list")).toContain("count (.workflows/workflows/count.js)\n  Count characters.");
  expect((await outcomeOf(pi, "/workflow run count it's all one text --loud")).content).toContain(
    '"bytes":17,"loud":true',
  );

  await pi.type("/workflow run slow");
  const sleeper = await pidFrom(join(cwd, "sleeper"));
  const { runId } = (await runs()).find(({ workflow }) => workflow === "slow");
  expect(await said(pi, `/workflow delete ${runId}`)).toContain("stop it first with: /workflow cancel");
  expect(await said(pi, "/workflow cancel --help")).toBe("usage: /workflow cancel [run-id]");
  expect((await outcomeOf(pi, "/workflow cancel")).details).toMatchObject({ runId, status: "interrupted" });
  expect(isAlive(sleeper)).toBe(false);
  expect(await said(pi, `/workflow show ${runId.slice(-8)}`)).toMatch(/second\n {2}◉ sh test -e go/);
  writeFiles(cwd, { go: "" });
  expect((await terminal.run(["resume", runId])).lines.at(-1)).toBe("through");
  expect(await said(pi, `/workflow delete ${runId}`)).toBe(`deleted ${runId}`);

  const elsewhere = await terminal.run([join(cwd, ".workflows/workflows/asks.js")], { cwd: tempDir() });
  const asked = await terminal.run(["asks"]);
  const listed = await said(pi, "/workflow run list");
  expect(listed).toMatch(new RegExp(`${asked.runId} asks waiting\n  started .* · ended .*\n  asks: Which colour\\?`));
  expect(listed).not.toContain(elsewhere.runId);
  expect((await outcomeOf(pi, "/workflow resume")).details).toMatchObject({ runId: asked.runId, status: "waiting" });
  expect(await said(pi, "/workflow cancel")).toBe(
    `cancelled ${asked.runId}; continue with: /workflow resume ${asked.runId}`,
  );
  expect((await outcomeOf(pi, "/workflow resume")).details.ending).toEqual(["chose red"]);
  expect(await said(pi, "/workflow resume")).toBe("this project has no run to resume");
}

async function outlivesItsSessionButNotPi(first, { open, cwd, runs }) {
  for (const name of ["go", "sleeper", "runner"]) rmSync(join(cwd, name));
  const pids = () => Promise.all(["sleeper", "runner"].map((name) => pidFrom(join(cwd, name))));
  await first.type("/workflow run slow");
  const before = await pids();
  await first.send("new_session");
  await first.waitFor(() => widget(first)?.includes("◉ second"));
  expect(before.filter(isAlive)).toEqual(before);
  await first.close();
  expect(before.filter(isAlive)).toEqual([]);

  for (const name of ["sleeper", "runner"]) rmSync(join(cwd, name));
  const second = await open();
  await second.type("/workflow resume");
  const after = await pids();
  await second.kill("SIGKILL");
  await until(() => !after.some(isAlive));
  expect((await runs()).filter(({ workflow }) => workflow === "slow")).toMatchObject([
    { state: "interrupted", endedAt: expect.any(String) },
  ]);
}

test("a Node.js that is too old, or none, is named as the cause", async () => {
  const { open } = await project("old");
  const old = 'Object.defineProperty(process.versions, "node", { value: "20.11.0" })';
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(old)}`;
  const pi = await open({ env: { NODE_OPTIONS } });
  expect((await outcomeOf(pi, "/workflow run gate")).message).toContain(
    "needs Node.js 22.19 or later, and this is 20.11.0",
  );

  const bare = await open({ env: { NODE_OPTIONS, PATH: tempDir() } });
  expect(await said(bare, "/workflow list")).toContain("needs Node.js 22.19 or later, and PATH has no node");
});
