import { execFile, execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, test, vi } from "vitest";
import {
  added,
  api,
  branches,
  checkoutState,
  commit,
  files,
  git,
  planned,
  read,
  tempDir,
  tempRepo,
  withSubmodule,
  writeFiles,
} from "./support.ts";

/** Node's arguments for a process that adds these worktrees at once. */
const adder = (worktrees) => [
  "--input-type=module",
  "--eval",
  `import { createGit } from ${JSON.stringify(new URL("../src/index.ts", import.meta.url))};
   await Promise.all(${JSON.stringify(worktrees)}.map(createGit().addWorktree));`,
];

function expectFresh({ path, branch, start }) {
  expect(git(path, "status", "--porcelain=v2", "--branch")).toBe(`# branch.oid ${start}\n# branch.head ${branch}`);
  expect(readdirSync(dirname(path))).toEqual(["worktree"]);
}

const records = (repository) => readdirSync(join(repository, ".git/worktrees"));

test("adds and removes a worktree without touching a dirty checkout", async () => {
  const worktree = planned();
  const { repository } = worktree;
  git(repository, "config", "branch.autoSetupMerge", "always");
  writeFiles(repository, { "README.md": "edited", staged: "" });
  git(repository, "add", "staged");
  const before = checkoutState(repository);

  vi.stubEnv("GIT_DIR", join(repository, ".git"));
  vi.stubEnv("GIT_INDEX_FILE", join(repository, ".git/index"));
  await api.addWorktree(worktree);
  vi.unstubAllEnvs();
  expectFresh(worktree);

  await api.removeWorktree(worktree);
  expect(branches(repository)).toEqual(["main", "ship/run"]);
  await api.removeWorktree(worktree, { deleteBranch: true });
  await api.removeWorktree(worktree, { deleteBranch: true });
  expect(branches(repository)).toEqual(["main"]);
  expect(readdirSync(dirname(worktree.path))).toEqual([]);
  expect(checkoutState(repository)).toEqual(before);
});

test("the user's checkout may itself be a linked worktree", async () => {
  const worktree = await added((await added()).path, "ship/second");
  await api.checkWorktree(worktree);
  expectFresh(worktree);
});

test("adding again keeps the work", async () => {
  const worktree = await added();
  const head = commit(worktree.path, { a: "" });
  writeFiles(worktree.path, { b: "draft" });
  await api.addWorktree(worktree);
  expect([git(worktree.path, "rev-parse", "HEAD"), read(worktree.path, "b")]).toEqual([head, "draft"]);
});

test("adding after a removal, whole or cut short, never resets a branch with commits", async () => {
  const worktree = await added();
  const head = commit(worktree.path, { a: "" });
  await api.removeWorktree(worktree);
  await expect(api.addWorktree(worktree)).rejects.toMatchObject({ code: "branch-exists" });
  writeFiles(dirname(worktree.path), { "worktree.unfinished": "" });
  await expect(api.addWorktree(worktree)).rejects.toMatchObject({ code: "branch-exists" });
  expect(git(worktree.repository, "rev-parse", worktree.branch)).toBe(head);
});

test("four processes add 16 worktrees at once", async () => {
  const repository = tempRepo();
  const all = Array.from({ length: 16 }, (_, n) => planned(repository, `ship/${n}`));
  await Promise.all([0, 4, 8, 12].map((n) => promisify(execFile)(process.execPath, adder(all.slice(n, n + 4)))));
  all.forEach(expectFresh);
  await Promise.all(all.map((worktree) => api.removeWorktree(worktree, { deleteBranch: true })));
  expect([branches(repository), records(repository)]).toEqual([["main"], []]);
});

test.each(["reference-transaction", "smudge", "post-index-change", "post-checkout"])(
  "recovers from SIGKILL in %s",
  async (step) => {
    const worktree = planned(tempRepo({ ".gitattributes": "b filter=stop\n", a: "a", b: "b", c: "c" }));
    const { repository } = worktree;
    // The process below leads its own group, so this ends it and its Git, and nothing else.
    writeFiles(repository, { [`.git/hooks/${step}`]: "#!/bin/sh\nkill -KILL 0\n" });
    if (step === "smudge") git(repository, "config", "filter.stop.smudge", `'${repository}/.git/hooks/smudge'`);
    const [, signal] = await once(spawn(process.execPath, adder([worktree]), { detached: true }), "exit");
    expect(signal).toBe("SIGKILL");

    writeFiles(repository, { [`.git/hooks/${step}`]: "#!/bin/sh\ncat\n" });
    await api.addWorktree(worktree);
    expectFresh(worktree);
    expect(git(repository, "worktree", "list", "--porcelain")).not.toContain("locked");
    expect(records(repository)).toHaveLength(1);
  },
);

