import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { pruneRuns, resumeRun, showRun, startRun } from "../../src/index.ts";
import { scriptedModel } from "../../src/testing/index.ts";

const flat = (calls) => calls.flatMap((call) => [call, ...flat(call.calls ?? [])]);

/** A project with a scripted team. Each implement turn adds a line to work.txt, and the reviewer gives `verdicts`. */
function project(files = {}) {
  const cwd = tempRepo({ "README.md": "# Sample\n", ...files });
  const world = { cwd, asked: [], events: [], verdicts: [], queues: [], lines: 0 };
  const read = (dir) => (existsSync(join(dir, "work.txt")) ? readFileSync(join(dir, "work.txt"), "utf8") : "");
  const model = scriptedModel(({ profile, prompt, prompts, schema, cwd: dir }) => {
    world.asked.push({ profile, prompt, turn: prompts.length, work: read(dir) });
    if (profile === "implementer") writeFileSync(join(dir, "work.txt"), `${read(dir)}line ${++world.lines}\n`);
    if (profile === "judge") return { answers: Array(8).fill("PASS"), findings: [] };
    if (schema?.properties?.items) return { items: world.queues.shift() ?? [] };
    if (schema?.enum) return world.verdicts.shift() ?? "SHIP";
    return schema ? { text: `${profile} says so`, notes: [] } : `reply ${world.asked.length}`;
  });
  const options = { runsDir: tempDir(), scriptedModel: model, onEvent: (event) => world.events.push(event) };
  return Object.assign(world, {
    prune: () => pruneRuns({ ...options, remove: true }),
    start: (name, args, more) => startRun(name, { ...options, cwd, args, ...more }),
    resume({ runId }, more) {
      world.asked = [];
      world.events = [];
      return resumeRun(runId, { ...options, ...more });
    },
    calls: ({ runId }) => flat(showRun(runId, options).calls),
    profiles: () => world.asked.map(({ profile }) => profile),
    warnings: () => world.events.filter(({ type }) => type === "warning").map(({ message }) => message),
  });
}

const REVIEW_AND_JUDGE = ["reviewer", "reviewer", "judge"];

test.each(["reload", "from and reload", "from"])("%s redoes a shipped run from its first review", async (how) => {
  const world = project();
  world.verdicts = ["FIX", "SHIP"];
  const shipped = await world.start("ship", { item: "Do the work" });
  const before = world.calls(shipped);
  const review = before.find(({ kind, label }) => kind === "ask" && label === "reviewer");
  writeFiles(world.cwd, { ".workflows/prompts/review.md": "Review it the new way." });

  const redone = await world.resume(shipped, {
    reload: how.includes("reload"),
    from: how.includes("from") ? review.id : undefined,
  });

  expect(world.profiles()).toEqual(REVIEW_AND_JUDGE);
  expect(world.asked[0]).toMatchObject({ turn: 1, work: "line 1\n" });
  expect(world.asked[0].prompt.includes("the new way")).toBe(how.includes("reload"));
  expect(world.warnings()).toEqual([]);
  expect(redone.result).toMatchObject({ status: "shipped", rounds: 1 });
  expect(git(world.cwd, "show", `ship/${shipped.runId}:work.txt`)).toBe("line 1");
  expect(git(world.cwd, "rev-list", "--count", `main..ship/${shipped.runId}`)).toBe("1");

  const kept = before.filter(({ id }) => id < review.id);
  expect(world.calls(redone).filter(({ id }) => id <= before.length)).toEqual(kept);
  git(world.cwd, "reflog", "expire", "--expire=now", "--all");
  git(world.cwd, "gc", "--quiet", "--prune=now");
  expect(git(world.cwd, "show", `${shipped.result.head}:work.txt`)).toBe("line 1\nline 2");
  await expect(world.resume(redone, { from: review.id })).rejects.toThrow("has superseded");
});

test("a changed implement profile redoes the review too, so an old SHIP cannot approve new code", async () => {
  const world = project();
  const shipped = await world.start("ship", { item: "Do the work" });
  writeFiles(world.cwd, { ".workflows/agents/implementer.md": "Be brief." });
  await world.resume(shipped, { reload: true });
  expect(world.profiles()).toEqual(["implementer", ...REVIEW_AND_JUDGE]);
  expect(git(world.cwd, "show", `ship/${shipped.runId}:work.txt`)).toBe("line 2");
});

