// A backlog is taken item by item.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { previewBacklog, readInbox, readStanding } from "../../src/index.ts";
import { onGitHub, withRemote } from "../merge/harness.ts";
import { FILES, project, statuses } from "./harness.ts";

const after = (names, title) => `---\nafter: [${names}]\n---\n${title}`;

/** A blocked item goes on once it is told "Crimson". */
function first({ profile, prompts, cwd }) {
  const [, name] = /^block (\w+)/m.exec(prompts[0]) ?? [];
  if (profile !== "implementer" || !name || !prompts[0].includes("Crimson")) return undefined;
  writeFiles(cwd, { [`${name}.txt`]: "red\n" });
  return { text: "Done.", notes: [] };
}

async function night(items, options, own = project(items, { first })) {
  const run = await own.backlog({ quick: true, ...options, args: { parallel: 1, ...options?.args } });
  const ids = Object.fromEntries(run.result.items.map(({ name, runId }) => [name, runId]));
  async function does(workflow, args) {
    const ended = await own.start(workflow, { args });
    expect([workflow, ended.error ?? ended.result.reason, ended.exitCode]).toEqual([workflow, expect.any(String), 0]);
    return ended;
  }
  const main = () => git(own.cwd, "log", "--reverse", "--format=%s", "main").split("\n").slice(1);
  return { own, run, ids, does, main, onBranch: () => own.subjects(run.result.branch) };
}

test("five items, of which one is dropped, one revised and one answered, take five commands", async () => {
  const own = project({ a: "add a", b: "add b", c: "add c", d: "block d", e: after("d", "add e") }, { first });
  const team = withRemote(own);
  const { run, ids, does, onBranch } = await night({}, {}, own);
  team.push("Add z", { "z.txt": "" });

  expect((await does("drop", { runs: [ids.a] })).cost).toBe(0);
  await does("revise", { run: ids.b, request: "More" });
  const answered = await does("revise", { run: ids.d, request: "Crimson" });
  expect(onBranch()).toEqual(["add b", "add c", "block d"]);
  const [next] = (await readStanding(answered.runId, own)).actions;
  expect(next).toMatchObject({ kind: "continue", run: run.runId });
  const rest = await does("backlog", { continue: next.run });
  await does("land", { runs: [rest.runId], push: true });

  expect(team.subjects()).toEqual(["Start", "Add z", "add b", "add c", "block d", "add e"]);
  expect([own.branches(), own.worktrees(), (await readInbox(own)).entries]).toEqual([["main"], 0, []]);
});

test("a landing brings what an item comes after, and a drop takes out what comes after it", async () => {
  const items = { a: "add a", b: after("a", "add b"), c: "add c", d: after("c", "add d") };
  const { own, run, ids, does, main, onBranch } = await night(items);
  const paid = own.requests.length;
  const { report } = await does("drop", { runs: [ids.a] });
  expect(report[1]).toMatch(/^dropped add b, since it comes after add a/);
  expect(onBranch()).toEqual(["add c", "add d"]);
  await does("drop", { runs: [ids.a], undo: true });

  await does("land", { runs: [ids.b] });
  expect(main()).toEqual(["add a", "add b"]);
  expect(onBranch()).toEqual(["add c", "add d"]);
  await does("land", { runs: [run.runId] });
  expect(main()).toEqual(["add a", "add b", "add c", "add d"]);
  expect([own.requests.length, own.branches()]).toEqual([paid, ["main"]]);
});

test("a push takes along the items that have landed only here, and one that is answered later lands first", async () => {
  const items = { a: "add a", b: after("a", "add b"), c: "block c", d: after("c", "add d") };
  const own = project(items, { first });
  const team = withRemote(own);
  const { run, ids, does } = await night({}, {}, own);
  await does("land", { runs: [ids.a] });
  team.push("Add z", { "z.txt": "" });
  await does("land", { runs: [run.runId], push: true });
  expect(team.subjects()).toEqual(["Start", "Add z", "add a", "add b"]);
  expect(git(own.cwd, "rev-parse", "main")).toBe(team.git("rev-parse", "main"));

  await does("revise", { run: ids.c, request: "Crimson" });
  expect((await readStanding(run.runId, own)).reason).toContain("it comes after c, which has to land first");
});

