import { spawnSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openCheckout } from "../src/index.ts";
import { added, api, commit, files, git, read, tempRepo, withSubmodule, writeFiles } from "./support.ts";

const state = (path) => ({ files: files(path), status: git(path, "status") });

test("a reset drops commits, edits, nested repositories and what a new .gitignore hid", async () => {
  const { path, branch, start } = await added(tempRepo({ ".gitignore": "*.log\n", a: "a" }));
  writeFiles(path, { "kept.log": "" });
  const before = state(path);
  commit(path, { b: "" });
  git(path, "init", "web");
  commit(join(path, "web"), { "app.js": "" });
  writeFiles(path, { a: "edited", "out/.gitignore": "cache.bin\n", "out/cache.bin": "" });
  await api.resetTo(path, { commit: start, branch });
  expect(state(path)).toEqual(before);
  expect(git(path, "rev-parse", branch)).toBe(start);
});

test("a reset ends a merge, and moves only the branch that it is given", async () => {
  const { repository, path, branch, start } = await added();
  commit(repository, { "README.md": "theirs" });
  const before = state(path);
  git(path, "switch", "-c", "other");
  const other = commit(path, { "README.md": "ours" });
  expect(spawnSync("git", ["merge", "main"], { cwd: path }).status).toBe(1);
  await api.resetTo(path, { commit: start, branch });
  expect([state(path), git(path, "rev-parse", "other")]).toEqual([before, other]);

  await api.resetTo(path, { commit: other });
  expect([await api.currentBranch(path), git(path, "rev-parse", "HEAD", branch)]).toEqual([
    undefined,
    `${other}\n${start}`,
  ]);
});

test("a reset keeps a copied file that was committed by force, and unstages it", async () => {
  const repository = tempRepo({ ".gitignore": ".env\n", ".worktreeinclude": ".env\n" });
  writeFiles(repository, { ".env": "secret" });
  const worktree = await added(repository);
  const { path, branch, start } = worktree;
  await api.prepareWorktree(worktree);
  git(path, "add", "--force", ".env");
  commit(path, {});
  await api.resetTo(path, { commit: start, branch });
  expect([read(path, ".env"), git(path, "ls-files", ".env")]).toEqual(["secret", ""]);
});

test("a reset reaches into submodules", async () => {
  const worktree = await added(withSubmodule(tempRepo(), tempRepo(), "lib"));
  const { path, branch, start } = worktree;
  await api.prepareWorktree(worktree);
  const before = state(path);
  for (const change of [writeFiles, commit]) {
    change(join(path, "lib"), { "README.md": "edited", new: "" });
    await api.resetTo(path, { commit: start, branch });
    expect(state(path)).toEqual(before);
  }
});

test("a reset writes the work outside a sparse checkout, and nothing else there", async () => {
  const repository = tempRepo({ "in/a": "", "out/b": "" });
  git(repository, "sparse-checkout", "set", "in");
  const { path, branch, start } = await added(repository);
  writeFiles(path, { "other/new": "work" });
  git(path, "add", "--sparse", "--all");
  const head = commit(path, {});
  for (const change of [() => writeFiles(path, { "other/new": "edited" }), () => rmSync(join(path, "other/new"))]) {
    change();
    await api.resetTo(path, { commit: head, branch, start });
    expect([read(path, "other/new"), existsSync(join(path, "out"))]).toEqual(["work", false]);
  }
  await api.resetTo(path, { commit: start, branch, start });
  expect(Object.keys(files(path))).toEqual(["in/a"]);
});

test("an unknown commit changes nothing", async () => {
  const { path, branch } = await added();
  writeFiles(path, { a: "" });
  await expect(api.resetTo(path, { commit: "--hard", branch })).rejects.toMatchObject({ code: "unknown-base" });
  expect(existsSync(join(path, "a"))).toBe(true);
});

test("a reset that is only for a changed checkout misses no change", async () => {
  const worktree = await added(withSubmodule(tempRepo(), tempRepo(), "lib"));
  const { path, start } = worktree;
  await api.prepareWorktree(worktree);
  const before = state(path);
  git(path, "config", "status.showUntrackedFiles", "no");
  git(path, "config", "submodule.lib.ignore", "all");
  const changes = [
    () => writeFiles(path, { "# new": "" }),
    () => writeFiles(path, { "lib/new": "" }),
    () => git(path, "init", "web"),
    () => git(path, "commit", "--allow-empty", "--message", "Nothing"),
    () => git(path, "switch", "--detach"),
    () =>
      git(path, "merge", "--no-ff", "--no-commit", git(path, "commit-tree", "-m", "Same", "-p", start, "HEAD^{tree}")),
  ];
  const told = git(path, "status");
  for (const change of changes) {
    change();
    await openCheckout(worktree).reset(start, { ifChanged: true });
    expect([state(path), existsSync(join(path, "web"))]).toEqual([{ ...before, status: told }, false]);
    expect(git(path, "rev-parse", "HEAD")).toBe(start);
  }
});
