import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { defaultExec } from "../src/base/exec.ts";
import { createGit } from "../src/index.ts";
import {
  added,
  api,
  checkoutState,
  commit,
  files,
  git,
  read,
  tempDir,
  tempRepo,
  watched,
  withSubmodule,
  writeFiles,
} from "./support.ts";

const ref = "refs/workflows/run";
const state = (path) => ({ files: files(path), status: git(path, "status", "--porcelain=v2", "--branch") });
const saved = (path, snapshot) => git(path, "ls-tree", "-r", "--name-only", snapshot.tree).split("\n");

test("saves all but ignored files, with no identity, hook, signature or change to the index", async () => {
  const { repository, path, start } = await added(tempRepo({ ".gitignore": "*.log\n" }));
  writeFiles(path, { new: "a\r\nb\n", "a.log": "", "forced.log": "" });
  git(path, "add", "--force", "forced.log");
  const hook = `#!/bin/sh\ntouch '${repository}/hook-ran'\nexit 1\n`;
  writeFiles(repository, { ".git/hooks/reference-transaction": hook, ".git/hooks/post-index-change": hook });
  const config = "[user]\nuseConfigOnly\n[commit]\ngpgSign\n[core]\nautocrlf\nsafecrlf\nsplitIndex\n";
  vi.stubEnv("GIT_CONFIG_GLOBAL", join(tempDir({ config }), "config"));
  const record = join(repository, ".git/worktrees/worktree");
  // The agent's own Git is busy.
  writeFiles(record, { "index.lock": "" });
  const observe = () => [
    checkoutState(repository),
    readFileSync(join(record, "index")),
    readdirSync(record),
    git(path, "rev-parse", "HEAD"),
  ];
  const before = observe();

  const snapshot = await api.snapshot(path, { ref });
  expect([snapshot.head, saved(path, snapshot)]).toEqual([start, [".gitignore", "forced.log", "new"]]);
  expect(observe()).toEqual(before);
});

test("gives the previous snapshot until the files, the index or HEAD change", async () => {
  const { path } = await added();
  let previous = await api.snapshot(path, { ref });
  for (const change of [() => writeFiles(path, { a: "" }), () => git(path, "add", "a"), () => commit(path, {})]) {
    expect(await api.snapshot(path, { ref, previous })).toBe(previous);
    change();
    const next = await api.snapshot(path, { ref, previous });
    expect(next.commit).not.toBe(previous.commit);
    previous = next;
  }
});

test("a clean checkout costs one command, and no setting hides a change to it", async () => {
  const { path } = await added(withSubmodule(tempRepo(), tempRepo(), "lib"));
  await api.prepareWorktree({ repository: await api.checkoutOf(path), path });
  git(path, "config", "status.showUntrackedFiles", "no");
  git(path, "config", "submodule.lib.ignore", "all");
  const previous = await api.snapshot(path, { ref });
  const counted = watched();
  expect(await counted.api.snapshot(path, { ref, previous })).toBe(previous);
  expect(counted.commands).toHaveLength(1);

  writeFiles(path, { "new/a": "" });
  expect(saved(path, await api.snapshot(path, { ref, previous }))).toContain("new/a");
  rmSync(join(path, "new"), { recursive: true });
  commit(join(path, "lib"), { b: "" });
  expect((await api.snapshot(path, { ref, previous })).tree).not.toBe(previous.tree);
});

test("a checkout that is new or just committed is saved without writing a tree, and a change to it still is", async () => {
  const { path } = await added();
  const counted = watched();
  const first = await counted.api.snapshot(path, { ref });
  const head = commit(path, { a: "" });
  const second = await counted.api.snapshot(path, { ref, previous: first });
  expect([second.head, second.tree]).toEqual([head, git(path, "rev-parse", "HEAD^{tree}")]);
  expect(counted.commands.flat()).not.toContain("write-tree");

  commit(path, { b: "" });
  writeFiles(path, { c: "" });
  for (const previous of [undefined, second]) {
    expect(saved(path, await api.snapshot(path, { ref, previous }))).toEqual(expect.arrayContaining(["b", "c"]));
  }
});