test("a reload that changes nothing asks nothing", async () => {
  const world = project();
  const shipped = await world.start("ship", { item: "Do the work" });
  expect((await world.resume(shipped, { reload: true })).result).toEqual(shipped.result);
  expect(world.events.filter(({ type }) => type === "call-started")).toEqual([]);
});

test("more rounds cost only the new turns, and a plain resume of a stopped run stays final", async () => {
  const world = project();
  world.verdicts = ["FIX"];
  const stopped = await world.start("ship", { item: "Do the work", rounds: 1 });
  expect((await world.resume(stopped)).result.status).toBe("stopped");
  expect(world.asked).toEqual([]);

  const shipped = await world.resume(stopped, { rounds: 3 });
  expect(world.profiles()).toEqual(["reviewer", "implementer", ...REVIEW_AND_JUDGE]);
  expect(world.asked[0].turn).toBe(3);
  expect(shipped.result).toMatchObject({ status: "shipped", rounds: 2 });
  await expect(world.resume(shipped, { rounds: 2 })).rejects.toThrow("cannot be under 3");
});

test("a campaign goes on with a higher item limit, and is redone inside a child run", async () => {
  const world = project();
  world.queues = [["One", "Two"], ["Two"]];
  const stopped = await world.start("campaign", { goal: "Both", "max-items": 1 });
  const done = await world.resume(stopped, { maxItems: 2 });
  expect(done.result.items.map(({ item }) => item)).toEqual(["One", "Two"]);
  expect(world.profiles().filter((profile) => profile === "implementer")).toHaveLength(1);

  const second = world.calls(done).findLast(({ kind, label }) => kind === "ask" && label === "implementer");
  const redone = await world.resume(done, { from: second.id });
  expect(world.profiles()).toEqual(["implementer", ...REVIEW_AND_JUDGE, "planner"]);
  expect(redone.result.items[1].result.runId).toBe(done.result.items[1].result.runId);
  expect(git(world.cwd, "log", "--format=%s", `main..campaign/${done.runId}`)).toBe("Two\nOne");
  expect(git(world.cwd, "show", `campaign/${done.runId}:work.txt`)).toBe("line 1\nline 3");

  writeFiles(world.cwd, { ".workflows/prompts/judge.md": "Judge anew." });
  world.queues = [[]];
  await world.resume(done, { reload: true });
  expect(world.asked[0]).toMatchObject({ profile: "judge", work: "line 1\n" });
});

test("with other calls in flight it goes back to the last quiet moment, and says that files are not restored", async () => {
  const world = project({
    "job.js": `await agent("a"); await parallel(["b", "c"].map((p) => () => agent(p))); await agent("d");`,
  });
  const run = await world.start("job.js");
  await world.resume(run, { from: world.calls(run).find(({ args }) => args.prompt === "c").id });
  expect(world.asked.map(({ prompt }) => prompt)).toEqual(["b", "c", "d"]);
  expect(world.warnings()).toEqual([
    expect.stringContaining("goes back further"),
    expect.stringContaining("files are not restored"),
  ]);
  await expect(world.resume(run, { from: 999 })).rejects.toMatchObject({ code: "no-call" });
});

test.each([
  [
    "a call is inserted",
    `await agent("a"); await agent("new"); await agent("b"); return run("inner");`,
    ["new", "b", "c"],
  ],
  ["a call is removed", `await agent("a"); return run("inner");`, ["c"]],
  [
    "a call is added beside one",
    `await agent("a"); await Promise.all([agent("b"), agent("new")]); return run("inner");`,
    ["b", "new", "c"],
  ],
  ["a label is added", `await agent("a", { label: "x" }); await agent("b"); return run("inner");`, []],
])("a reload keeps the calls before the place where %s", async (_, source, expected) => {
  const files = {
    "job.js": `await agent("a"); await agent("b"); return run("inner");`,
    ".workflows/workflows/inner.js": `await agent("c");`,
  };
  const world = project(files);
  const run = await world.start("job.js");
  writeFiles(world.cwd, { "job.js": source });
  await world.resume(run, { reload: true });
  expect(world.asked.map(({ prompt }) => prompt)).toEqual(expected);
});

