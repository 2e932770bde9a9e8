import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { createRun } from "../../src/index.ts";
import { commit, project, read } from "./support.ts";

const MONOREPO = { "apps/web/index.js": "", "apps/api/index.js": "", "docs/apps/web/page.md": "" };

test("a run says its base once, after it has said that it exists", async () => {
  const world = project(`return await input("Go on?");`);
  await world.start();
  expect(world.events.slice(0, 2)).toMatchObject([
    { type: "run-started" },
    { type: "log", text: `base: main at ${git(world.repo, "rev-parse", "--short=7", "main")} (Start)` },
  ]);
  expect(world.warnings()).toEqual([]);
  await world.resume({ answer: "yes" });
  expect(world.logs()).toEqual([]);
});

test("it warns of commits that the base lacks, in the checkout and upstream, and the advice works", async () => {
  const world = project("return args.start;");
  const origin = tempDir();
  git(origin, "clone", "--quiet", world.repo, ".");
  git(world.repo, "remote", "add", "origin", origin);
  commit(origin, { a: "" });
  const upstream = commit(origin, { b: "" });
  git(world.repo, "fetch", "--quiet");
  git(world.repo, "branch", "--set-upstream-to=origin/main");
  git(world.repo, "switch", "--create", "feature");
  const feature = commit(world.repo, { c: "" });

  const events = [];
  await createRun("job", { cwd: world.repo, runsDir: tempDir(), onEvent: (event) => events.push(event) });
  expect(events.filter(({ type }) => type === "warning").map(({ message }) => message)).toEqual([
    "your checkout is on feature, which has 1 commit that the base main lacks; to start from there, run it with --base feature",
    "the base main is 2 commits behind origin/main, as last fetched; to start from there, run it with --base origin/main",
  ]);
  expect([(await world.start({ base: "feature" })).result, world.warnings()]).toEqual([feature, []]);
  git(world.repo, "switch", "main");
  expect([(await world.start({ base: "origin/main" })).result, world.warnings()]).toEqual([upstream, []]);
  git(world.repo, "switch", "--detach", "feature");
  await world.start({ base: "origin/main" });
  expect(world.warnings()).toEqual([expect.stringMatching(/on a detached HEAD, .* --base HEAD$/)]);
});

test("dir is the working folder of the set-up, commands, agents and isolated agents", async () => {
  const body = `await agent("a"); await agent("b", { isolation: "worktree" }); return await sh("pwd; cat made");`;
  const world = project(body, { ...MONOREPO, ".gitignore": "made\n" });
  const { result } = await world.start({ dir: "apps/web/", setup: "echo set up > made" });
  expect(result).toBe(`${world.worktree}/apps/web\nset up`);
  expect(world.requests.map(({ cwd }) => cwd)).toEqual([
    `${world.worktree}/apps/web`,
    expect.stringMatching(/\/worktree\/apps\/web$/),
  ]);
  expect(world.requests[1].cwd).not.toContain(world.runId);
});

test.each([
  ["apps/web", { dir: "." }, "/apps/web"],
  ["apps/web", { dir: "../api" }, "/apps/api"],
  ["apps/api", { dir: "apps/web" }, "/apps/web"],
  ["docs", { dir: "apps/web" }, "/docs/apps/web"],
  ["apps/web", { dir: "../.." }, ""],
])("started in %s with %o, the run works in %j", async (cwd, options, folder) => {
  const world = project(`return await sh("pwd");`, MONOREPO);
  const { result } = await world.start({ cwd: join(world.repo, cwd), ...options });
  expect([result, world.logs().join()]).toEqual([world.worktree + folder, expect.not.stringContaining("--dir")]);
});

test("the config's dir counts from the root", async () => {
  const world = project(`return await sh("pwd");`, { ...MONOREPO, ".workflows/config.json": '{ "dir": "apps/web" }' });
  expect((await world.start({ cwd: join(world.repo, "docs") })).result).toBe(`${world.worktree}/apps/web`);
});

