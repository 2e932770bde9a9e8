import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pidFrom, until } from "../../../test/support/processes.ts";
import { newestGit, useProgram } from "../../../test/support/programs.ts";
import { openCheckout } from "../src/index.ts";
import { commit, files, git, read, tempDir, tempRepo, writeFiles } from "./support.ts";

/** A checkout of `main`, and the move to a commit that `change` makes in a worktree of it. */
function landing(start, change) {
  const cwd = tempRepo(start);
  const other = join(tempDir(), "other");
  git(cwd, "worktree", "add", "--quiet", "-b", "other", other);
  change(other);
  git(other, "add", "--all", "--force");
  git(other, "commit", "--quiet", "--message", "Change");
  const move = { branch: "main", from: git(cwd, "rev-parse", "main"), to: git(cwd, "rev-parse", "other") };
  return { cwd, other, move, advance: () => openCheckout({ path: other }).advance(move) };
}

const put = (written) => (folder) => writeFiles(folder, written);
const replace = (folder) => {
  rmSync(join(folder, "src"), { recursive: true });
  writeFiles(folder, { src: "now a file\n" });
};

test.each([
  ["a link in the place of its folder", "data/only.db", (folder) => symlinkSync("elsewhere", join(folder, "data"))],
  ["a file in the place of its folder", "data/deep/only.db", put({ data: "a file\n" })],
  ["a file in its place", "data/only.db", put({ "data/only.db": "theirs\n" })],
  ["a folder in its place", "only.db", put({ "only.db/inner.txt": "theirs\n" })],
  ["a file in the place of the tracked folder that holds it", "src/only.db", replace],
])("an ignored file survives %s", async (_, mine, change) => {
  const { cwd, move, advance } = landing({ ".gitignore": "data/\n*.db\n", "src/a.txt": "a\n" }, change);
  writeFiles(cwd, { [mine]: "mine\n" });

  expect(await advance()).toMatchObject({ moved: false, refused: expect.stringContaining(`no copy of ${mine}`) });
  expect([read(cwd, mine), git(cwd, "rev-parse", "main")]).toEqual(["mine\n", move.from]);

  rmSync(join(cwd, mine));
  expect(await advance()).toEqual({ moved: true });
  expect(git(cwd, "status", "--porcelain")).toBe("");
});

test("an ignored file beside the new ones is no obstacle", async () => {
  const { cwd, advance } = landing({ ".gitignore": "*.db\n" }, put({ "data/schema.sql": "create\n" }));
  writeFiles(cwd, { "data/only.db": "mine\n" });
  expect([await advance(), read(cwd, "data/only.db")]).toEqual([{ moved: true }, "mine\n"]);
});

/** The landing is killed, with all of its processes, while a filter holds up the third of its files. */
async function killedInTheMiddle() {
  const before = {
    ".gitattributes": "c.txt filter=slow\n",
    "a.txt": "old\n",
    "c.txt": "old\n",
    "d.txt": "old\n",
    "gone.txt": "x\n",
  };
  const made = landing(before, (folder) => {
    writeFiles(folder, { "a.txt": "new\n", "b/new.txt": "new\n", "c.txt": "new\n", "d.txt": "new\n" });
    rmSync(join(folder, "gone.txt"));
  });
  const { cwd, other, move } = made;
  const held = join(tempDir(), "held");
  git(cwd, "config", "filter.slow.smudge", `[ -e '${held}' ] || { echo $$ > '${held}'; sleep 600; }; cat`);
  const source = JSON.stringify(join(import.meta.dirname, "../src/index.ts"));
  const program = `(await import(${source})).openCheckout({ path: ${JSON.stringify(other)} }).advance(${JSON.stringify(move)})`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", program], { detached: true, stdio: "inherit" });
  await pidFrom(held);
  process.kill(-child.pid, "SIGKILL");
  await once(child, "exit");
  expect([read(cwd, "a.txt"), read(cwd, "d.txt"), existsSync(join(cwd, ".git/index.lock"))]).toEqual([
    "new\n",
    "old\n",
    true,
  ]);
  return made;
}

test("an update of the files that a kill cut short is finished", async () => {
  const { cwd, other, advance } = await killedInTheMiddle();
  expect(await advance()).toEqual({ moved: true });
  expect([files(cwd), git(cwd, "status", "--porcelain")]).toEqual([files(other), ""]);
});

test("what the user edits after such a kill stays, and all else is as it was", async () => {
  const { cwd, advance } = await killedInTheMiddle();
  writeFiles(cwd, { "a.txt": "mine\n" });
  expect(await advance()).toMatchObject({ moved: false, refused: expect.stringMatching(/work in a\.txt$/) });
  expect([read(cwd, "a.txt"), git(cwd, "status", "--porcelain")]).toEqual(["mine\n", " M a.txt"]);
});

test("a filter that fails leaves the checkout as it was", async () => {
  const start = { ".gitattributes": "b.txt filter=picky\n", "a.txt": "old\n", "b.txt": "old\n" };
  const { cwd, advance } = landing(start, put({ "a.txt": "new\n", "b.txt": "new\n" }));
  for (const [key, value] of Object.entries({ smudge: "grep old", clean: "cat", required: "true" }))
    git(cwd, "config", `filter.picky.${key}`, value);
  expect(await advance()).toMatchObject({ moved: false, refused: expect.stringContaining("cannot be updated") });
  expect([read(cwd, "a.txt"), git(cwd, "status", "--porcelain")]).toEqual(["old\n", ""]);
});

test("a second landing waits for the one that is updating the files", async () => {
  const { cwd, advance } = landing({ ".gitattributes": "a.txt filter=slow\n" }, put({ "a.txt": "new\n" }));
  const log = join(tempDir({ log: "" }), "log");
  git(cwd, "config", "filter.slow.smudge", `echo smudged >> '${log}'; sleep 0.5; cat`);
  const first = advance();
  await until(() => readFileSync(log, "utf8"));
  expect(await Promise.all([first, advance()])).toEqual([{ moved: true }, { moved: true }]);
  expect([read(log), git(cwd, "status", "--porcelain")]).toEqual(["smudged\n", ""]);
});

test("with reftable, an unfinished cherry-pick stops the landing", async () => {
  useProgram(newestGit());
  const { cwd, other, move } = landing({ "a.txt": "old\n" }, put({ "b.txt": "new\n" }));
  const picked = commit(other, { "a.txt": "theirs\n" });
  git(cwd, "worktree", "remove", other);
  git(cwd, "refs", "migrate", "--ref-format=reftable");
  git(cwd, "update-ref", "CHERRY_PICK_HEAD", picked);
  expect(existsSync(join(cwd, ".git/CHERRY_PICK_HEAD"))).toBe(false);
  expect((await openCheckout({ path: cwd }).advance(move)).refused).toContain("a cherry-pick is unfinished");
});
