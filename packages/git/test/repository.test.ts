import { execSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { createGit, REPOSITORY_VARIABLES } from "../src/index.ts";
import { api, commit, git, tempDir, tempRepo, writeFiles } from "./support.ts";

test("finds the top level from a subfolder, whatever GIT_DIR says", async () => {
  const repository = tempRepo({ "src/a": "" });
  const link = join(tempDir(), "link");
  symlinkSync(repository, link);
  vi.stubEnv("GIT_DIR", join(tempRepo(), ".git"));

  expect(await api.findRoot(join(link, "src"))).toBe(repository);
  expect(await api.findRoot(tempDir())).toBeUndefined();
  expect(await api.isTopLevel(link)).toBe(true);
  for (const name of ["src", "src/a", "absent", ".git"])
    expect(await api.isTopLevel(join(repository, name))).toBe(false);
});

test("lists every variable that Git calls local, but for settings", () => {
  const local = git(tempDir(), "rev-parse", "--local-env-vars").split("\n");
  expect(local.filter((name) => !REPOSITORY_VARIABLES.includes(name))).toEqual([
    "GIT_CONFIG_PARAMETERS",
    "GIT_CONFIG_COUNT",
  ]);
});

test("a missing Git and a broken config are not taken for a missing repository", async () => {
  const repository = tempRepo();
  writeFiles(repository, { ".git/config": "[broken" });
  await expect(api.findRoot(repository)).rejects.toMatchObject({
    code: "git-failed",
    message: expect.stringContaining("bad config"),
  });
  vi.stubEnv("PATH", tempDir());
  await expect(api.findRoot(repository)).rejects.toMatchObject({ code: "git-missing" });
});

test("the remedy for another user's repository works", async () => {
  const repository = tempRepo();
  vi.stubEnv("GIT_CONFIG_GLOBAL", join(tempDir(), "config"));
  vi.stubEnv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1");
  const error = await api.findRoot(repository).catch((error) => error);
  expect(error.code).toBe("unsafe-repository");
  execSync(error.message.split("run: ")[1], { cwd: tempDir() });
  expect(await api.findRoot(repository)).toBe(repository);
});

test("the remedy for a missing identity works", async () => {
  const repository = tempRepo();
  vi.stubEnv("GIT_CONFIG_GLOBAL", join(tempDir({ config: "[user]\nuseConfigOnly = true\n" }), "config"));
  const error = await api.checkIdentity(repository).catch((error) => error);
  expect(error.code).toBe("no-identity");
  execSync(error.message.split("with: ")[1], { cwd: repository });
  await api.checkIdentity(repository);
});

test("an abort rejects with its reason", async () => {
  const reason = new Error("interrupted");
  await expect(createGit({ signal: AbortSignal.abort(reason) }).findRoot(tempDir())).rejects.toBe(reason);
});

test("names the current branch also beside a tag of that name, behind an alias, and when it is packed", async () => {
  const repository = tempRepo();
  git(repository, "tag", "main");
  expect(await api.currentBranch(repository)).toBe("main");
  git(repository, "symbolic-ref", "refs/heads/alias", "refs/heads/main");
  git(repository, "symbolic-ref", "HEAD", "refs/heads/alias");
  expect(await api.currentBranch(repository)).toBe("main");
  git(repository, "symbolic-ref", "HEAD", "refs/heads/main");
  git(repository, "pack-refs", "--all");
  expect(await api.currentBranch(repository)).toBe("main");
  git(repository, "checkout", "--detach");
  expect(await api.currentBranch(repository)).toBeUndefined();
});

test("a HEAD that is a symbolic link names its branch", async () => {
  const repository = tempRepo();
  git(repository, "-c", "core.preferSymlinkRefs=true", "symbolic-ref", "HEAD", "refs/heads/main");
  expect(await api.currentBranch(repository)).toBe("main");
});

test("a base is a branch, else a tag or a commit id", async () => {
  const repository = tempRepo();
  const first = git(repository, "rev-parse", "HEAD");
  git(repository, "tag", "--message", "One", "v1");
  git(repository, "tag", "main");
  const second = commit(repository, { a: "" });
  const bases = [undefined, "main", "v1", first.slice(0, 7), "HEAD~1"];
  expect(await Promise.all(bases.map((base) => api.resolveBase(repository, base)))).toEqual([
    second,
    second,
    first,
    first,
    first,
  ]);
});

test.each(["absent", "", "--all", "-h", "main\nmain", "main..main", "HEAD:README.md", "@{upstream}", "main@{99}"])(
  "the base %j is unknown",
  async (base) => {
    await expect(api.resolveBase(tempRepo(), base)).rejects.toMatchObject({
      code: "unknown-base",
      message: expect.not.stringContaining("\n"),
    });
  },
);

test("without main, the default is origin's, the configured one, master, then the current branch", async () => {
  const repository = tempRepo();
  const tips = {};
  for (const name of ["trunk", "configured", "master", "topic"]) {
    git(repository, "checkout", "-b", name);
    tips[name] = commit(repository, { name });
  }
  git(repository, "branch", "-D", "main");
  git(repository, "config", "init.defaultBranch", "configured");
  git(repository, "symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/trunk");
  for (const [name, tip] of Object.entries(tips)) {
    expect(await api.resolveBase(repository), name).toBe(tip);
    git(repository, "update-ref", "-d", `refs/heads/${name}`);
  }
});

test("origin's branch is the base in a clone of ours, and a hint in the user's", async () => {
  const origin = tempRepo();
  git(origin, "branch", "develop");
  const clone = tempDir();
  git(clone, "clone", origin, ".");
  commit(clone, { local: "" });
  for (const base of [undefined, "main", "develop"]) {
    expect(await api.resolveBase(clone, base, { cloned: true })).toBe(git(origin, "rev-parse", "HEAD"));
  }
  await expect(api.resolveBase(clone, "develop")).rejects.toThrow("use origin/develop");
});

test("a repository without commits is named as such", async () => {
  const repository = tempDir();
  git(repository, "init");
  for (const base of [undefined, "main"])
    await expect(api.resolveBase(repository, base)).rejects.toMatchObject({ code: "no-commits" });
});

test.each([
  ["git version 2.39.0", "2.39.0"],
  ["git version 2.39.3 (Apple Git-146)", "2.39.3"],
  ["git version 2.100.1.windows.1", "2.100.1"],
  ["git version 2.34.1", "git-too-old"],
  ["git version 2.9.5", "git-too-old"],
])("%s is checked as %s", async (stdout, expected) => {
  const exec = async () => ({ code: 0, stdout, stderr: "" });
  expect(
    await createGit({ exec })
      .checkVersion()
      .catch(({ code }) => code),
  ).toBe(expected);
});