test("recovers from a kill between any two files of Git's record", async () => {
  const steps = ({ repository, path }) => [
    [repository, ".git/worktrees/worktree/locked", "initializing\n"],
    [repository, ".git/worktrees/worktree/gitdir", `${path}/.git\n`],
    [path, ".git", `gitdir: ${repository}/.git/worktrees/worktree\n`],
    [repository, ".git/worktrees/worktree/HEAD", `${"0".repeat(40)}\n`],
    [repository, ".git/worktrees/worktree/commondir", ""],
  ];
  for (let done = 1; done <= 5; done++) {
    const worktree = planned();
    git(worktree.repository, "branch", worktree.branch);
    writeFiles(dirname(worktree.path), { "worktree.unfinished": "" });
    for (const [dir, name, text] of steps(worktree).slice(0, done)) writeFiles(dir, { [name]: text });
    await api.addWorktree(worktree);
    expectFresh(worktree);
    git(worktree.repository, "fsck");
  }
});

test("a failing hook is quoted, and leaves no branch or folder", async () => {
  const worktree = planned();
  writeFiles(worktree.repository, { ".git/hooks/post-checkout": "#!/bin/sh\necho no lfs here >&2\nexit 2\n" });
  await expect(api.addWorktree(worktree)).rejects.toMatchObject({
    code: "worktree-failed",
    message: expect.stringContaining("no lfs here"),
  });
  expect([branches(worktree.repository), records(worktree.repository), readdirSync(dirname(worktree.path))]).toEqual([
    ["main"],
    [],
    [],
  ]);
});

test("a branch that blocks the name is quoted", async () => {
  const worktree = planned();
  git(worktree.repository, "branch", "ship");
  await expect(api.addWorktree(worktree)).rejects.toThrow("'refs/heads/ship' exists");
  expect(branches(worktree.repository)).toEqual(["main", "ship"]);
});

test("never takes or removes what is the user's", async () => {
  const worktree = planned();
  const { repository } = worktree;
  const mine = tempDir({ mine: "" });
  await expect(api.addWorktree({ ...worktree, branch: "main" })).rejects.toMatchObject({ code: "branch-exists" });
  for (const branch of ["--force", "../x", "a b", ""]) {
    await expect(api.addWorktree({ ...worktree, branch })).rejects.toMatchObject({ code: "bad-name" });
  }
  for (const path of [mine, repository]) {
    await expect(api.addWorktree({ ...worktree, path })).rejects.toMatchObject({ code: "path-taken" });
    await expect(api.removeWorktree({ ...worktree, path })).rejects.toMatchObject({ code: "path-taken" });
  }
  await api.removeWorktree({ ...worktree, branch: "main" }, { deleteBranch: true });
  expect([readdirSync(mine), branches(repository)]).toEqual([["mine"], ["main"]]);
});

const gone = (path) => rmSync(path, { recursive: true });
test.each([
  ["the folder is deleted", ({ path }) => gone(path)],
  ["a locked folder is deleted", ({ path }) => [git(path, "worktree", "lock", path), gone(path)]],
  ["the record is pruned too", ({ path, repository }) => [gone(path), git(repository, "worktree", "prune")]],
  ["the .git file is deleted", ({ path }) => gone(join(path, ".git"))],
  [
    "another worktree has the record's id",
    ({ repository }) => [
      gone(join(repository, ".git/worktrees")),
      git(repository, "worktree", "add", "--detach", join(tempDir(), "worktree")),
    ],
  ],
])("the pasted remedy works when %s", async (_, damage) => {
  const worktree = { ...planned(), path: join(tempDir(), `it's "$HOME" é!`, "worktree") };
  await api.addWorktree(worktree);
  const head = commit(worktree.path, { work: "" });
  damage(worktree);
  const error = await api.checkWorktree(worktree).catch((error) => error);
  expect(error.code).toBe("worktree-missing");
  execSync(error.message.split("with: ")[1], { cwd: tempDir(), stdio: "pipe" });
  await api.checkWorktree(worktree);
  expect([git(worktree.path, "rev-parse", "HEAD"), await api.currentBranch(worktree.path)]).toEqual([head, "ship/run"]);
});

