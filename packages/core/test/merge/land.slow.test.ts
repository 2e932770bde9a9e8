import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { readStanding } from "../../src/index.ts";
import { project } from "./harness.ts";

/** Without a planner and a judge, a run that is only there to be landed is quicker to make. */
const ship = (p, item, files, options) => p.ship(item, files, { quick: true, ...options });
const land = (p, runs, { args, ...options } = {}) =>
  p.run("land", { runs: runs.map(({ runId }) => runId.slice(-8)), ...args }, options);

test("clean replays land in order at no cost, past a run that did not ship, and leave nothing behind", async () => {
  const p = project();
  const seen = join(tempDir(), "seen");
  const first = await ship(p, "Add b", { "b.txt": "b\n" }, { args: { check: `ls >> "${seen}"` } });
  const blocked = await ship(p, "Do nothing", {});
  const second = await ship(p, "Add c", { "c.txt": "c\n" });
  p.commit("Fix c by hand", { "c.txt": "C\n" }, second.worktree);
  p.commit("Move on", { "main.txt": "main\n" });
  writeFiles(p.cwd, { "a.txt": "my edit\n" });
  const remote = tempDir();
  git(remote, "init", "--quiet", "--bare");
  p.git("remote", "add", "origin", remote);

  const run = await land(p, [first, blocked, second]);
  expect(run).toMatchObject({ exitCode: 1, steps: [], result: { status: "stopped" } });
  expect(run.result.runs.map(({ status }) => status)).toEqual(["landed", "stopped", "landed"]);
  expect(run.result.reason).toMatch(/^Do nothing: its branch has no commits/);
  expect(p.subjects()).toEqual(["Start", "Move on", "Add b", "Add c", "Fix c by hand"]);
  expect(p.git("log", "-1", "--format=%B", "main~2")).toContain("Checked: ls");
  expect(p.read(`../${seen.split("/").slice(-2).join("/")}`)).toMatch(/a.txt\nb.txt\nc.txt\nmain.txt\n$/);
  expect([p.read("c.txt"), p.git("status", "--porcelain")]).toEqual(["C\n", " M a.txt"]);
  expect([p.branches(), existsSync(first.worktree)]).toEqual([["main", blocked.branch], false]);
  expect((await readStanding(second.runId, p)).landed).toMatchObject({
    branch: "main",
    commit: p.git("rev-parse", "main"),
  });
  expect(git(remote, "for-each-ref")).toBe("");

  const again = await land(p, [first, second], { args: { push: true } });
  expect(again).toMatchObject({ exitCode: 0, result: { status: "landed" } });
  const saysEarlier = (line) => line.endsWith("(by an earlier landing)");
  expect([run.report.some(saysEarlier), again.report.map(saysEarlier)]).toEqual([false, [true, true, false]]);
  expect(p.subjects()).toHaveLength(5);
  expect(git(remote, "rev-parse", "main")).toBe(p.git("rev-parse", "main"));

  const forced = await land(p, [blocked], { args: { force: true } });
  expect(forced.result.runs).toMatchObject([{ status: "stopped", reason: "its branch has no commits to land" }]);
});

