// What becomes of items that come after others, once their backlog has ended.
import { expect, onTestFinished, test, vi } from "vitest";
import { git, tempRepo } from "../../../../test/support/temp.ts";
import { deleteRun, listRuns, readInbox, showRun } from "../../src/index.ts";
import { project, statuses } from "./harness.ts";

const after = (names, title) => `---\nafter: [${names}]\n---\n${title}`;

async function ended(items, options, agents) {
  const own = project(items, agents);
  const run = await own.backlog(options);
  const named = Object.fromEntries(run.result.items.map((item) => [item.name, item]));
  const land = async (runs, more) => (await own.start("land", { args: { runs }, ...more })).result;
  const inbox = async () => (await readInbox(own)).entries;
  const entry = async (runId) => (await inbox()).find((one) => one.runId === runId);
  const main = () => git(own.cwd, "log", "--reverse", "--format=%s", "main").split("\n").slice(1);
  return { own, run, named, land, inbox, entry, main };
}

test("an item brings what it comes after, in order, unless the base has that", async () => {
  const items = { a: "add a", b: after("a", "add b"), c: "add c", d: after("c, b, a", "add d") };
  const { own, run, named, land, inbox, entry, main } = await ended(items, { args: { separate: true }, quick: true });
  const d = named.d.runId;
  expect(run.result.warnings).toEqual(["d: its branch starts from that of c, and has a copy of b"]);
  expect((await land([run.runId])).reason).toContain("each of its items has a branch of its own");

  git(own.cwd, "merge", "--squash", named.c.branch);
  git(own.cwd, "commit", "--message", "Merged c");
  const { next, reason } = await entry(d);
  expect([next, reason]).toEqual([["land", d], expect.stringMatching(/^it comes after a, b\n/)]);
  expect((await land([d])).status).toBe("landed");
  expect(main()).toEqual(["Merged c", "add a", "add b", "add d"]);
  expect((await inbox()).filter(({ workflow }) => workflow !== "land")).toEqual([]);
});

test("only the branch that is landed on counts, wherever else the earlier work is", async () => {
  const items = { a: "add a", b: after("a", "add b") };
  const { own, named, land, main } = await ended(items, { args: { separate: true }, quick: true });
  git(own.cwd, "branch", "try", named.a.branch);
  git(own.cwd, "branch", "release");
  await land([named.a.runId], { base: "release" });
  await land([named.b.runId]);
  expect(main()).toEqual(["add a", "add b"]);
});

test("the revision of an item lands after its backlog has been deleted", async () => {
  const { own, run, named, land } = await ended({ a: "add a", b: after("a", "add b") }, { args: { separate: true } });
  const { runId } = await own.start("revise", { args: { run: named.b.runId, request: "Again" } });
  await land([named.a.runId]);
  const tip = git(own.cwd, "rev-parse", named.b.branch);
  await deleteRun(run.runId, { runsDir: own.runsDir, force: true });
  git(own.cwd, "update-ref", `refs/heads/${named.b.branch}`, tip);
  expect(await land([runId])).toMatchObject({ reason: expect.stringContaining("passed"), status: "landed" });
});

test("an item of a backlog that has not finished brings its own along too", async () => {
  const items = { a: "add a", b: after("a", "add b"), c: after("b", "add c") };
  const own = project(items);
  const run = await own.backlog({ args: { separate: true }, budget: 16 });
  const b = showRun(run.runId, { runsDir: own.runsDir, details: true }).records.findLast(
    ({ data }) => data.name === "b",
  ).data;
  expect([run.status, b.status]).toEqual(["failed", "shipped"]);
  const { result } = await own.start("land", { args: { runs: [b.runId] } });
  expect([result.status, git(own.cwd, "log", "-2", "--format=%s")]).toEqual(["landed", "add b\nadd a"]);
});

test("the items in the result of a user's own script are none of a backlog's", async () => {
  const script = `export const meta = { worktree: true };
    await sh("echo new > new.txt"); await git.commit("Add one");
    return { items: [{ id: "T-1" }], branch: null, reason: "--max-items 1 is reached, with 1 more" };`;
  const own = project({}, { cwd: tempRepo({ ".workflows/workflows/mine.js": script }) });
  const { runId } = await own.start("mine");
  expect((await readInbox(own)).entries).toMatchObject([{ next: ["land", runId] }]);
  expect((await own.start("land", { args: { runs: [runId] } })).result.status).toBe("landed");
  expect((await readInbox(own)).entries).toEqual([]);
});