test("a reload mends a bug after the last call, also in a child, without paying again", async () => {
  const inner = (end) => ({ ".workflows/workflows/inner.js": `const said = await agent("a"); ${end}` });
  const world = project({ "job.js": `return run("inner");`, ...inner("return sad;") });
  const failed = await world.start("job.js");
  expect((await world.resume(failed)).status).toBe("failed");
  writeFiles(world.cwd, inner("return said;"));
  expect((await world.resume(failed, { reload: true })).result).toBe("reply 1");
  writeFiles(world.cwd, inner("return said.toUpperCase();"));
  expect((await world.resume(failed, { reload: true })).result).toBe("REPLY 1");
  writeFiles(world.cwd, inner("return ("));
  await expect(world.resume(failed, { reload: true })).rejects.toThrow("inner.js:1");
  expect((await world.resume(failed)).result).toBe("REPLY 1");
  expect(world.asked).toEqual([]);
});

test("a redo that was stopped before it restored the files restores them on the next resume", async () => {
  const world = project();
  world.verdicts = ["FIX", "SHIP"];
  const shipped = await world.start("ship", { item: "Do the work" });
  const review = world.calls(shipped).find(({ kind, label }) => kind === "ask" && label === "reviewer");
  const controller = new AbortController();
  const stop = { from: review.id, signal: controller.signal, onEvent: () => controller.abort() };
  await expect(world.resume(shipped, stop)).rejects.toMatchObject({ code: "interrupted" });
  await world.resume(shipped);
  expect(world.asked[0]).toMatchObject({ profile: "reviewer", work: "line 1\n" });
});

test("a pruned run says that its snapshots are gone, and stays finished", async () => {
  const world = project();
  const shipped = await world.start("ship", { item: "Do the work" });
  git(world.cwd, "merge", "--quiet", `ship/${shipped.runId}`);
  await world.prune();
  for (const redo of [{ from: 1 }, { reload: true }, { rounds: 9 }])
    await expect(world.resume(shipped, redo)).rejects.toMatchObject({ code: "snapshot-missing" });
  expect((await world.resume(shipped)).result).toEqual(shipped.result);
});

test.each([
  ["the script", "job.js", `await agent("a"); await agnet("b");`, ["b"]],
  ["a child whose failure is caught", ".workflows/workflows/inner.js", `await agnet("c");`, ["c"]],
])("a reload with a typo in %s is refused, and supersedes nothing", async (_, file, typo, redone) => {
  const files = {
    "job.js": `await agent("a"); await agent("b"); await run("inner").catch(() => {});`,
    ".workflows/workflows/inner.js": `await agent("c");`,
  };
  const world = project(files);
  const run = await world.start("job.js");
  writeFiles(world.cwd, { [file]: typo });
  const refusal = await world.resume(run, { reload: true }).catch((error) => error);
  expect(refusal).toMatchObject({ code: "reload-failed", message: expect.stringMatching(/\.js:1.*agnet/) });
  writeFiles(world.cwd, files);
  expect((await world.resume(run, { reload: true })).status).toBe("finished");
  expect(world.asked).toEqual([]);

  writeFiles(world.cwd, { [file]: typo });
  await world.resume(run, { reload: true, from: Number(/--from (\d+)/.exec(refusal.message)[1]) });
  expect(world.calls(run).map(({ args }) => args.prompt)).not.toContain(redone[0]);
});

test("a reload that changes the first call keeps the set-up", async () => {
  const job = (prompt) => ({ "job.js": `export const meta = { worktree: true }; await sh("echo ${prompt}");` });
  const world = project({ ...job("a"), ".gitignore": "deps\n" });
  const run = await world.start("job.js", {}, { setup: "mkdir deps" });
  writeFiles(world.cwd, job("b"));
  expect((await world.resume(run, { reload: true })).status).toBe("finished");
  expect(world.calls(run).map(({ label }) => label)).toEqual(["mkdir deps", "echo b"]);
});