test("a revision that is cut off after it has moved the branch must be resumed before a landing", async () => {
  const { own, run, ids, does, main } = await night({ a: "add a", b: "add b" });
  const controller = new AbortController();
  const onEvent = ({ type, title }) => type === "phase" && title === "land add b" && controller.abort();
  const cut = await own.start("revise", { args: { run: ids.a, request: "More" }, signal: controller.signal, onEvent });
  const { result } = await own.start("land", { args: { runs: [ids.a] } });
  expect([result.reason, main()]).toEqual([expect.stringContaining(`workflows resume ${cut.runId}`), []]);
  await own.resume(cut);
  await does("land", { runs: [run.runId] });
  expect(main()).toEqual(["add a", "add b"]);
});

test("an item's own check guards it when its backlog lands", async () => {
  const { own, run, main } = await night({ a: "---\ncheck: test ! -f ban\n---\nadd a", b: "add b" });
  writeFiles(own.cwd, { ban: "" });
  git(own.cwd, "add", "ban");
  git(own.cwd, "commit", "--message", "Ban");
  const { result } = await own.start("land", { args: { runs: [run.runId], rounds: 1 } });
  expect([result.status, main()]).toEqual(["stopped", ["Ban", "add b"]]);
});

test("the items of an unfinished backlog can be dropped and landed, and its resume goes on with the rest", async () => {
  const own = project({ a: "add a", b: "add b", c: "add c" });
  const run = await own.backlog({ budget: 15, args: { parallel: 1 } });
  const ready = (await readInbox(own)).entries.filter(({ needs }) => needs === "ready");
  const [a, b] = ["add a", "add b"].map((name) => ready.find(({ title }) => title === name).runId);
  expect((await own.start("drop", { args: { runs: [a] } })).exitCode).toBe(0);
  expect((await own.start("land", { args: { runs: [b] } })).exitCode).toBe(0);

  await own.resume(run, { budget: 30 });
  await own.start("land", { args: { runs: [run.runId] } });
  expect(git(own.cwd, "log", "--format=%s")).toBe("add c\nadd b\nStart");
});

test("a backlog as a whole can be revised, with a commit of its own", async () => {
  const { run, does, onBranch } = await night({ a: "add a" });
  await does("revise", { run: run.runId, request: "add x" });
  expect(onBranch()).toEqual(["add a", "add x"]);
});

test("a backlog that is run again pays neither for a squash nor for an open pull request", async () => {
  const { own, run } = await night({ a: "list a", b: after("a", "list b") });
  git(own.cwd, "merge", "--squash", run.result.branch);
  git(own.cwd, "commit", "--message", "Two items");
  git(own.cwd, "worktree", "remove", join(own.runsDir, run.runId, "worktree"));
  git(own.cwd, "branch", "-D", run.result.branch);
  await onGitHub({ git: (...args) => git(own.cwd, ...args) });
  writeFiles(own.folder, { "c.md": "add c" });

  const second = await own.backlog({ quick: true, pr: true, args: { separate: true } });
  expect(statuses(second)).toEqual({ a: "skipped", b: "skipped", c: "shipped" });
  const third = await own.backlog({ quick: true, pr: true, args: { separate: true } });
  expect([third.cost, third.result.items[2].reason]).toEqual([0, expect.stringContaining("open pull request")]);
});

test("with --separate, a conflict that was resolved for one item is not paid for again", async () => {
  const items = { a: "list a", b: "list b", c: after("a, b", "add c"), d: after("a, b", "add d") };
  const { own, ids, does, main } = await night(items, { args: { separate: true } });
  await does("land", { runs: Object.values(ids) });
  expect(main()).toEqual(["list a", "list b", "add c", "add d"]);
  expect(own.requests.filter(({ label }) => label === "resolve")).toHaveLength(1);
});

