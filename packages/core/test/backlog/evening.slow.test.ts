import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PNG } from "../../../../test/support/image.ts";
import { shipTurn } from "../../../../test/support/ship-script.ts";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { briefLines } from "../../../cli/src/output/brief.ts";
import { previewBacklog, readBrief, readInbox, readStanding, wordsOf } from "../../src/index.ts";
import { FILES, project, statuses } from "./harness.ts";

const told = (own, profile, subject) =>
  own.requests.filter((one) => one.profile === profile && shipTurn(one.prompts).subject === subject);
const sorting = (items) => (request) => (request.label === "triage" ? { items } : undefined);

test("each commit ticks off its own box, through the merge queue, a drop and a landing on a list that has changed", async () => {
  const list = "# To do\r\n\r\n- [ ] add a\r\n- [ ] add b\r\n- [ ] add c\r\n- [ ] block d\r\n";
  const own = project({}, { cwd: tempRepo({ ...FILES, "TODO.md": list }) });
  const args = { folder: "TODO.md", "mark-done": true };
  const run = await own.backlog({ args, quick: true, protect: ["TODO.md"] });
  expect(statuses(run)).toEqual({ "add-a": "landed", "add-b": "landed", "add-c": "landed", "block-d": "blocked" });
  const added = git(own.cwd, "log", "--format=", "--numstat", `main..${run.result.branch}`, "--", "TODO.md");
  expect(added.split("\n")).toEqual(Array(3).fill("1\t1\tTODO.md"));

  await own.start("drop", { args: { runs: run.result.items[1].runId } });
  writeFiles(own.cwd, {
    "TODO.md": list.replace("- [ ] add b", "- [ ] add new\r\n- [ ] add b").replace("add a", "add an a"),
  });
  git(own.cwd, "commit", "--all", "--message", "Think of more");
  expect((await own.start("land", { args: { runs: run.runId } })).result.status).toBe("landed");
  expect(readFileSync(join(own.cwd, "TODO.md"), "utf8")).toBe(
    "# To do\r\n\r\n- [ ] add an a\r\n- [ ] add new\r\n- [ ] add b\r\n- [x] add c\r\n- [ ] block d\r\n",
  );
  expect(own.requests.filter(({ label }) => label === "resolve")).toEqual([]);
  expect(git(own.cwd, "log", "-1", "--format=%B")).toContain(
    `Checked-Tree: ${git(own.cwd, "rev-parse", "HEAD^{tree}")}`,
  );
});

test("a story of Ralph's is ticked off on a base that has edited the line of its tick", async () => {
  const prd = (passes, notes) => JSON.stringify({ userStories: [{ id: "US-1", title: "add a", passes, notes }] });
  const own = project({}, { cwd: tempRepo({ ...FILES, "prd.json": prd(false, "") }) });
  const run = await own.backlog({ args: { folder: "prd.json", "mark-done": true }, quick: true });
  writeFiles(own.cwd, { "prd.json": prd(false, "Mind the cache") });
  git(own.cwd, "commit", "--all", "--message", "Take a note");
  own.requests.length = 0;
  await own.start("land", { args: { runs: run.runId } });
  expect(readFileSync(join(own.cwd, "prd.json"), "utf8")).toBe(prd(true, "Mind the cache"));
  expect(git(own.cwd, "show", "--format=%s", "--name-only")).toBe("add a\n\na.txt\nprd.json");
  expect(own.requests).toEqual([]);
});

test("an item brings the files that it points to, and no others, and none is committed", async () => {
  const outside = tempDir({ "far.md": "far away" });
  const cwd = tempRepo({ ...FILES, ".gitignore": "*.key\n" });
  const item = `add a\n\nLike ![this](./my%20mock.png), by docs/spec.md. Not prod.key, \`.env\`, link.md, list.txt or [that](<${outside}/far.md>).`;
  writeFiles(cwd, { "todo/a.md": item, "todo/my mock.png": PNG, "docs/spec.md": "It is green." });
  writeFiles(cwd, { "prod.key": "ignored words", ".env": "NAME=private words" });
  symlinkSync(join(outside, "far.md"), join(cwd, "link.md"));
  const own = project({}, { cwd, first: sorting([]) });
  const run = await own.backlog({ args: { folder: "todo", triage: true } });
  const [triage] = own.requests.splice(0, 1);
  expect(triage.prompt).toContain("my mock.png, which is image 1 of this message");
  expect(triage.images).toHaveLength(1);

  for (const profile of ["planner", "implementer", "reviewer", "judge"]) {
    const [{ prompt, images }] = told(own, profile, "add a");
    expect(prompt).toContain("It is green.");
    expect(prompt).not.toMatch(/far away|ignored words|private words/);
    expect(images).toEqual([{ mimeType: "image/png", data: PNG.toString("base64") }]);
  }
  expect(git(cwd, "show", "--name-only", "--format=%B", run.result.branch)).not.toMatch(/green|^docs|^todo/m);
  expect(git(cwd, "diff", "--name-only", "main", run.result.branch)).toBe("a.txt");
  expect(own.lines.filter((line) => line.startsWith("left out")).map((line) => line.replace(/:.*/, ""))).toEqual([
    expect.stringMatching(/far.md of a$/),
    "left out prod.key of a",
    "left out .env of a",
  ]);
});

