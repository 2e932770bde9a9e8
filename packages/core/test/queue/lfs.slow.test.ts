import { readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { findProgram } from "../../../../test/support/programs.ts";
import { git, writeFiles } from "../../../../test/support/temp.ts";
import { queued } from "./harness.ts";

beforeAll(() => {
  process.env.PATH = `${dirname(findProgram("git-lfs"))}${delimiter}${process.env.PATH}`;
}, 600_000);

const WORK = `
  await sh("echo committed > one.bin; git add -A; git commit -qm One; echo loose > two.bin");
  await input("Go on?");
  return await sh("cat *.bin; git cat-file blob HEAD:one.bin | head -c 7");`;

/** Runs on two workers, one after the other, and checks out what `pull` brings. */
async function expectTravels({ work, queue, runId, cwd }, before) {
  await work();
  await queue.resume(runId, { answer: "yes" });
  expect((await work()).result).toBe(`${before}committed\nloose\nversion`);

  const { branch, uncommitted } = await queue.pull(runId, { cwd });
  git(cwd, "lfs", "install", "--local");
  git(cwd, "checkout", "--quiet", branch);
  git(cwd, "checkout", uncommitted, "--", "two.bin");
  expect(["one.bin", "two.bin"].map((name) => readFileSync(join(cwd, name), "utf8"))).toEqual([
    "committed\n",
    "loose\n",
  ]);
}

test("files of Git LFS travel when an agent turns it on in its own clone", async () => {
  await expectTravels(await queued(`await sh("git lfs install --local; git lfs track '*.bin'"); ${WORK}`), "");
});

test("files of Git LFS travel in a repository that has some, which stay in its remote", async () => {
  function prepare(remote) {
    git(remote, "lfs", "install", "--skip-repo");
    git(remote, "lfs", "track", "*.bin");
    writeFiles(remote, { "base.bin": "base\n" });
    git(remote, "add", "--all");
    git(remote, "commit", "--quiet", "--message", "Add a large file");
  }
  await expectTravels(await queued(WORK, {}, undefined, { prepare }), "base\n");
});