test("a secret in the name of an item is masked in the list and in the inbox", async () => {
  vi.stubEnv("DEPLOY_TOKEN", "k3y-0f-the-d00r-7f3a9c");
  onTestFinished(() => vi.unstubAllEnvs());
  const name = process.env.DEPLOY_TOKEN;
  const { own, inbox } = await ended({ [name]: "add a", b: after(name, "add b") }, { args: { separate: true } });
  const shown = JSON.stringify([listRuns(own), await inbox()]);
  expect(shown).toContain("it comes after ");
  expect(shown).not.toContain(name);
});

test("an item that stopped joins the backlog's branch when its revision ships", async () => {
  let poor = true;
  const first = ({ prompt, schema }) => (!poor && schema?.enum?.includes("SHIP") && prompt ? "SHIP" : undefined);
  const items = { a: "add a", b: after("a", "poor b") };
  const { own, run, named, land, main } = await ended(items, { args: { rounds: 1 } }, { first });
  poor = false;
  const revised = await own.start("revise", { args: { run: named.b.runId, request: "Again" } });
  expect(own.subjects(run.result.branch)).toEqual(["add a", "poor b"]);
  await land([revised.runId]);
  expect([main(), own.branches()]).toEqual([["add a", "poor b"], ["main"]]);
});

test("an item that never started stays in the inbox until the next backlog", async () => {
  const items = { c: "stubborn-list c", d: "stubborn-list d", e: after("c, d", "add e"), f: after("e", "add f") };
  const { own, run, entry } = await ended(items, { args: { separate: true, rounds: 1 } });
  expect(statuses(run)).toEqual({ c: "shipped", d: "shipped", e: "stopped", f: "skipped" });
  const { needs, reason } = await entry(run.runId);
  expect(needs).toBe("stopped");
  expect(reason).toMatch(/^item e \(add e\) never started: .*could not be combined.*\nitem f \(add f\) never/s);

  await project({ g: "add g" }, own).backlog();
  expect(await entry(run.runId)).toBeUndefined();
});

test("a skipped item is still named after its backlog has landed, unless the base had it", async () => {
  const { own, run, land, entry } = await ended({ a: "add a", b: "block b", c: after("b", "add c") });
  await land([run.runId]);
  const reason = "item c (add c) never started: it comes after b, which was blocked";
  expect(await entry(run.runId)).toMatchObject({ needs: "stopped", reason });
  expect((await entry((await own.backlog()).runId)).reason).toMatch(
    /^item c \(add c\) never started: it comes after b, and it is unchanged since it was blocked: .*Which one\?[^\n]*$/,
  );
});

test("the list has each branch of a backlog without a merge queue, and the lowest score", async () => {
  const { own, named } = await ended(
    { a: "add a", b: "zero b", c: "block c" },
    { args: { separate: true }, minScore: 0 },
  );
  const branches = [named.a, named.b].map(({ name, branch, score }) => ({ name, branch, score }));
  expect(listRuns(own).runs).toMatchObject([{ score: 0, branches }]);
  await expect(own.backlog({ args: { separate: true }, branch: "mine" })).rejects.toThrow("leave out --branch");
});

test("a campaign at --max-items gives the resume that ships the rest, also after what it has so far has landed", async () => {
  function first({ prompt }) {
    if (!prompt.includes("\n## goal\n")) return undefined;
    const split = { items: ["add a", "add b", "add c"], dependencies: [{ item: 3, after: [1] }] };
    return prompt.includes("\n## done\n") ? { items: [] } : split;
  }
  const own = project({}, { first });
  const run = await own.start("campaign", { args: { goal: "Be good", parallel: 2, check: "true", "max-items": 1 } });
  expect(run.report.at(-1)).toMatch(/ 1 add a$/);
  const inbox = async () => (await readInbox(own)).entries.flatMap(({ next, parent }) => (parent ? [] : [next]));
  expect(await inbox()).toEqual([["resume", run.runId, "--max-items", "3"]]);
  expect((await own.start("land", { args: { runs: [run.runId] } })).result.status).toBe("landed");
  expect(await inbox()).toEqual([["resume", run.runId, "--max-items", "3"]]);

  expect((await own.resume(run, { maxItems: 2 })).result.queue).toEqual(["add c"]);
  await own.resume(run, { maxItems: 3 });
  expect(own.subjects(run.result.branch)).toEqual(["add b", "add c"]);
  expect(own.requests.filter(({ profile }) => profile === "implementer")).toHaveLength(3);
  expect(await inbox()).toEqual([["land", run.runId]]);
});