test("a verdict is said once, and a question that was put off reaches the agents of the run that continues", async () => {
  const own = project({ a: "block a" }, { first: sorting([{ name: "a", verdict: "decision", question: "Which?" }]) });
  const waiting = await own.backlog({ quick: true, args: { triage: true, confirm: true } });
  const { leftOut } = await previewBacklog("backlog", { ...own, args: { folder: own.folder } });
  expect(leftOut).toEqual([{ name: "a", why: expect.stringContaining("still asks: Which?") }]);
  expect(statuses(await own.resume(waiting, { answer: "skip" }))).toEqual({ a: "skipped" });
  expect(own.lines.filter((line) => line === "a: Which?")).toHaveLength(1);
  await own.start("backlog", { args: { continue: waiting.runId } });
  expect(told(own, "implementer", "block a")[0].prompt).toContain("gave no answer: Which?");
});

test("triage sorts the list in one turn, and the ready items land while its questions wait", async () => {
  const verdicts = [
    { name: "a", verdict: "quick" },
    { name: "b", verdict: "ready", after: ["a", "b", "nothing"] },
    { name: "c", verdict: "decision", question: "Which format?", proposal: "CSV" },
    { name: "d", verdict: "split", parts: ["add d1", "add d2"] },
    { name: "e", verdict: "done", reason: "list.txt has it" },
  ];
  const items = { a: "add a", b: "add b", c: "add c", d: "add d", e: "add e", f: "---\nafter: [d, e]\n---\nadd f" };
  const own = project(items, { first: sorting(verdicts) });
  const waiting = await own.backlog({ args: { triage: true } });
  const { branch } = (await readInbox(own)).entries[0];
  expect(own.subjects(branch)).toEqual(["add a", "add b"]);
  expect(["planner", "judge"].map((profile) => told(own, profile, "add a").length)).toEqual([0, 0]);
  expect(told(own, "planner", "add b")[0].prompt).toContain("- add a\n- add c\n");
  const { actions, reason } = await readStanding(waiting.runId, own);
  expect(actions.map(({ kind }) => kind)).toContain("land");
  expect(reason).toMatch(/^question \d+: c: Which format.*^question \d+: d: it should be split/ms);
  const second = await previewBacklog("backlog", { ...own, args: { folder: own.folder } });
  expect(second.leftOut).toContainEqual({ name: "c", why: expect.stringContaining("still asks: Which format?") });

  const [format, split] = waiting.questions.map(({ id }) => id);
  await own.resume(waiting, { question: format, answer: "yes" });
  const run = await own.resume(waiting, { question: split, answer: "yes" });
  expect(run.result.status).toBe("done");
  expect(own.subjects(branch)).toEqual(["add a", "add b", "add c", "add d1", "add d2", "add f"]);
  expect(told(own, "implementer", "add c")[0].prompt).toContain("Which format?\nCSV");
  expect(own.requests.filter(({ label }) => label === "triage")).toHaveLength(1);
  expect((await readStanding(run.runId, own)).state).toBe("ready");

  const { items: made } = run.result;
  await own.start("drop", { args: { runs: made.find(({ name }) => name === "d").runId } });
  expect(own.subjects(branch)).toEqual(["add a", "add b", "add c", "add d1"]);
});

