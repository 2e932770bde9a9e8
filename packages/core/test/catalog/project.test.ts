import { chownSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { listWorkflows } from "../../src/index.ts";

const FILES = { ".workflows/workflows/theirs.js": "return 1;", "mine/a.txt": "" };
const findsTheirs = async (top) =>
  (await listWorkflows({ cwd: join(top, "mine") })).some(({ name }) => name === "theirs");

test("the top of the repository is the project", async () => {
  expect(await findsTheirs(tempRepo(FILES))).toBe(true);
});

test.each([{ ".git": "" }, { ".git/stray": "" }, { ".git": "gitdir: nowhere\n" }])(
  "%j above a folder makes no project",
  async (entry) => {
    expect(await findsTheirs(tempDir({ ...FILES, ...entry }))).toBe(false);
  },
);

test("a stray .git inside a repository does not hide its top", async () => {
  const top = tempRepo(FILES);
  writeFiles(top, { "mine/.git/stray": "" });
  expect(await findsTheirs(top)).toBe(true);
});

test.runIf(process.getuid() === 0)("another user's repository is not the project", async () => {
  const top = tempRepo(FILES);
  chownSync(top, 12345, 12345);
  expect(await findsTheirs(top)).toBe(false);
});
