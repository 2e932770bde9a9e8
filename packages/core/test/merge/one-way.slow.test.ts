// What lands is what was checked, one thing at a time happens to a change, and what is said of it is so.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { deleteRun, readInbox, readStanding } from "../../src/index.ts";
import { project } from "./harness.ts";

const ship = (p, item, files, options) => p.ship(item, files, { quick: true, args: { check: "true" }, ...options });
const land = (p, { runId }, { args, ...options } = {}) => p.run("land", { runs: [runId], ...args }, options);

async function inConflict(files = {}) {
  const p = project();
  const shipped = await ship(p, "Say two", { "a.txt": "two\n", ...files });
  p.commit("Say uno", { "a.txt": "uno\n" });
  return [p, shipped];
}

/** Starts a landing whose check hangs, and gives the function that interrupts it. */
async function inItsCheck(p, shipped) {
  const [controller, started] = [new AbortController(), join(tempDir(), "started")];
  const landing = land(p, shipped, { args: { check: `touch "${started}"; sleep 100` }, signal: controller.signal });
  await expect.poll(() => existsSync(started), { timeout: 60_000 }).toBe(true);
  return () => {
    controller.abort();
    return landing;
  };
}

test("the trailer names the check that passed, also when a resume has replaced it", async () => {
  const p = project();
  const interrupt = await inItsCheck(p, await ship(p, "Add b", { "b.txt": "b\n" }));
  await p.resume((await interrupt()).runId, { check: "test -f b.txt" });
  expect(p.git("log", "-1", "--format=%(trailers:key=Checked,key=Checked-Tree)").trim()).toBe(
    `Checked: test -f b.txt\nChecked-Tree: ${p.git("rev-parse", "main^{tree}")}`,
  );
});

test("no marker of a conflict lands, and lines that a resolution dropped are told", async () => {
  const [p, shipped] = await inConflict({ "b.txt": "b\n" });
  function resolve({ cwd }, count) {
    const marker = /^\|{7}.*\n/m.exec(readFileSync(join(cwd, "a.txt"), "utf8"))[0];
    return { files: { "a.txt": count === 0 ? `uno\n${marker}two\n` : "uno\n" } };
  }
  const run = await land(p, shipped, { agents: { resolve } });
  expect(run.steps).toEqual(["resolve", "resolve", "quick"]);
  expect(run.prompt("quick")).toContain("the item's +two in a.txt");
  expect(run.result.warnings).toEqual([expect.stringContaining("dropped the item's +two in a.txt")]);
});

test("while a change lands, a revision, a drop and a second landing are refused before they spend", async () => {
  const p = project();
  const shipped = await ship(p, "Add b", { "b.txt": "b\n" });
  const interrupt = await inItsCheck(p, shipped);
  const { runId } = shipped;
  const others = { revise: { run: runId, request: "More" }, drop: { runs: [runId] }, land: { runs: [runId] } };
  for (const [name, args] of Object.entries(others))
    await expect(p.run(name, args)).rejects.toMatchObject({ code: "change-busy" });
  expect((await readStanding(runId, p)).state).toBe("landing");

  const interrupted = await interrupt();
  await p.run("drop", { runs: [runId] });
  await expect(p.resume(interrupted.runId)).rejects.toMatchObject({ code: "superseded" });
  expect((await readInbox(p)).entries).toEqual([]);
});

test("a resolution is paid for once, though the user's edit gets in the way and another landing takes over", async () => {
  const [p, shipped] = await inConflict();
  const quick = () => writeFiles(p.cwd, { "a.txt": "mine\n" });
  const held = await land(p, shipped, { agents: { resolve: { files: { "a.txt": "dos\n" } }, quick } });
  expect([held.code, p.read("a.txt")]).toEqual(["dirty-checkout", "mine\n"]);

  p.git("checkout", "--quiet", "a.txt");
  p.commit("Move on", { "c.txt": "" });
  const second = await land(p, shipped);
  expect([second.steps, p.read("a.txt")]).toEqual([[], "dos\n"]);
  expect((await readInbox(p)).entries).toEqual([]);
});

test("landed means that the base has it now", async () => {
  const p = project();
  p.git("branch", "release");
  const shipped = await ship(p, "Add b", { "b.txt": "b\n" });
  p.commit("Move on", { "c.txt": "" });
  await land(p, shipped);
  p.git("reset", "--quiet", "--hard", "HEAD^");
  expect((await readInbox(p)).entries).toMatchObject([{ reason: expect.stringContaining("main no longer has it") }]);
  await land(p, shipped);
  expect(p.subjects()).toEqual(["Start", "Move on", "Add b"]);

  p.git("revert", "--no-edit", "HEAD");
  await land(p, shipped);
  expect(p.read("b.txt")).toBe("b\n");
  await land(p, shipped, { base: "release" });
  expect(p.subjects("release")).toEqual(["Start", "Add b"]);

  await deleteRun(shipped.runId, p);
  expect(p.git("for-each-ref", "refs/workflows/versions")).toBe("");
});

test("a change that started from another's branch is restacked with it, and lands after it", async () => {
  const p = project();
  const lower = await ship(p, "Add b", { "b.txt": "b\n" });
  const upper = await ship(p, "Add c", { "c.txt": "c\n" }, { base: lower.branch });
  const agents = { implement: { files: { "b.txt": "B\n" } } };
  await p.run("revise", { run: lower.runId, request: "Shout" }, { agents });
  expect([p.subjects(upper.branch), p.git("show", `${upper.branch}:b.txt`)]).toEqual([
    ["Start", "Add b", "Add c"],
    "B",
  ]);

  p.commit("Move on", { "d.txt": "" });
  await land(p, lower);
  await land(p, upper);
  expect([p.subjects(), p.branches()]).toEqual([["Start", "Move on", "Add b", "Add c"], ["main"]]);
});

test("a dropped change leaves the inbox, keeps its commit, and can be taken back", async () => {
  const p = project();
  const shipped = await ship(p, "Add b", { "b.txt": "b\n" });
  const head = p.git("rev-parse", shipped.branch);
  const { result } = await p.run("drop", { runs: [shipped.runId], because: "Not now" });
  expect([(await readInbox(p)).entries, p.branches()]).toEqual([[], ["main"]]);
  expect(p.git("rev-parse", result.changes[0].kept)).toBe(head);
  expect(await readStanding(shipped.runId, p)).toMatchObject({ state: "dropped", reason: "Not now" });
  expect((await land(p, shipped)).result.reason).toContain("--undo");

  await p.run("drop", { runs: [shipped.runId], undo: true });
  await land(p, shipped);
  expect(p.git("rev-parse", "main")).toBe(head);
});
