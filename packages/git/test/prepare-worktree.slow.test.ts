import { existsSync, readdirSync, readlinkSync, renameSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test, vi } from "vitest";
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

function committable(path) {
  git(path, "add", "--all");
  return git(path, "diff", "--cached", "--name-only");
}

test("starts one process when there is nothing to do", async () => {
  const { api, commands } = watched();
  expect(await api.prepareWorktree(await added())).toEqual({ copied: [], warnings: [] });
  expect(commands).toHaveLength(1);
});

test("copied files stay out of commits, though only an uncommitted .gitignore ignores them", async () => {
  const worktree = await added(tempRepo({ "config/tracked": "" }));
  const { repository, path } = worktree;
  const names = ["-rf.env", ".env", ":(top)é [1]*.env", "cache/a/b", "config/local.env", "line\nbreak.env"];
  writeFiles(repository, {
    ".gitignore": "*.env\ncache/\nconfig/\n*.log\n",
    ".worktreeinclude": "\uFEFF*.env\r\n\r\n# a comment\r\ncache/\r\n!prod.env\r\n",
    "prod.env": "",
    "a.log": "",
    ...Object.fromEntries(names.map((name) => [name, `#!${name}`])),
  });
  symlinkSync(".env", join(repository, "link.env"));
  const before = checkoutState(repository);

  const result = await api.prepareWorktree(worktree);
  expect(result).toEqual({ copied: [...names, "link.env"], warnings: [] });
  for (const name of names) expect(files(path)[name]).toBe(before.files[name]);
  expect(readlinkSync(join(path, "link.env"))).toBe(".env");
  writeFiles(path, { "config/new": "", ".env": "edited" });
  expect(committable(path)).toBe("config/new");
  expect(checkoutState(repository)).toEqual(before);

  const rules = read(repository, ".git/info/exclude");
  git(path, "reset");
  expect(await api.prepareWorktree(worktree)).toEqual(result);
  expect([read(path, ".env"), read(repository, ".git/info/exclude")]).toEqual(["edited", rules]);
});

test("copied files stay out of commits after an agent empties .gitignore", async () => {
  const worktree = await added(tempRepo({ ".gitignore": ".env\n", ".worktreeinclude": ".env\n" }));
  writeFiles(worktree.repository, { ".env": "secret" });
  await api.prepareWorktree(worktree);
  writeFiles(worktree.path, { ".gitignore": "" });
  expect([read(worktree.path, ".env"), committable(worktree.path)]).toEqual(["secret", ".gitignore"]);
});

test("says why it leaves out a file that could be committed", async () => {
  const repository = tempRepo({ ".gitignore": "!allowed.env\n", "tracked.env": "old" });
  const outside = tempDir();
  symlinkSync(outside, join(repository, "linked"));
  commit(repository, {});
  const worktree = await added(repository);
  git(repository, "rm", "tracked.env", "linked");
  writeFiles(repository, {
    ".gitignore": "*.env\n",
    ".worktreeinclude": "*.env\nplain\n",
    "allowed.env": "",
    "tracked.env": "secret",
    "linked/a.env": "",
    plain: "",
  });

  const { copied, warnings } = await api.prepareWorktree(worktree);
  expect(warnings).toEqual(
    [/a\.env.*tracks/, /plain.*does not ignore/, /tracked\.env.*tracks/, /allowed\.env.*committed/].map((text) =>
      expect.stringMatching(text),
    ),
  );
  expect([copied, committable(worktree.path), readdirSync(outside)]).toEqual([[], "", []]);
});

test("populates nested submodules from the user's copies, unpushed commits included", async () => {
  const remote = withSubmodule(tempRepo(), tempRepo({ deep: "deep" }), "inner");
  const repository = withSubmodule(tempRepo(), remote, "my libs/a=b");
  git(repository, "-c", "protocol.file.allow=always", "submodule", "update", "--init", "--recursive");
  commit(join(repository, "my libs/a=b"), { unpushed: "" });
  commit(repository, {});
  renameSync(remote, join(tempDir(), "offline"));
  const worktree = await added(repository);
  const before = checkoutState(repository);

  expect(await api.prepareWorktree(worktree)).toEqual({ copied: [], warnings: [] });
  expect(files(worktree.path)).toEqual(before.files);
  expect(git(join(worktree.path, "my libs/a=b"), "remote", "get-url", "origin")).toBe(remote);
  expect([checkoutState(repository), git(repository, "status", "--porcelain")]).toEqual([before, ""]);

  writeFiles(worktree.path, { "my libs/a=b/unpushed": "edited" });
  await api.prepareWorktree(worktree);
  expect(read(worktree.path, "my libs/a=b/unpushed")).toBe("edited");
});

test("fetches a submodule that the user lacks, and warns when Git refuses", async () => {
  const origin = withSubmodule(tempRepo(), `../${basename(tempRepo({ a: "a" }))}`, "lib");
  const repository = tempDir();
  git(repository, "clone", origin, ".");
  const worktree = await added(repository);
  const before = checkoutState(repository);

  const { warnings } = await api.prepareWorktree(worktree);
  expect(warnings).toEqual([expect.stringMatching(/"lib" stays empty: .*not allowed/)]);
  expect(await api.hasUncommittedWork(worktree.path)).toBe(false);

  vi.stubEnv("GIT_ALLOW_PROTOCOL", "file");
  expect((await api.prepareWorktree(worktree)).warnings).toEqual([]);
  expect(read(worktree.path, "lib/a")).toBe("a");
  expect(checkoutState(repository)).toEqual(before);
});

test("leaves a submodule empty that asks for it", async () => {
  const repository = withSubmodule(tempRepo(), tempRepo(), "lib");
  git(repository, "config", "--file", ".gitmodules", "submodule.lib.update", "none");
  commit(repository, {});
  const worktree = await added(repository);
  await api.prepareWorktree(worktree);
  expect(existsSync(join(worktree.path, "lib/README.md"))).toBe(false);
});

test("finishes after a stop at each command", async () => {
  const source = tempRepo();
  const worktree = await added(withSubmodule(tempRepo(), source, "lib"));
  let stopAt = 0;
  while (
    !(await watched(stopAt)
      .api.prepareWorktree(worktree)
      .catch(() => false))
  )
    stopAt++;
  expect(stopAt).toBeGreaterThan(3);
  expect(files(worktree.path)).toEqual(files(worktree.repository));
  expect(git(join(worktree.path, "lib"), "remote", "get-url", "origin")).toBe(source);
});