test("children with worktrees of their own each get back the files of their last kept call", async () => {
  const gate = tempDir();
  // The filter holds the snapshot after the slow child's write until the quick child has begun its second call.
  const wait = (name) => `until [ -e "${gate}/${name}" ]; do sleep 0.02; done`;
  const world = project({
    ".gitattributes": "slow.txt filter=held\n",
    "job.js": `return parallel(["slow", "quick"].map((name) => async () => {
      if (name === "quick") await sh(${JSON.stringify(wait("made"))});
      return run(name, { repo: "." });
    }));`,
    ".workflows/workflows/slow.js": `export const meta = { worktree: true };
      await sh('touch "${gate}/made"; ${wait("ready")}; echo kept > slow.txt'); return sh("cat slow.txt");`,
    ".workflows/workflows/quick.js": `export const meta = { worktree: true };
      await sh('touch "${gate}/ready"; ${wait("held")}'); return sh('touch "${gate}/open"', { label: "second" });`,
  });
  git(world.cwd, "config", "filter.held.clean", `touch "${gate}/held"; ${wait("open")}; cat`);
  const run = await world.start("job.js");
  expect(run.result).toEqual(["kept", ""]);
  const redone = await world.resume(run, { from: world.calls(run).find(({ label }) => label === "second").id });
  expect(world.warnings()).toEqual([]);
  expect(redone.error ?? redone.result).toEqual(["kept", ""]);
});

test("a redo never goes back into an isolated agent that was resumed, whose worktree has moved on", async () => {
  const world = project({
    "job.js": `await Promise.all([agent("a", { as: "implementer", isolation: "worktree" }), run("inner")]);`,
    ".workflows/workflows/inner.js": `await session();`,
  });
  const controller = new AbortController();
  const onEvent = ({ type, kind }) => type === "call-started" && kind === "ask" && controller.abort();
  const run = await world.start("job.js", {}, { signal: controller.signal, onEvent });
  expect(run.status).toBe("interrupted");
  await world.resume(run);
  await world.resume(run, { from: Math.max(...world.calls(run).map(({ id }) => id)) });
  expect(world.asked).toMatchObject([{ profile: "implementer", work: "" }]);
});

test("a redo from a question asks it again, and one from a later call keeps the answer", async () => {
  const world = project({ "job.js": `return agent("paint it " + (await input("Colour?")));` });
  const run = await world.start("job.js");
  await world.resume(run, { answer: "red" });
  const id = (wanted) => world.calls(run).find(({ kind }) => kind === wanted).id;
  await world.resume(run, { from: id("ask") });
  expect(world.asked).toMatchObject([{ prompt: "paint it red" }]);
  expect((await world.resume(run, { from: id("input") })).status).toBe("waiting");
  await world.resume(run, { answer: "blue" });
  expect(world.asked).toMatchObject([{ prompt: "paint it blue" }]);
});

test("the calls that a failed child left open do not drag a later redo back", async () => {
  const world = project({
    "job.js": `await run("inner").catch(() => {}); await agent("a"); await agent("b");`,
    ".workflows/workflows/inner.js": `await Promise.all([sh("sleep 600"), sh("false")]);`,
  });
  const run = await world.start("job.js");
  await world.resume(run, { from: world.calls(run).find(({ args }) => args.prompt === "b").id });
  expect(world.asked.map(({ prompt }) => prompt)).toEqual(["b"]);
});

test("a Claude Code script is reloaded from its first changed agent, also an isolated one", async () => {
  const script = (second) => ({
    "job.js": `export const meta = { name: "job", description: "Two stages" };
      await parallel(["a", "b"].map((p) => () => agent(p)));
      await agent("${second}", { agentType: "implementer", isolation: "worktree" });
      return agent("last");`,
  });
  const world = project(script("old"));
  const run = await world.start("job.js");
  expect((await world.resume(run, { reload: true })).result).toBe(run.result);
  expect(world.asked).toEqual([]);
  writeFiles(world.cwd, script("new"));
  await world.resume(run, { reload: true });
  expect(world.asked).toMatchObject([{ prompt: "new", work: "" }, { prompt: "last" }]);
});

test("after a set-up and saved calls, a resume still names the line that fails", async () => {
  const script = `export const meta = { worktree: true };\nawait sh("true");\nawait sh("false");`;
  const world = project({ ".workflows/workflows/fails.js": script });
  const failed = await world.start("fails", {}, { setup: "true" });
  expect(failed.location).toMatch(/fails\.js:3$/);
  expect((await world.resume(failed)).location).toBe(failed.location);
});
