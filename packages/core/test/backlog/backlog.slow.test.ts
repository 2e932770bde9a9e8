import { expect, test } from "vitest";
import { git, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { readInbox, showRun } from "../../src/index.ts";
import { brokenCommits, FILES, project, statuses } from "./harness.ts";

const after = (names, title) => `---\nafter: [${names}]\n---\n${title}`;

test("mends a conflict and a clash, and a second backlog leaves out what was merged", async () => {
  const own = project({ a: "list a", b: "list b", c: "port c", d: "port d" });
  const run = await own.backlog();
  const { branch, items } = run.result;

  expect([run.exitCode, run.result.status, branch]).toEqual([0, "done", `backlog/${run.runId}`]);
  expect(own.subjects(branch).sort()).toEqual(["list a", "list b", "port c", "port d"]);
  expect(brokenCommits(own.cwd, branch)).toEqual([]);
  expect(git(own.cwd, "show", `${branch}:list.txt`).split("\n").sort()).toEqual(["a", "b", "start"]);
  // A ship makes seven requests, and a landing that is mended four more.
  expect(items.map(({ cost }) => cost).sort()).toEqual([11, 11, 7, 7]);
  expect(items).toMatchObject(Array(4).fill({ status: "landed", score: 1, runId: expect.any(String) }));
  expect([own.branches(), own.worktrees()]).toEqual([[branch, "main"], 1]);
  expect(run.report.flatMap((line) => /^ {2}it is commit \w+, after (.*)/.exec(line)?.[1] ?? [])).toEqual([
    "a conflict was resolved",
    "a failing check was mended",
  ]);
  const landing = await own.start("land", { args: { runs: [run.runId] } });
  expect(landing.result.runs).toMatchObject([{ status: "landed", subject: expect.stringMatching(/^4 items from /) }]);
  expect(showRun(landing.runId, { runsDir: own.runsDir }).title).toMatch(/^4 items from /);
  writeFiles(own.folder, { "e.md": after("a", "add e") });
  const second = await own.backlog();
  expect(statuses(second)).toEqual({ a: "skipped", b: "skipped", c: "skipped", d: "skipped", e: "landed" });
  expect([second.result.status, second.cost]).toEqual(["done", 7]);
});

test("an item that does not land holds up only those after it, and waits in the inbox", async () => {
  const own = project({
    a: "block a",
    b: after("a", "add b"),
    c: after("b", "add c"),
    d: "crash d",
    e: "zero e",
    f: "stubborn-port f",
    g: "stubborn-port g",
  });
  const run = await own.backlog({ args: { rounds: 1, parallel: 5 } });
  const { f, g, ...rest } = statuses(run);
  const named = Object.fromEntries(run.result.items.map((item) => [item.name, item]));

  expect([run.exitCode, run.result.status, [f, g].sort()]).toEqual([1, "partial", ["landed", "stopped"]]);
  expect(rest).toEqual({ a: "blocked", b: "skipped", c: "skipped", d: "failed", e: "stopped" });
  expect(named.b).toMatchObject({ reason: "it comes after a, which was blocked", runId: null, cost: 0 });
  expect([named.d.reason, named.e.reason]).toEqual([expect.stringMatching(/no route/), expect.stringMatching(/0\.5/)]);
  const refused = named[f === "stopped" ? "f" : "g"];
  expect(own.subjects(refused.branch)).toEqual([refused.subject]);
  expect(own.branches().filter((branch) => branch.startsWith("ship/"))).toHaveLength(4);
  await expect(own.resume(run, { rounds: 2 })).rejects.toMatchObject({ code: "would-redo" });

  const { entries } = await readInbox({ cwd: own.cwd, runsDir: own.runsDir });
  expect(Object.fromEntries(entries.map(({ runId, needs, next }) => [runId, `${needs}: ${next[0]}`]))).toEqual({
    [run.runId]: "ready: land",
    [named[f === "stopped" ? "g" : "f"].runId]: "ready: land",
    [named.a.runId]: "stopped: revise",
    [named.e.runId]: "stopped: revise",
    [refused.runId]: "stopped: revise",
    [named.d.runId]: "failed: revise",
  });
});

test("an item's own check and folder apply to it, and guard it against an item that lands later", async () => {
  const cwd = tempRepo({ ...FILES, "web/keep": "" });
  const items = { a: "---\ndir: web\ncheck: test -f keep && test ! -f ../b.txt\n---\nadd a", b: "add b" };
  const run = await project(items, { cwd }).backlog({ args: { rounds: 1, parallel: 1 } });

  expect(statuses(run)).toEqual({ a: "landed", b: "stopped" });
  expect(git(cwd, "diff", "--name-only", "main", run.result.branch)).toBe("web/a.txt");
});

test("what an agent mends at a landing has to pass the other checks too", async () => {
  const landed = Promise.withResolvers();
  function first({ prompt, profile, label, cwd }) {
    if (label === "resolve") writeFiles(cwd, { stray: "" });
    return profile === "judge" && prompt.includes("list b") ? landed.promise : undefined;
  }
  const onEvent = ({ type, status }) => type === "item" && status === "landed" && landed.resolve();
  const own = project({ a: "---\ncheck: test ! -f stray\n---\nlist a", b: "list b" }, { first });
  const run = await own.backlog({ args: { rounds: 1 }, onEvent });

  expect(statuses(run)).toEqual({ a: "landed", b: "stopped" });
  expect(own.branches()).toEqual([run.result.branch, "main", run.result.items[1].branch]);
});

test("a short budget buys whole commits, and a larger one goes on", async () => {
  const own = project({ a: "add a", b: "add b", c: "add c" });
  const run = await own.backlog({ budget: 15 });
  expect([run.status, run.code]).toEqual(["failed", "budget-exhausted"]);
  expect(own.subjects(`backlog/${run.runId}`)).toEqual(["add a", "add b"]);

  const resumed = await own.resume(run, { budget: 30 });
  expect([resumed.result.status, resumed.cost]).toEqual(["done", 21]);
});

test("--separate keeps a branch for each item, on top of all that it comes after, and an ample budget holds none up", async () => {
  const both = Promise.withResolvers();
  let implementers = 0;
  function first({ profile }) {
    if (profile === "implementer" && ++implementers === 2) both.resolve();
    return profile === "implementer" ? both.promise : undefined;
  }
  const own = project({ a: "add a", b: "add b", c: after("a, b", "add c") }, { first });
  const run = await own.backlog({ args: { separate: true }, budget: 100 });

  expect(run.result).toMatchObject({ status: "done", branch: null, items: Array(3).fill({ status: "shipped" }) });
  const branches = run.result.items.map(({ branch }) => branch);
  expect(branches.map(own.subjects)).toEqual([["add a"], ["add b"], ["add a", "add b", "add c"]]);
  expect([own.branches(), own.worktrees()]).toEqual([["main", ...branches.sort()], 0]);
});

test("campaign --parallel follows the planner's dependencies, and asks for more when all have landed", async () => {
  const dependencies = [
    { item: 1, after: [2] },
    { item: 2, after: [1, 9] },
  ];
  function first({ prompt }) {
    if (!prompt.includes("\n## goal\n")) return undefined;
    return prompt.includes("\n## done\n") ? { items: [] } : { items: ["add a", "add b"], dependencies };
  }
  const own = project({}, { first });
  const run = await own.start("campaign", { args: { goal: "Be good", parallel: 2, check: "true" } });

  expect(run.result).toMatchObject({ status: "done", items: [{ item: "add a", after: ["2"] }, { status: "landed" }] });
  expect(own.subjects(`campaign/${run.runId}`)).toEqual(["add b", "add a"]);
  expect(own.lines.filter((line) => line.includes("which cannot be"))).toHaveLength(2);
  expect(own.requests.at(-1).prompt).toContain("## done\nadd a\n\nadd b");
});