test("started in a subfolder, also with the repository as a dot, the run works at the root and says so", async () => {
  const world = project(`return await sh("pwd");`, MONOREPO);
  for (const repo of [undefined, ".", ".."]) {
    expect((await world.start({ cwd: join(world.repo, "apps/web"), repo })).result).toBe(world.worktree);
    expect(world.logs()[1]).toMatch(/^started in apps\/web, but .* root; .* --dir apps\/web$/);
  }
});

test("branch names the branch", async () => {
  const world = project(`return await sh("git branch --show-current");`);
  git(world.repo, "branch", "job");
  expect((await world.start({ branch: "fix/grüße" })).result).toBe("fix/grüße");
});

test.each([
  [{ dir: "apps/nope" }, "no-folder"],
  [{ dir: "README.md" }, "no-folder"],
  [{ dir: "untracked" }, "no-folder"],
  [{ dir: ".." }, "no-folder"],
  [{ repo: "./apps" }, "no-repository"],
  [{ branch: "main" }, "branch-exists"],
  [{ branch: "Main" }, "branch-exists"],
  [{ branch: "main/more" }, "branch-exists"],
  [{ branch: "team" }, "branch-exists"],
  [{ branch: "pushed" }, "branch-exists"],
  [{ branch: "a b" }, "bad-name"],
  [{ branch: "-D" }, "bad-name"],
  [{ branch: "refs/heads/x" }, "bad-name"],
])("%o is refused before the run exists", async (options, code) => {
  const world = project("", MONOREPO);
  writeFiles(world.repo, { "untracked/a": "" });
  git(world.repo, "branch", "team/one");
  git(world.repo, "update-ref", "refs/remotes/origin/pushed", "HEAD");
  await expect(world.start(options)).rejects.toMatchObject({ code });
  expect(readdirSync(world.runsDir)).toEqual([]);
});

test("a dir outside the sparse checkout is refused", async () => {
  const world = project("", MONOREPO);
  git(world.repo, "sparse-checkout", "set", "apps/api", ".workflows");
  await expect(world.start({ dir: "apps/web" })).rejects.toThrow("outside your sparse checkout");
});

test("ignored instructions come along, and stay out of snapshots even when added by force", async () => {
  const world = project(`await sh("git add --force --all");`, {
    ...MONOREPO,
    ".gitignore": "AGENTS.md\nnode_modules/\n",
  });
  writeFiles(world.repo, { "apps/web/AGENTS.md": "web", "node_modules/x/AGENTS.md": "theirs" });
  symlinkSync(join("..", tempRepo({ rules: "shared" }).split("/").at(-1), "rules"), join(world.repo, "AGENTS.md"));
  const exclude = read(world.repo, ".git/info/exclude");
  await world.start();
  const found = ["AGENTS.md", "apps/web/AGENTS.md", "node_modules/x/AGENTS.md"].map((name) =>
    read(world.worktree, name),
  );
  expect([found, world.warnings()]).toEqual([["shared", "web", undefined], []]);
  expect(git(world.repo, "ls-tree", "-r", `refs/workflows/${world.runId}`)).not.toContain("AGENTS");
  expect(read(world.repo, ".git/info/exclude")).toBe(exclude);
});

test("the time limit ends a set-up or a checkout hook that hangs, and a resume goes on", async () => {
  const world = project("return 1;");
  writeFiles(world.repo, { ".git/hooks/post-checkout": "#!/bin/sh\nsleep 20\n" });
  expect(await world.start({ commandTimeout: "1s", setup: "sleep 20" })).toMatchObject({
    code: "git-timeout",
    error: expect.stringContaining("post-checkout hook"),
  });
  writeFiles(world.repo, { ".git/hooks/post-checkout": "#!/bin/sh\n" });
  expect(await world.resume({ commandTimeout: "2s" })).toMatchObject({
    code: "command-timeout",
    error: expect.stringMatching(/the set-up did not end within 2 s; .*--command-timeout/),
  });
  expect((await world.resume({ setup: "true", commandTimeout: "1m" })).result).toBe(1);
});
