import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { added, api, checkoutState, commit, git, tempRepo, withSubmodule, writeFiles } from "./support.ts";

test("untracked files are uncommitted work whatever the settings say, and ignored ones are not", async () => {
  const repository = withSubmodule(tempRepo({ ".gitignore": "*.log\n" }), tempRepo(), "lib");
  git(repository, "config", "diff.ignoreSubmodules", "all");
  for (const dir of [repository, join(repository, "lib")]) git(dir, "config", "status.showUntrackedFiles", "no");
  writeFiles(repository, { "a.log": "", ".gitignore": "*.log\n" });
  const before = checkoutState(repository);
  expect(await api.hasUncommittedWork(repository)).toBe(false);
  expect(checkoutState(repository)).toEqual(before);
  for (const name of ["new", "lib/new"]) {
    writeFiles(repository, { [name]: "" });
    expect(await api.hasUncommittedWork(repository), name).toBe(true);
    rmSync(join(repository, name));
  }
});

test("a folder that lost its .git is not judged by the repository above it", async () => {
  const repository = tempRepo({ "inner/a": "" });
  await expect(api.hasUncommittedWork(join(repository, "inner"))).rejects.toMatchObject({ code: "repository-missing" });
});

test("a branch is merged once another branch has its tip", async () => {
  const worktree = await added();
  const { repository, path } = worktree;
  const tip = commit(path, { a: "" });
  git(repository, "update-ref", "refs/remotes/origin/ship/run", tip);
  git(repository, "symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/ship/run");
  git(repository, "tag", "v1", tip);
  await api.snapshot(path, { ref: "refs/workflows/run" });
  expect(await api.isMerged(worktree)).toBe(false);

  for (const ref of ["refs/remotes/origin/main", "refs/heads/develop"]) {
    git(repository, "update-ref", ref, tip);
    expect(await api.isMerged(worktree), ref).toBe(true);
    git(repository, "update-ref", "-d", ref);
  }
  expect(await api.isMerged({ ...worktree, branch: "absent" })).toBe(false);
});