test("a copied file stays out of the snapshot of a clean checkout that has committed it", async () => {
  const repository = tempRepo({ ".gitignore": ".env\n", ".worktreeinclude": ".env\n" });
  writeFiles(repository, { ".env": "secret" });
  const worktree = await added(repository);
  await api.prepareWorktree(worktree);
  const first = await api.snapshot(worktree.path, { ref });
  git(worktree.path, "add", "--force", ".env");
  commit(worktree.path, {});
  for (const previous of [undefined, first]) {
    expect(saved(worktree.path, await api.snapshot(worktree.path, { ref, previous }))).not.toContain(".env");
  }
});

test("sees an edit of the same size in the second that the index was written", async () => {
  const repository = tempRepo();
  git(repository, "config", "core.trustCtime", "false");
  const age = (name) => utimesSync(join(repository, name), 1e9, 1e9);
  writeFiles(repository, { a: "old" });
  age("a");
  git(repository, "add", "a");
  writeFiles(repository, { a: "new" });
  ["a", ".git/index"].forEach(age);
  expect(git(repository, "show", `${(await api.snapshot(repository, { ref })).tree}:a`)).toBe("new");
});

test("one ref keeps superseded and simultaneous snapshots from gc, until it is deleted", async () => {
  const worktree = await added();
  const { repository, path } = worktree;
  const first = await api.snapshot(path, { ref });
  commit(path, { a: "" });
  const superseded = await api.snapshot(path, { ref, previous: first });
  await api.restore(worktree, first);
  writeFiles(path, { b: "" });
  const later = await Promise.all([1, 2, 3].map(() => api.snapshot(path, { ref, previous: first })));
  const collect = () => [
    git(repository, "reflog", "expire", "--expire=now", "--all"),
    git(repository, "gc", "--prune=now"),
  ];
  collect();
  expect(git(repository, "rev-list", ref).split("\n")).toEqual(
    expect.arrayContaining([superseded.head, ...[first, superseded, ...later].map(({ commit }) => commit)]),
  );

  await api.deleteSnapshots(repository, ref);
  await api.deleteSnapshots(repository, ref);
  collect();
  await expect(api.restore(worktree, superseded)).rejects.toMatchObject({ code: "snapshot-missing" });
  expect(existsSync(join(path, "b"))).toBe(true);
});

test("a branch is never used as the ref", async () => {
  const repository = tempRepo();
  await expect(api.snapshot(repository, { ref: "refs/heads/main" })).rejects.toMatchObject({ code: "bad-name" });
  await expect(api.deleteSnapshots(repository, "refs/heads/main")).rejects.toMatchObject({ code: "bad-name" });
});

test("passes over a nested repository without commits, and a file that vanishes under Git", async () => {
  const { path } = await added();
  git(path, "init", "nested");
  git(path, "config", "filter.vanish.clean", "rm -f z; cat");
  writeFiles(path, { ".gitattributes": "a filter=vanish\n", a: "a", z: "z" });
  expect(saved(path, await api.snapshot(path, { ref }))).toEqual([".gitattributes", "README.md", "a"]);
});

test("a file that cannot be stored fails the snapshot", async () => {
  const stderr = "error: insufficient permission for adding an object\nerror: unable to index file 'a'\n";
  const exec = async (argv, options) =>
    argv[1] === "add" ? { code: 1, stdout: "", stderr } : defaultExec(argv, options);
  const path = tempRepo();
  writeFiles(path, { new: "" });
  await expect(createGit({ exec }).snapshot(path, { ref })).rejects.toThrow("insufficient permission");
});

test("restoring keeps what was ignored then, and removes what only a later rule hides", async () => {
  const worktree = await added(tempRepo({ ".gitignore": ".env\n", "src/a": "" }));
  const { path } = worktree;
  writeFiles(path, { ".env": "secret" });
  const before = state(path);
  const snapshot = await api.snapshot(path, { ref });
  commit(path, { ".gitignore": "out/\n", "out/a": "" });
  writeFiles(path, { "src/.gitignore": "b\n", "src/b": "", "new/.gitignore": "c\n", "new/c": "" });
  await api.restore(worktree, snapshot);
  expect(state(path)).toEqual(before);
});

