import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { defaultExec } from "../../../git/src/base/exec.ts";
import { deleteRun, pruneRuns } from "../../src/index.ts";
import { withFreshCheckout } from "../../src/workspace/fresh-checkout.ts";
import { commit, project, read } from "./support.ts";

const { signal } = new AbortController();
const checkouts = ({ repo }) => git(repo, "worktree", "list").split("\n").length - 2;

function scopeOf(world, dir) {
  const worktree = { repository: world.repo, path: world.worktree, start: git(world.repo, "rev-parse", "main"), dir };
  const execution = { settings: {}, host: { shell: { run: defaultExec } } };
  return { execution, runDir: world.dir, workspace: { cwd: world.worktree, worktree } };
}

test("several fresh checkouts have their commit, included files and submodules, and leave nothing", async () => {
  const world = project("", { ".gitignore": ".env\nbuilt\n", ".worktreeinclude": ".env\n", "app/a": "0" });
  git(world.repo, "-c", "protocol.file.allow=always", "submodule", "add", "--quiet", tempRepo({ b: "b" }), "lib");
  commit(world.repo, { ".env": "secret" });
  await world.start();
  const commits = ["1", "2", "3"].map((a) => commit(world.worktree, { "app/a": a, built: "", ".env": "edited" }));
  const refs = git(world.repo, "for-each-ref");

  const look = async ({ path, cwd }) => [read(cwd, "a"), read(path, ".env"), read(path, "lib/b"), read(path, "built")];
  const seen = await Promise.all(commits.map((one) => withFreshCheckout(scopeOf(world, "app"), one, signal, look)));
  expect(seen).toEqual(["1", "2", "3"].map((a) => [a, "secret", "b", undefined]));
  const failing = withFreshCheckout(scopeOf(world), commits[0], signal, () => Promise.reject(new Error("mine")));
  await expect(failing).rejects.toThrow("mine");
  expect([checkouts(world), readdirSync(join(world.dir, "checkouts")), git(world.repo, "for-each-ref")]).toEqual([
    0,
    [],
    refs,
  ]);
});

test("in a sparse checkout, it has the work outside the cone", async () => {
  const world = project("", { "far/a": "" });
  git(world.repo, "sparse-checkout", "set", ".workflows");
  await world.start();
  writeFiles(world.worktree, { "new/b": "b" });
  git(world.worktree, "add", "--sparse", "--all");
  const look = async ({ path }) => [read(path, "far/a"), read(path, "new/b")];
  expect(await withFreshCheckout(scopeOf(world), commit(world.worktree, {}), signal, look)).toEqual([undefined, "b"]);
});

test.each([
  ["resume", `await input("?");`, (world) => world.resume({ answer: "a" })],
  ["prune", "", ({ runsDir }) => pruneRuns({ runsDir, remove: true })],
  ["delete", "", (world) => deleteRun(world.runId, world)],
])("%s removes a checkout that was left behind", async (_, body, sweep) => {
  const world = project(body);
  await world.start();
  const abandoned = new Promise(() => {});
  const path = await new Promise((resolve) => {
    withFreshCheckout(scopeOf(world), "main", signal, (checkout) => resolve(checkout.path) ?? abandoned);
  });
  expect(checkouts(world)).toBe(1);
  await sweep(world);
  expect([read(path, "README.md"), git(world.repo, "worktree", "list")]).toEqual([
    undefined,
    expect.not.stringContaining(path),
  ]);
});
