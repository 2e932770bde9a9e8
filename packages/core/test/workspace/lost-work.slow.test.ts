import { appendFileSync, existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { deleteRun, pruneRuns, showRun } from "../../src/index.ts";
import { commit, project, read } from "./support.ts";

const REVIEW = `await agent("review"); await sh(["git", "reset", "-q", "--hard", args.start]); await sh("git clean -qffd");`;
const BUILD = `await sh("echo one > one.txt; git add -A; git commit -qm One; echo draft > draft.txt");
  await agent("build");
  return await sh("cat one.txt draft.txt a.txt");`;

/** Stops the first turn after `work`. */
async function interrupted(body, work = () => {}, options = {}) {
  const world = project(body, options.files);
  world.agent = ({ cwd }) => {
    work(cwd);
    return world.interrupt();
  };
  expect((await world.start(options)).status).toBe("interrupted");
  world.agent = () => "done";
  return world;
}

const addLine = (cwd) => appendFileSync(join(cwd, "a.txt"), "a\n");
const prune = ({ runsDir }, more) => pruneRuns({ runsDir, remove: true, ...more });

test("a commit and a file made by hand are kept under a ref that outlives prune, delete and gc", async () => {
  const world = await interrupted(REVIEW);
  const fix = commit(world.worktree, { "fix.txt": "fixed" });
  writeFiles(world.worktree, { "notes.txt": "mine" });
  await world.resume();
  const [ref] = world.keptRefs();
  expect(world.warnings()).toEqual([expect.stringMatching(`by hand .*1 commit, fix.txt, notes.txt.* ${ref}`)]);
  expect(read(world.worktree, "notes.txt")).toBeUndefined();

  expect((await prune(world)).pruned).toHaveLength(1);
  expect((await deleteRun(world.runId, world)).keptRefs).toEqual([{ repository: world.repo, ref }]);
  git(world.repo, "reflog", "expire", "--expire=now", "--all");
  git(world.repo, "gc", "--quiet", "--prune=now");
  expect([git(world.repo, "show", `${ref}:notes.txt`), git(world.repo, "rev-parse", `${ref}^@`)]).toEqual([
    "mine",
    fix,
  ]);
});

test("what an interrupted turn did itself raises no alarm, even when it is discarded", async () => {
  const world = await interrupted(REVIEW, (cwd) => {
    commit(cwd, { a: "" });
    git(cwd, "init", "scratch");
    commit(join(cwd, "scratch"), { b: "" });
  });
  git(join(world.worktree, "scratch"), "status");
  expect((await world.resume()).status).toBe("finished");
  expect([world.warnings(), world.keptRefs()]).toEqual([[], []]);
});

test("hand edits are reported once, however often the run stops", async () => {
  const world = await interrupted(REVIEW);
  writeFiles(world.worktree, { "notes.txt": "mine" });
  world.agent = () => world.interrupt();
  await world.resume();
  world.agent = () => "done";
  await world.resume();
  expect([world.warnings(), world.keptRefs().length]).toEqual([[], 1]);
});

test("a repository made by hand is copied aside, and delete names the copy", async () => {
  const world = await interrupted(REVIEW);
  git(world.worktree, "init", "tool");
  writeFiles(world.worktree, { "tool/main.c": "mine" });
  await world.resume();
  const [, copy] = /copied to (.*), which/.exec(world.warnings()[0]);
  await prune(world);
  expect(read(copy, "main.c")).toBe("mine");
  await expect(deleteRun(world.runId, world)).rejects.toThrow(`${world.dir}/kept holds`);
});

test("a redo keeps what was added by hand to a finished run", async () => {
  const world = project(`await agent("work");`);
  await world.start();
  const fix = commit(world.worktree, { "fix.txt": "" });
  await world.resume({ from: showRun(world.runId, world).calls[0].id });
  expect(read(world.worktree, "fix.txt")).toBeUndefined();
  expect(world.keptRefs().map((ref) => git(world.repo, "rev-parse", ref))).toEqual([fix]);
  expect(world.warnings()).toEqual([expect.stringContaining(world.keptRefs()[0])]);
});

const remove = ({ repo, worktree }) => git(repo, "worktree", "remove", "--force", worktree);
test.each([
  ["deleted", ({ worktree }) => rmSync(worktree, { recursive: true })],
  ["removed with its branch", (world) => [remove(world), git(world.repo, "branch", "-D", `job/${world.runId}`)]],
  [
    "removed and added again",
    (world) => [remove(world), git(world.repo, "worktree", "add", world.worktree, `job/${world.runId}`)],
  ],
])("a worktree that was %s is rebuilt and set up, and the turn starts again", async (_, damage) => {
  const world = await interrupted(BUILD, addLine, { files: { ".gitignore": "deps\n" }, setup: "touch deps" });
  damage(world);
  world.agent = ({ cwd }) => addLine(cwd) ?? "done";
  expect((await world.resume()).result).toBe("one\ndraft\na");
  expect(world.warnings()).toEqual([expect.stringMatching(/rebuilt from the last snapshot, and the interrupted turn/)]);
  expect(world.requests.map(({ prompts }) => prompts)).toEqual([["build"]]);
  expect([git(world.worktree, "log", "--format=%s"), read(world.worktree, "deps")]).toEqual(["One\nStart", ""]);
  const { calls } = showRun(world.runId, world);
  expect(calls.filter(({ kind }) => kind === "ask")).toHaveLength(1);
});

test("a turn that was interrupted twice starts again on the files from before it", async () => {
  const world = await interrupted(BUILD, addLine);
  world.agent = () => world.interrupt();
  await world.resume();
  remove(world);
  world.agent = ({ cwd }) => addLine(cwd) ?? "done";
  expect((await world.resume()).result).toBe("one\ndraft\na");
});

test("a rebuild waits until the user has left the branch, and keeps their commits", async () => {
  const world = await interrupted(BUILD, addLine);
  remove(world);
  git(world.repo, "switch", `job/${world.runId}`);
  const theirs = commit(world.repo, { theirs: "" });
  expect((await world.resume()).error).toContain("switch to another branch");
  expect(git(world.repo, "rev-parse", "HEAD")).toBe(theirs);

  git(world.repo, "switch", "main");
  world.agent = ({ cwd }) => addLine(cwd) ?? "done";
  expect((await world.resume()).status).toBe("finished");
  expect(world.keptRefs().map((ref) => git(world.repo, "rev-parse", ref))).toEqual([theirs]);
});

test("a redo rebuilds a removed worktree too", async () => {
  const world = project(BUILD);
  world.agent = ({ cwd }) => addLine(cwd) ?? "done";
  await world.start();
  remove(world);
  const from = showRun(world.runId, world).calls.find(({ kind }) => kind === "ask").id;
  expect([(await world.resume({ from })).result, world.keptRefs()]).toEqual(["one\ndraft\na", []]);
});

const NESTED = "git init -q web; echo app > web/app.js; git -C web add -A; git -C web commit -qm App";
test.each([
  ["committed as a link", `${NESTED}; git add -A; git commit -qm Web`, {}],
  ["ignored", NESTED, { ".gitignore": "web/\n" }],
  ["around tracked files", "git init -q web; git -C web commit -q --allow-empty -m App", { "web/app.js": "app\n" }],
])("prune and delete name a nested repository that is %s, and keep it", async (_, command, files) => {
  const world = project(`await sh(${JSON.stringify(command)});`, files);
  await world.start();
  expect(await prune(world)).toEqual({
    pruned: [],
    kept: [{ runId: world.runId, reason: expect.stringContaining("the nested repository web,") }],
  });
  await expect(deleteRun(world.runId, world)).rejects.toThrow("the nested repository web,");
  expect(read(world.worktree, "web/app.js")).toBe("app\n");
});

test("prune keeps a submodule's only copy of a commit, but not a clone that a package manager made", async () => {
  const source = tempRepo();
  const world = project(`await sh(["git", "clone", "-q", ${JSON.stringify(source)}, "deps/x"]);`, {
    ".gitignore": "deps/\n",
  });
  git(world.repo, "-c", "protocol.file.allow=always", "submodule", "add", "--quiet", source, "lib");
  commit(world.repo, {});
  await world.start();
  expect((await prune(world, { remove: false })).kept).toEqual([]);
  commit(join(world.worktree, "lib"), { a: "" });
  commit(world.worktree, {});
  expect((await prune(world)).kept[0].reason).toContain("the nested repository lib,");
});

test.each(["prune", "delete"])("%s finishes a removal that was cut short", async (command) => {
  const world = project("");
  await world.start();
  writeFiles(world.dir, { "worktree.unfinished": "" });
  for (const name of [".git", "README.md"]) rmSync(join(world.worktree, name));
  if (command === "prune") expect((await prune(world)).kept).toEqual([]);
  else await deleteRun(world.runId, world);
  expect([existsSync(world.worktree), existsSync(`${world.worktree}.unfinished`)]).toEqual([false, false]);
  expect([readdirSync(join(world.repo, ".git/worktrees")), git(world.repo, "for-each-ref", "refs/workflows")]).toEqual([
    [],
    "",
  ]);
});

test("prune takes run ids, frees their branches, and refuses a run that has not finished", async () => {
  const world = await interrupted(`await agent("work");`);
  const [unfinished, named, other] = [world.runId, (await world.start()).runId, (await world.start()).runId];
  await expect(prune(world, { runs: [named, unfinished] })).rejects.toMatchObject({ code: "run-unfinished" });
  await expect(prune(world, { runs: [named, "nope"] })).rejects.toMatchObject({ code: "no-run" });
  expect((await prune(world, { runs: [named.slice(-8), named] })).pruned).toMatchObject([{ runId: named }]);
  git(world.repo, "switch", `job/${named}`);
  expect(existsSync(join(world.runsDir, other, "worktree"))).toBe(true);
});