test.each(["merge", "rebase", "cherry-pick"])("restoring ends a conflicted %s on another branch", async (operation) => {
  const worktree = await added();
  const { repository, path } = worktree;
  commit(repository, { "README.md": "theirs" });
  commit(path, { "README.md": "ours" });
  const before = git(path, "status");
  const snapshot = await api.snapshot(path, { ref });
  git(path, "checkout", "-b", "other");
  expect(spawnSync("git", [operation, "main"], { cwd: path }).status).toBe(1);
  expect(git(path, "show", `${(await api.snapshot(path, { ref })).tree}:README.md`)).toContain("<<<<<<<");
  await api.restore(worktree, snapshot);
  expect([git(path, "status"), read(path, "README.md")]).toEqual([before, "ours"]);
});

test("a sparse checkout stays sparse, and keeps the files outside it", async () => {
  const repository = tempRepo({ "in/a": "", "out/b": "" });
  git(repository, "sparse-checkout", "set", "in");
  const worktree = await added(repository);
  writeFiles(worktree.path, { "in/new": "", "other/new": "" });
  const before = state(worktree.path);
  const snapshot = await api.snapshot(worktree.path, { ref });
  expect(saved(worktree.path, snapshot)).toEqual(["in/a", "in/new", "other/new", "out/b"]);
  git(worktree.path, "clean", "-fd");
  await api.restore(worktree, snapshot);
  expect(state(worktree.path)).toEqual(before);
});

test("restoring moves a submodule back", async () => {
  const worktree = await added(withSubmodule(tempRepo(), tempRepo(), "lib"));
  await api.prepareWorktree(worktree);
  const before = state(worktree.path);
  const snapshot = await api.snapshot(worktree.path, { ref });
  commit(join(worktree.path, "lib"), { a: "" });
  await api.restore(worktree, snapshot);
  expect(state(worktree.path)).toEqual(before);
});

test("any snapshot is restored exactly, also after a restore that stopped halfway", async () => {
  const worktree = await added(tempRepo({ a: "a", "d/e": "e", keep: "" }));
  const { repository, path } = worktree;
  const checkout = checkoutState(repository);
  const clear = (name) => {
    // A folder and a file may swap places.
    if (name === "d/e" && !("d/e" in files(path))) rmSync(join(path, "d"), { recursive: true, force: true });
    rmSync(join(path, name), { recursive: true, force: true });
  };
  const actions = {
    write: (name, text) => [clear(name), writeFiles(path, { [name]: text })],
    link: (name) => [
      actions.write(name, ""),
      rmSync(join(path, name)),
      symlinkSync(join(dirname(path), "x"), join(path, name)),
    ],
    delete: clear,
    stage: () => git(path, "add", "--all"),
    commit: () => git(path, "commit", "--allow-empty", "--message", "Change"),
  };
  const step = fc.tuple(
    fc.constantFrom(...Object.keys(actions)),
    fc.constantFrom("a", "d", "d/e", "-é *"),
    fc.constantFrom("1", "2", "#!"),
  );
  const steps = fc.array(step, { minLength: 2, maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(steps, steps, fc.nat(6), async (earlier, later, stopAt) => {
      for (const [action, name, text] of earlier) actions[action](name, text);
      const before = state(path);
      const snapshot = await api.snapshot(path, { ref });
      for (const [action, name, text] of later) actions[action](name, text);
      // A restore takes five to seven commands, so a late stop may not come.
      await Promise.allSettled([watched(stopAt).api.restore(worktree, snapshot)]);
      await api.restore(worktree, snapshot);
      expect(state(path)).toEqual(before);
    }),
    { seed: 7, numRuns: 15, endOnFailure: true },
  );
  expect(checkoutState(repository)).toEqual(checkout);
});

test("a snapshot is kept although the last one has been deleted and collected", async () => {
  const { path } = await added();
  const previous = await api.snapshot(path, { ref });
  git(path, "update-ref", "-d", ref);
  git(path, "gc", "--quiet", "--prune=now");
  writeFiles(path, { later: "text" });
  const { commit } = await api.snapshot(path, { ref, previous });
  expect(git(path, "rev-parse", ref)).toBe(commit);
});