test("a planner ends its item before an implementer is paid, and one action accepts its split", async () => {
  const ends = {
    "add big": { verdict: "split", parts: ["add one", "add two"] },
    "add vague": { verdict: "decision", question: "Which one?" },
    "add old": { verdict: "done", reason: "list.txt has it" },
    "add small": { verdict: "quick" },
  };
  function first({ profile, prompts, schema }) {
    const found = profile === "planner" && ends[shipTurn(prompts).subject];
    return found ? (schema ? found : `Looked.\n\n**Verdict:** ${found.verdict}`) : undefined;
  }
  const items = {
    big: "add big\n\nLike mock.png",
    vague: "add vague",
    old: "add old",
    small: "add small",
    last: "---\nafter: [big, old]\n---\nadd last",
  };
  const own = project(items, { first });
  writeFiles(own.folder, { "mock.png": PNG });
  const run = await own.backlog();
  expect(statuses(run)).toEqual({ big: "blocked", last: "skipped", old: "skipped", small: "landed", vague: "blocked" });
  expect(own.requests.filter(({ profile }) => profile === "implementer")).toHaveLength(1);
  expect(told(own, "planner", "add small")).toHaveLength(1);

  const entries = (await readInbox(own)).entries;
  expect(entries.find(({ title }) => title === "add vague").reason).toContain("Which one?");
  const [action] = entries.find(({ title }) => title === "add big").standing.actions;
  expect(wordsOf(action)).toEqual(["backlog", "--continue", action.run, "--split"]);
  const accept = () => own.start("backlog", { args: { continue: action.run, split: true } });
  const rest = await accept();
  expect(own.subjects(rest.result.branch)).toEqual(["add small", "add one", "add two", "add last"]);
  expect(told(own, "implementer", "add two")[0].prompt).toContain(`${rest.runId}/attached/`);
  await expect(accept()).rejects.toThrow("accepted already");
  expect((await readInbox(own)).entries.map(({ title }) => title)).not.toContain("add big");
  await own.start("land", { args: { runs: rest.runId } });
  expect((await previewBacklog("backlog", { ...own, args: { folder: own.folder } })).items).toEqual([]);
});

test("an item that its planner has ended is not shipped by a workflow that goes on regardless", async () => {
  const script = `import { commit, implement, plan } from "workflows:stages";
export const meta = { worktree: true, args: { item: { type: "text", positional: true } } };
const work = await plan({ item: args.item });
await implement(work, 1);
return commit(work);`;
  const first = ({ schema }) => (schema ? { verdict: "decision", question: "Which?" } : "Verdict: decision");
  const own = project({ a: "add a" }, { cwd: tempRepo({ ...FILES, ".workflows/workflows/mine.js": script }), first });
  const { result } = await own.backlog({ args: { workflow: "mine" } });
  expect(result.items).toMatchObject([{ status: "blocked", reason: "the planner asks: Which?" }]);
});

test("the second night leaves out what still waits for an answer, and tells the agents of a new try what happened", async () => {
  const own = project({ a: "block a", b: "add b", c: "---\nafter: a\n---\nadd c" });
  const first = await own.backlog({ quick: true });
  await own.start("drop", { args: { runs: first.result.items[1].runId, because: "It must not log" } });
  own.requests.length = 0;
  expect(briefLines(await readBrief(first.runId, own)).join("\n")).toMatch(/^\w{8} blocked: block a /m);

  const second = await own.backlog({ quick: true, budget: 100 });
  expect(statuses(second)).toEqual({ a: "skipped", b: "landed", c: "skipped" });
  expect(second.result.report.join("\n")).toMatch(/blocked: .*Which one\?; go on with workflows revise/);
  expect(told(own, "implementer", "block a")).toEqual([]);
  expect(told(own, "implementer", "add b")[0].prompt).toContain("The user turned it down: It must not log");
  expect(own.lines).toContain(
    "the last 2 items here cost $2.00 on average and $3.00 at most, so expect about $2.00 for this one",
  );
  expect((await readInbox(own)).entries.map(({ status }) => status)).toContain("blocked");
  expect((await previewBacklog("backlog", { ...own, args: { folder: own.folder } })).notes).toContain(
    `an earlier run has shipped b; to avoid paying for that again, first run: workflows land ${second.runId.slice(-8)}`,
  );

  await own.start("revise", { args: { run: first.result.items[0].runId, request: "The red one" } });
  await own.backlog({ quick: true, args: { only: "a", again: true } });
  writeFiles(own.folder, { "a.md": "add a" });
  await own.backlog({ quick: true, args: { only: "a" } });
  for (const subject of ["block a", "add a"])
    expect(told(own, "implementer", subject).at(-1).prompt).toMatch(
      /tried before.*Which one\?.*The user answered: The red one/s,
    );
});
