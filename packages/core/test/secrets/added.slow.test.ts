import { findAdded } from "@workflows/git";
import { expect, test } from "vitest";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { ONE_ROUND, ship } from "../ship/harness.ts";

const [OLD, NEW] = ["old-4Fg7Hj2Kl9", "new-8Zx3Cv6Bn1"];

test("a value that the repository has already is neither sent back nor masked, and one that is new stops the run", async () => {
  const name = "corner-shop-backend";
  const cwd = tempRepo({
    "README.md": `# ${name}\n`,
    ".env.example": `KEY=${OLD}\n`,
    ".gitignore": ".env\n",
    ".worktreeinclude": ".env\n",
  });
  writeFiles(cwd, { ".env": `APP=${name}\nKEY=${OLD}\nBILLING=${NEW}\n` });
  const writing = (text) =>
    ship({
      cwd,
      args: { item: `Rename ${name}`, rounds: 1 },
      script: { answers: ONE_ROUND, files: { "a b.bin": text } },
    });
  expect((await writing(`${name} ${OLD}`)).subjects()).toEqual([`Rename ${name}`]);
  const { result } = await writing(`\0é\n${NEW}`);
  expect([result.status, result.stoppedBy, result.reason]).toEqual([
    "stopped",
    "gate",
    expect.stringContaining("a b.bin:2 (BILLING)"),
  ]);
});

test("the search takes in the message and the files of every commit that the remote lacks", async () => {
  const [path, origin] = [tempRepo({ "a.txt": OLD }), tempDir()];
  const find = (text) => [OLD, NEW].filter((value) => text.includes(value)).map((value) => ({ value }));
  const search = () => findAdded({ path, to: "main", remote: "origin", find });
  git(origin, "init", "--quiet", "--bare");
  git(path, "remote", "add", "origin", origin);
  expect(await search()).toEqual([{ value: OLD, path: "a.txt", line: 1 }]);

  git(path, "push", "--quiet", "origin", "main");
  expect(await search()).toEqual([]);
  writeFiles(path, { "a.txt": `${OLD}\n${NEW}` });
  git(path, "commit", "--quiet", "-am", "Add");
  writeFiles(path, { "a.txt": "" });
  git(path, "commit", "--quiet", "-am", `Remove ${NEW}`);
  expect(await search()).toEqual([
    { value: NEW, commit: git(path, "rev-parse", "main"), line: 1 },
    { value: NEW, path: "a.txt", line: 2 },
  ]);
});