test("a conflict goes to an agent with both intents, through the gate and a review, once though the base moves", async () => {
  const p = project();
  const shipped = await ship(p, "Say two", { "a.txt": "two\n" }, { args: { check: "true" }, protect: "ci.yml" });
  // The gate must not have the agent take this back.
  writeFiles(shipped.worktree, { "ci.yml": "Edited by hand\n" });
  git(shipped.worktree, "add", "ci.yml");
  git(shipped.worktree, "commit", "--quiet", "--amend", "--no-edit");
  p.commit("Say uno\n\nSpanish readers asked for it.", { "a.txt": "uno\n" });
  p.commit("Unrelated", { "other.txt": "" });

  const failed = await land(p, [shipped], { args: { rounds: 1 } });
  expect(failed.result).toMatchObject({ status: "stopped", reason: expect.stringContaining("Conflict markers") });
  const dropped = await land(p, [shipped], { agents: { resolve: { sh: "git reset --hard" } } });
  expect(dropped.result.reason).toContain("dropped the whole change");
  expect([p.subjects().length, p.branches()]).toEqual([3, ["main", shipped.branch]]);

  const run = await land(p, [shipped], {
    agents: {
      resolve: [{}, { files: { "a.txt": "dos\n" } }],
      quick: () => void p.commit("Meanwhile", { "late.txt": "" }),
    },
  });
  expect(run.steps).toEqual(["resolve", "resolve", "quick"]);
  expect(run.prompt("resolve")).toMatch(/## item\nSay two.*a\.txt.*Spanish readers asked/s);
  expect(run.prompt("resolve")).not.toContain("Unrelated");
  expect(run.result).toMatchObject({ status: "landed", runs: [{ rounds: 2, checked: true }] });
  expect(p.subjects().slice(-2)).toEqual(["Meanwhile", "Say two"]);
  expect([p.read("a.txt"), p.git("status", "--porcelain")]).toEqual(["dos\n", ""]);
});

test("a clean replay that fails the check goes to an implementer, and lands only when a reviewer agrees", async () => {
  const p = project();
  const shipped = await ship(p, "Add b", { "b.txt": "b\n" }, { args: { check: "! cat b.txt ban.txt" } });
  const before = p.commit("Ban b", { "ban.txt": "b is banned\n" });
  const implement = { sh: "git mv b.txt c.txt" };

  const refused = await land(p, [shipped], {
    args: { rounds: 1 },
    agents: { implement, quick: { answer: { text: "No.", verdict: "FIX" } } },
  });
  expect(refused.result.runs).toMatchObject([{ status: "stopped", stoppedBy: "reviewer" }]);
  expect(p.git("rev-parse", "main")).toBe(before);

  const run = await land(p, [shipped], { agents: { implement } });
  expect(run.steps).toEqual(["implement", "quick"]);
  expect(run.prompt("implement")).toMatch(/b is banned.*Ban b/s);
  expect([p.subjects().at(-1), p.git("diff", "--name-only", before, "main")]).toEqual(["Add b", "c.txt"]);
});

test("what an agent commits past the hook does not land", async () => {
  const p = project();
  const shipped = await ship(p, "Say two", { "a.txt": "two\n" });
  p.commit("Say uno", { "a.txt": "uno\n" });
  writeFiles(p.cwd, { ".git/hooks/pre-commit": "#!/bin/sh\n! git diff --cached | grep '^+.*FIXME'\n" });
  const resolve = { files: { "a.txt": "dos FIXME\n" }, sh: "git commit --all --no-verify --message Mine" };
  const run = await land(p, [shipped], { agents: { resolve, implement: { files: { "a.txt": "dos\n" } } } });
  expect(run.steps).toEqual(["resolve", "quick", "implement", "quick"]);
  expect(run.prompt("implement")).toMatch(/hook rejected.*dos FIXME/s);
  expect([p.subjects().at(-1), p.read("a.txt")]).toEqual(["Say two", "dos\n"]);
});

test("uncommitted work in the way holds the landing, also an ignored file, and a score of 0 takes force", async () => {
  const p = project({ "a.txt": "one\n" });
  const judge = { answer: { answers: Array(8).fill("FAIL"), findings: [] } };
  const shipped = await p.ship("Change", { "a.txt": "two\n", "local.env": "theirs\n" }, { agents: { judge } });
  expect((await land(p, [shipped])).result.reason).toContain("scored it 0");

  writeFiles(p.cwd, { "a.txt": "mine\n", "local.env": "mine\n", ".git/info/exclude": "local.env\n" });
  const force = { args: { force: true } };
  const held = await land(p, [shipped], force);
  expect([held.code, held.error]).toEqual(["dirty-checkout", expect.stringContaining("work in a.txt, local.env")]);
  expect([p.read("a.txt"), p.read("local.env"), p.subjects()]).toEqual(["mine\n", "mine\n", ["Start"]]);

  p.git("checkout", "--quiet", "--", "a.txt");
  rmSync(join(p.cwd, "local.env"));
  p.git("switch", "--quiet", "--create", "elsewhere");
  writeFiles(shipped.worktree, { "notes.txt": "mine\n" });
  const head = p.git("rev-parse", shipped.branch);
  const { result } = await p.resume(held.runId);
  expect([p.git("rev-parse", "main"), p.read("a.txt")]).toEqual([head, "one\n"]);
  expect(result.warnings).toContainEqual(expect.stringContaining("its worktree stay"));
});

test("a landing that is cut off again and again lands once, and pays once", async () => {
  const p = project();
  const shipped = await ship(p, "Say two", { "a.txt": "two\n" }, { args: { check: "true" } });
  p.commit("Say uno", { "a.txt": "uno\n" });
  const steps = [];
  let run = null;
  do {
    const controller = new AbortController();
    const onEvent = ({ type, id, state }) =>
      type === "call-ended" && state === "succeeded" && id % 5 === 0 && controller.abort();
    const options = { signal: controller.signal, onEvent, agents: { resolve: { files: { "a.txt": "dos\n" } } } };
    run = await (run ? p.resume(run.runId, options) : land(p, [shipped], options));
    steps.push(...run.steps);
  } while (run.status === "interrupted");
  expect([run.result.status, steps]).toEqual(["landed", ["resolve", "quick"]]);
  expect([p.subjects(), p.read("a.txt"), p.branches()]).toEqual([["Start", "Say uno", "Say two"], "dos\n", ["main"]]);
});
