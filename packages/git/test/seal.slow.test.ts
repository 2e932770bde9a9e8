import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { git, tempDir, tempRepo, writeFiles } from "../../../test/support/temp.ts";
import { createGit } from "../src/index.ts";

function commit(repo, text) {
  writeFiles(repo, { "file.txt": text });
  git(repo, "add", "--all");
  git(repo, "commit", "--quiet", "--message", text);
  return git(repo, "rev-parse", "HEAD");
}

const objectsOf = (repo) => git(repo, "cat-file", "--batch-all-objects", "--batch-check=%(objectname)").split("\n");
const reached = (repo, tip) => git(repo, "rev-list", "--objects", "--no-object-names", tip).split("\n").sort();

test.each(["sha1", "sha256"])(
  "it has exactly what its commit reaches, from a packed and shallow %s source",
  async (format) => {
    const [origin, source, path] = [tempDir(), tempDir(), join(tempDir(), "sealed")];
    git(origin, "init", "--quiet", `--object-format=${format}`);
    const [, , start, answer] = ["one", "two", "three", "four"].map((text) => commit(origin, text));
    git(source, "clone", "--quiet", "--depth=3", pathToFileURL(origin).href, ".");
    git(source, "config", "user.name", "Only Here");
    git(source, "config", "filter.lfs.smudge", "cat");
    // What a kill leaves.
    writeFiles(path, { ".git/HEAD": "half" });
    writeFileSync(`${path}.unfinished`, "");

    await createGit().seal({ source, path, commit: start });
    expect(objectsOf(path)).toEqual(reached(source, start));
    expect([git(path, "remote"), git(path, "config", "user.name")]).toEqual(["", "Only Here"]);
    expect(git(path, "config", "filter.lfs.smudge")).toBe("cat");
    await createGit().fetchInto({ source, path, commit: answer });
    expect(git(path, "show", `${answer}:file.txt`)).toBe("four");
  },
);

test("from a whole source it has exactly what its commit reaches, with the tags on that, and the source is as it was", async () => {
  const [source, path] = [join(tempDir(), "a:b é"), join(tempDir(), "sealed")];
  git(tempDir(), "init", "--quiet", source);
  const lines = "a line that all versions share\n".repeat(100);
  const [first, start] = ["one", "two", "three"].map((text) => commit(source, `${text}\n\n${lines}`));
  git(source, "tag", "--message=Old", "v1", first);
  git(source, "tag", "--message=New", "v2");
  git(source, "gc", "--quiet");
  const before = git(source, "count-objects", "-v");

  await createGit().seal({ source, path, commit: start });
  expect(objectsOf(path)).toEqual([...reached(source, start), git(source, "rev-parse", "v1")].sort());
  expect([git(path, "tag"), git(path, "fsck"), git(source, "count-objects", "-v")]).toEqual(["v1", "", before]);
});

test("from a partial clone it has the files of its commit, and no history", async () => {
  const [origin, source, path] = [tempRepo(), tempDir(), join(tempDir(), "sealed")];
  const [, start, answer] = ["one", "two", "three", "four"].map((text) => commit(origin, text));
  git(origin, "config", "uploadpack.allowFilter", "true");
  git(source, "clone", "--quiet", "--filter=blob:none", pathToFileURL(origin).href, ".");

  await createGit().seal({ source, path, commit: start });
  expect([git(path, "log", "--format=%s", "main"), git(path, "show", "main:file.txt")]).toEqual(["two", "two"]);
  await createGit().fetchInto({ source, path, commit: answer });
  expect(git(path, "show", `${answer}:file.txt`)).toBe("three");
});

test("its worktrees get the submodules from the source, and the instructions that Git ignores there", async () => {
  const [source, repository, path] = [tempRepo(), join(tempDir(), "sealed"), join(tempDir(), "worktree")];
  git(
    source,
    "-c",
    "protocol.file.allow=always",
    "submodule",
    "--quiet",
    "add",
    tempRepo({ "in.txt": "in" }),
    "lib/inner",
  );
  const start = commit(source, "one");
  writeFiles(source, { ".gitignore": "AGENTS.md\n", "AGENTS.md": "Ours" });
  commit(source, "two");

  const [own, worktree] = [createGit(), { repository, path, branch: "task", start }];
  await own.seal({ source, path: repository, commit: start });
  await own.addWorktree(worktree);
  expect((await own.prepareWorktree(worktree)).warnings).toEqual([]);
  expect(["lib/inner/in.txt", "AGENTS.md"].map((file) => readFileSync(join(path, file), "utf8"))).toEqual([
    "in",
    "Ours",
  ]);
  expect(git(path, "status", "--short")).toBe("");
  await own.removeFolder(repository);
  expect(existsSync(join(source, "lib/inner/in.txt"))).toBe(true);
});
