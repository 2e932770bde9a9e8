import { expect, test } from "vitest";
import { openCheckout } from "../src/index.ts";
import { api, commit, git, read, tempRepo } from "./support.ts";

const job = (name, more = "") => `${name}:\n  a: 1\n  b: 2\n  c: 3\n${more}  d: 4\n  e: 5\n  f: 6\n`;
const ci = (first = "", second = "") => ({ "ci.yml": job("lint", first) + job("test", second) });
const TIMEOUT = "  timeout: 5\n";

/** `run` has the commits, from where `main` is after `before`. Then `main` gets those of `after`. */
function history({ before, run, after = [] }) {
  const cwd = tempRepo(before[0]);
  for (const files of before.slice(1)) commit(cwd, files);
  const start = git(cwd, "rev-parse", "HEAD");
  git(cwd, "switch", "--quiet", "--create", "run");
  const head = run.map((files) => commit(cwd, files)).at(-1);
  git(cwd, "switch", "--quiet", "main");
  commit(cwd, { "other.txt": "moved\n" });
  for (const files of after) commit(cwd, files);
  const onto = git(cwd, "rev-parse", "main");
  git(cwd, "switch", "--quiet", "--detach");
  return {
    cwd,
    span: { from: start, head, onto },
    branch: { branch: "run", start },
    checkout: openCheckout({ path: cwd }),
  };
}

const [off, on] = [{ flag: "off\n" }, { flag: "on\n" }];

test.each([
  ["the same lines in another place", "open", { before: [ci()], run: [ci("", TIMEOUT)], after: [ci(TIMEOUT)] }],
  ["the same change before the run, and its undoing", "open", { before: [off, on, off], run: [on] }],
  ["the same change after the run, and its undoing", "open", { before: [off], run: [on], after: [on, off] }],
  ["a copy", "merged", { before: [off], run: [on], after: [on] }],
  ["a squash", "merged", { before: [off], run: [{ flag: "half\n" }, on], after: [on] }],
  ["a rebase", "merged", { before: [off], run: [{ flag: "half\n" }, on], after: [{ flag: "half\n" }, on] }],
])("after %s, the branch is %s, and a replay agrees", async (_, fate, commits) => {
  const { cwd, span, branch, checkout } = history(commits);
  expect(await api.branchFates(cwd, [branch])).toEqual([fate]);
  const { head, conflict } = await checkout.replay(span);
  expect([conflict, head === span.onto]).toEqual([undefined, fate === "merged"]);
});

test("both of two like patches are in the result", async () => {
  const { cwd, span, checkout } = history({ before: [ci()], run: [ci("", TIMEOUT)], after: [ci(TIMEOUT)] });
  expect(await checkout.missingCommits(span.onto, span.head, [])).toEqual([span.head]);
  await checkout.replay(span);
  expect(read(cwd, "ci.yml")).toBe(ci(TIMEOUT, TIMEOUT)["ci.yml"]);
});

test("a copy that later work has built on still counts", async () => {
  const { cwd, span, branch, checkout } = history({ before: [off], run: [on], after: [on, { flag: "auto\n" }] });
  expect(await api.branchFates(cwd, [branch])).toEqual(["merged"]);
  expect(await checkout.missingCommits(span.onto, span.head, [])).toEqual([]);
});

test("only the commits that the base lacks are replayed", async () => {
  const run = [{ flag: "half\n" }, on, { "new.txt": "new\n" }];
  const { cwd, span, checkout } = history({ before: [off], run, after: run.slice(0, 2) });
  const { head, conflict } = await checkout.replay(span);
  expect([conflict, git(cwd, "diff", "--name-only", span.onto, head)]).toEqual([undefined, "new.txt"]);
});