test("the remedy starts again when the branch is gone too", async () => {
  const worktree = await added();
  await api.removeWorktree(worktree, { deleteBranch: true });
  const error = await api.checkWorktree(worktree).catch((error) => error);
  execSync(error.remedy, { stdio: "pipe" });
  expectFresh(worktree);
});

test("a moved repository is named, and its worktree can still be removed", async () => {
  const worktree = await added();
  renameSync(worktree.repository, join(tempDir(), "moved"));
  await expect(api.checkWorktree(worktree)).rejects.toMatchObject({ code: "repository-missing" });
  await api.removeWorktree(worktree, { deleteBranch: true });
  expect(existsSync(worktree.path)).toBe(false);
});

test("follows a worktree that moved with its repository", async () => {
  const worktree = await added();
  const moved = { ...worktree, repository: join(tempDir(), "repository"), path: join(tempDir(), "worktree") };
  renameSync(worktree.repository, moved.repository);
  renameSync(worktree.path, moved.path);
  await api.checkWorktree(moved);
  git(moved.repository, "worktree", "prune");
  expectFresh(moved);
});

// Reftable came with Git 2.45.
const hasReftable = (await api.version()).localeCompare("2.45", "en", { numeric: true }) >= 0;
test.runIf(hasReftable)("follows a moved worktree under reftable, and ends its cherry-pick", async () => {
  vi.stubEnv("GIT_DEFAULT_REF_FORMAT", "reftable");
  const worktree = await added();
  expect(git(worktree.repository, "rev-parse", "--show-ref-format")).toBe("reftable");
  const moved = { ...worktree, path: join(tempDir(), "worktree") };
  renameSync(worktree.path, moved.path);
  await api.checkWorktree(moved);
  git(moved.repository, "worktree", "prune");
  const before = git(moved.path, "status");
  commit(moved.repository, { "README.md": "theirs" });
  commit(moved.path, { "README.md": "ours" });
  expect(() => git(moved.path, "cherry-pick", "main")).toThrow();
  await api.resetTo(moved.path, { commit: moved.start, branch: moved.branch });
  expect(git(moved.path, "status")).toBe(before);
});

test("clears this worktree's locks and no others", async () => {
  const worktree = await added();
  await added(worktree.repository, "ship/other");
  const own = [
    "worktrees/worktree/index",
    "worktrees/worktree/HEAD",
    "worktrees/worktree/refs/bisect/bad",
    "refs/heads/ship/run",
    "refs/workflows/run",
  ];
  const others = [
    "index",
    "HEAD",
    "config",
    "packed-refs",
    "worktrees/worktree1/index",
    "refs/heads/ship/other",
    "refs/workflows/other",
  ];
  const gitDir = join(worktree.repository, ".git");
  for (const name of [...own, ...others]) writeFiles(gitDir, { [`${name}.lock`]: "" });
  await api.clearLocks(worktree);
  expect([...own, ...others].filter((name) => existsSync(join(gitDir, `${name}.lock`)))).toEqual(others);
});

test("removes submodules and read-only folders, and keeps the record of an unmounted worktree", async () => {
  const worktree = await added(withSubmodule(tempRepo(), tempRepo(), "lib"));
  git(worktree.path, "-c", "protocol.file.allow=always", "submodule", "update");
  writeFiles(worktree.path, { "cache/a": "" });
  chmodSync(join(worktree.path, "cache"), 0o555);
  gone((await added(worktree.repository, "other")).path);
  const before = files(worktree.repository);
  await api.removeWorktree(worktree);
  expect([existsSync(worktree.path), records(worktree.repository)]).toEqual([false, ["worktree1"]]);
  expect(files(worktree.repository)).toEqual(before);
});
