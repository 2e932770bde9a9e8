import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { defaultExec } from "../src/base/exec.ts";
import { openCheckout } from "../src/index.ts";
import { added, commit, git, read, tempDir, tempRepo, writeFiles } from "./support.ts";

/** A worktree with two commits, in a repository that has these hooks. */
async function worked(hooks = {}) {
  const { repository, path, branch, start: base } = await added(tempRepo({ "a.txt": "one\n" }));
  commit(path, { "a.txt": "two\n" });
  const head = commit(path, { "b.txt": "new\n" });
  for (const [name, line] of Object.entries(hooks)) {
    writeFiles(repository, { [`.git/hooks/${name}`]: `#!/bin/sh\n${line}\n` });
    chmodSync(join(repository, ".git/hooks", name), 0o755);
  }
  return { path, branch, base, head, checkout: openCheckout({ path, branch }) };
}

const LEFTOVERS = {
  nothing: "true",
  "an edit": "echo hook >> a.txt",
  "a new file": "echo hook > left.txt",
  "an empty folder": "mkdir left",
  "a file with a new time": "touch -t 200001010000 a.txt",
  "a deleted file": "rm -f b.txt",
  "a detached HEAD": "git update-ref --no-deref HEAD HEAD",
};
const STAGED = { "a staged file": "echo hook > left.txt; git add left.txt" };

function expectOnly(commit, { path, branch, head }) {
  const at = ["HEAD", "HEAD^{tree}"].map((revision) => git(path, "rev-parse", revision));
  expect(at).toEqual([commit, git(path, "rev-parse", `${head}^{tree}`)]);
  expect([git(path, "diff-index", "HEAD"), existsSync(join(path, "left"))]).toEqual(["", false]);
  expect(git(path, "status", "--porcelain", "--branch")).toBe(`## ${branch}`);
}

test.each(Object.entries(LEFTOVERS))("a pre-commit hook that leaves %s leaves no trace", async (_name, line) => {
  const work = await worked({ "pre-commit": line });
  expect(await work.checkout.preCommit(work)).toMatchObject({ commit: work.head });
  expectOnly(work.head, work);
});

test("what a pre-commit hook stages is kept when it agrees, and dropped when it refuses", async () => {
  const agreed = await worked({ "pre-commit": STAGED["a staged file"] });
  const { commit } = await agreed.checkout.preCommit(agreed);
  expect(git(agreed.path, "diff", "--name-only", agreed.head, commit)).toBe("left.txt");
  expectOnly(commit, { ...agreed, head: commit });

  const refused = await worked({ "pre-commit": `${STAGED["a staged file"]}; echo no; exit 1` });
  expect((await refused.checkout.preCommit(refused)).rejected).toContain("no");
  expectOnly(refused.head, refused);
});

test.each(Object.entries({ ...LEFTOVERS, ...STAGED }))(
  "a message hook that leaves %s changes neither the squashed commit nor the checkout",
  async (_name, line) => {
    const work = await worked({ "commit-msg": line, "post-commit": 'git status --porcelain > "$SEEN"' });
    const seen = join(tempDir(), "seen");
    vi.stubEnv("SEEN", seen);
    const { commit } = await work.checkout.squash({ base: work.base, head: work.head, subject: "Change both" });
    expectOnly(commit, work);
    expect([git(work.path, "rev-parse", "HEAD^"), read(seen)]).toEqual([work.base, ""]);
  },
);

test("without hooks, a clean checkout is squashed without its files or its index being written", async () => {
  const work = await worked({ "pre-push": "exit 1" });
  const commands = [];
  const exec = (argv, options) => defaultExec(argv, options).finally(() => commands.push(argv[1]));
  const checkout = openCheckout(work, { exec });
  expect(await checkout.preCommit(work)).toMatchObject({ commit: work.head });
  const { commit } = await checkout.squash({ base: work.base, head: work.head, subject: "Change both" });
  expectOnly(commit, work);
  expect(git(work.path, "log", "-1", "--format=%P %s")).toBe(`${work.base} Change both`);
  expect(commands.filter((command) => /tree$|clean/.test(command))).toEqual(["commit-tree"]);
});

test.each(["preCommit", "squash"])("without hooks, %s still drops what was left in the checkout", async (step) => {
  const work = await worked();
  commit(work.path, { "later.txt": "later\n" });
  writeFiles(work.path, { "a.txt": "edited\n", "left/file.txt": "left\n" });
  const made = await work.checkout[step]({ base: work.base, head: work.head, subject: "Change both" });
  expectOnly(made.commit, work);
});
