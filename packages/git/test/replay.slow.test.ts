import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, tempRepo, writeFiles } from "../../../test/support/temp.ts";
import { openCheckout } from "../src/index.ts";

/** A repository on `work`, which starts where `main` and `topic` do. */
function repository() {
  const path = tempRepo({ "a.txt": "one\n", "old name.txt": "1\n2\n3\n4\n5\n" });
  const from = git(path, "rev-parse", "HEAD");
  git(path, "branch", "topic");
  git(path, "switch", "--quiet", "--create", "work");
  function commit(branch, message, files, ...flags) {
    git(path, "switch", "--quiet", branch);
    writeFiles(path, files);
    git(path, "add", "--all");
    git(path, "commit", "--quiet", "--cleanup=verbatim", "--message", message, ...flags);
    git(path, "switch", "--quiet", "work");
  }
  const span = { from, head: "topic", onto: "main" };
  return { path, span, commit, checkout: openCheckout({ path, branch: "work" }) };
}

test("a replay stops at each conflict, keeps authors and messages, and vouches only for its last commit", async () => {
  const { path, span, commit, checkout } = repository();
  commit("topic", "First\n\n# kept\n\nChecked: old", { "b.txt": "" }, "--author=Zoë <z@example.invalid>");
  commit("topic", "Second", { "a.txt": "two\n" });
  commit("topic", "Third\n\nChecked: old\nItem: 3", { "old name.txt": "1\n2\n3\n4\nfive\n" });
  commit("main", "Clash", { "a.txt": "uno\n" });
  git(path, "switch", "--quiet", "main");
  git(path, "mv", "old name.txt", "new name.txt");
  commit("main", "Rename", {});

  const aside = await checkout.replay({ ...span, aside: true });
  expect(aside.conflict).toMatchObject({ files: ["a.txt"], collisions: [{ subject: "Clash" }] });
  expect([git(path, "rev-parse", "HEAD"), git(path, "status", "-sb")]).toEqual([span.from, "## work"]);

  const { head: at, conflict } = await checkout.replay(span);
  writeFiles(path, { "a.txt": "dos\n" });
  const { commit: resolved } = await checkout.commit({ message: "round 1" });
  const { head } = await checkout.replay({ ...span, after: conflict.commit, at, resolved, check: "new" });
  const tree = git(path, "rev-parse", `${head}^{tree}`);
  expect(git(path, "log", "--reverse", "--format=%an: %B", `main..${head}`)).toBe(
    `Zoë: First\n\n# kept\n\nTest: Second\n\nTest: Third\n\nChecked: new\nChecked-Tree: ${tree}\nItem: 3`,
  );
  expect(readFileSync(join(path, "new name.txt"), "utf8")).toContain("five");
});

test("a conflict that the user settled in a merge does not come back, and what the base has is not replayed", async () => {
  const { path, span, commit, checkout } = repository();
  commit("topic", "Two", { "a.txt": "two\n" });
  commit("main", "Uno", { "a.txt": "uno\n" });
  git(path, "switch", "--quiet", "topic");
  git(path, "merge", "--quiet", "--no-edit", "--strategy-option=ours", "main");
  commit("main", "Later", { "b.txt": "" });

  const { head, conflict } = await checkout.replay(span);
  expect([conflict, git(path, "log", "--format=%s", `main..${head}`)]).toEqual([undefined, "Two"]);
  expect(await checkout.replay({ ...span, onto: head })).toEqual({ head });
});

test("a branch advances only from where it was, and not under a rebase", async () => {
  const { path, span, commit, checkout } = repository();
  commit("topic", "Two", { "a.txt": "two\n" });
  commit("main", "Uno", { "a.txt": "uno\n" });
  const tip = git(path, "rev-parse", "main");
  expect(await checkout.advance({ branch: "main", from: span.from, to: "topic" })).toEqual({ moved: false, tip });
  expect(() => git(path, "rebase", "topic", "main")).toThrow();
  expect((await checkout.advance({ branch: "main", from: tip, to: "topic" })).refused).toContain("rebase");
});

test("a full id that the repository lacks is named as such", async () => {
  const { checkout, span } = repository();
  for (const method of ["changes", "diff", "conflictMarkers"]) {
    await expect(checkout[method]({ from: span.from, to: "1".repeat(40) })).rejects.toMatchObject({
      code: "unknown-base",
    });
  }
});