test("a full disk holds the run and fails no item, and a resume goes on", async () => {
  const own = project({ a: "add a" });
  const full = join(own.cwd, ".git/full");
  const setup = `test ! -f "${full}" || { echo "write: No space left on device" >&2; exit 1; }`;
  const fill = ({ type, title }) =>
    type === "phase" && /implement/.test(title) && writeFiles(own.cwd, { ".git/full": "" });
  const run = await own.backlog({ setup, onEvent: fill });
  expect([run.status, run.code]).toEqual(["failed", "machine-fault"]);
  expect(run.error).toMatch(/disk .* is full/);

  rmSync(full);
  const resumed = await own.resume(run);
  expect([statuses(resumed), resumed.cost]).toEqual([{ a: "landed" }, 7]);
});

function twins({ profile, prompts, cwd }) {
  if (profile !== "implementer") return undefined;
  writeFiles(cwd, { [prompts[0].includes("Crimson") ? "red.txt" : "same.txt"]: "same\n" });
  return { text: "Done.", notes: [] };
}

test.each(["land", "drop", "revise"])("of two items with the same change, neither is lost after a %s", async (kind) => {
  const own = project({ a: "add a", b: "add b" }, { first: twins });
  const { run, does, main } = await night({}, { args: { parallel: 2 } }, own);
  const second = run.result.items.find(({ reason }) => reason === "the branch had its change already");
  const winner = run.result.items.find((item) => item !== second);
  if (kind === "drop") await does("drop", { runs: [winner.runId] });
  if (kind === "revise") await does("revise", { run: second.runId, request: "Crimson" });
  expect((await readInbox(own)).entries.map(({ title }) => title)).toContain(second.subject);
  await does("land", { runs: [run.runId] });

  const landed = { land: [winner], drop: [second], revise: [winner, second] }[kind];
  expect(main()).toEqual(landed.map(({ subject }) => subject));
  expect((await readInbox(own)).entries).toEqual([]);
});

test("an item of which only its tick was new gets its change back when its twin is dropped", async () => {
  const cwd = tempRepo({ ...FILES, "TODO.md": "- [ ] add a\n- [ ] add b\n" });
  const args = { folder: "TODO.md", "mark-done": true, parallel: 2 };
  const { own, run, does, onBranch } = await night({}, { args }, project({}, { cwd, first: twins }));
  const [winner, second] = onBranch().map((subject) => run.result.items.find((item) => item.subject === subject));
  expect(own.branches()).toContain(`ship/${second.runId}`);
  await does("drop", { runs: [winner.runId] });
  expect(git(cwd, "diff", "--name-only", "main", run.result.branch)).toBe("TODO.md\nsame.txt");
});

test("an item that a rebuilding took off the branch is named at the landing, and does not count as landed", async () => {
  function clash({ profile, prompts, cwd }) {
    if (profile !== "implementer" || !prompts[0].includes("Crimson")) return undefined;
    writeFiles(cwd, { "a.port": "80\n" });
    return { text: "Done.", notes: [] };
  }
  const own = project({ a: "add a", b: "stubborn-port b" }, { first: clash });
  const { run, ids, does, main } = await night({}, {}, own);
  const saidOfB = async () => JSON.stringify(await readStanding(ids.b, own));
  expect(await saidOfB()).toContain("lands with its backlog");
  await does("revise", { run: ids.a, request: "Crimson", rounds: 1 });
  expect(await saidOfB()).not.toContain("lands with its backlog");
  const { result } = await does("land", { runs: [run.runId] });
  expect(main()).toEqual(["add a"]);
  expect(result.warnings).toEqual([expect.stringContaining(`land it with: workflows land ${ids.b.slice(-8)}`)]);
  const { items } = await previewBacklog("backlog", { ...own, args: { folder: own.folder } });
  expect(items.map(({ name }) => name)).toEqual(["b"]);
});
