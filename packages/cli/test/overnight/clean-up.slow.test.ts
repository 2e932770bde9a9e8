import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fakeGh } from "../../../../test/support/fake-gh.ts";
import { git, tempRepo } from "../../../../test/support/temp.ts";
import { project, refs } from "./support.ts";

const worktrees = (user) => git(user.cwd, "worktree", "list").split("\n").length - 1;

test("delete removes child runs, worktrees and snapshots, and keeps only the unmerged branch", async () => {
  const user = project();
  const { runId } = await user.run(["parent"]);
  const child = user.runDirs().find((name) => name !== runId);
  expect([worktrees(user), refs(user.cwd, "refs/workflows").length]).toEqual([2, 2]);

  const { code, lines } = await user.run(["delete", runId]);
  expect([code, lines.length]).toEqual([0, 2]);
  expect(lines[1]).toContain(`kept the branch commits/${child}, which has unmerged commits`);
  expect([user.runDirs(), worktrees(user)]).toEqual([[], 0]);
  expect(refs(user.cwd, "refs/")).toEqual([`refs/heads/commits/${child}`, "refs/heads/main"]);
});

test("delete refuses uncommitted work and commits on no branch, until --force", async () => {
  const user = project();
  const { runId } = await user.run(["commits", "--dirty"]);
  const worktree = join(user.runsDir, runId, "worktree");
  expect(await user.run(["delete", runId])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("uncommitted work"),
  });
  git(worktree, "switch", "--detach");
  git(worktree, "add", "draft.txt");
  git(worktree, "commit", "-m", "Draft");
  expect((await user.run(["delete", runId])).stderr).toContain("commits that are on no branch");

  expect((await user.run(["delete", runId, "--force"])).code).toBe(0);
  expect([user.runDirs(), refs(user.cwd, "refs/heads/commits").length]).toEqual([[], 1]);
});

test("neither delete nor prune loses commits that only the run's clone has", async () => {
  const user = project({ env: { PATH: fakeGh({ "owner/name": tempRepo() }).PATH } });
  const { runId } = await user.run(["commits", "--repo", "owner/name"]);
  expect((await user.run(["prune", "--yes", "--json"])).json.pruned).toHaveLength(1);
  expect((await user.run(["delete", runId])).stderr).toContain(`has the only copy of commits/${runId};`);

  git(join(user.runsDir, runId, "repository"), "push", "origin", `commits/${runId}`);
  expect((await user.run(["delete", runId])).lines).toEqual([`deleted ${runId}`]);
  expect(user.runDirs()).toEqual([]);
});

test("delete removes a damaged run, and still guards its work", async () => {
  const user = project();
  const { runId } = await user.run(["commits", "--dirty"]);
  for (const name of ["durable.sqlite", "lock.sqlite"])
    writeFileSync(join(user.runsDir, runId, name), "junk".repeat(999));
  expect((await user.run(["delete", runId])).stderr).toContain("uncommitted work");
  rmSync(join(user.runsDir, runId, "worktree", "draft.txt"));

  const { json } = await user.run(["delete", runId, "--json"]);
  expect(json).toMatchObject({ damaged: true, keptBranches: [{ branch: `commits/${runId}` }] });
  expect([user.runDirs(), worktrees(user), refs(user.cwd, "refs/workflows")]).toEqual([[], 0, []]);
});

test("delete --force removes a run whose repository is gone", async () => {
  const [user, repository] = [project(), tempRepo()];
  const { runId } = await user.run(["commits", "--repo", repository]);
  rmSync(repository, { recursive: true });
  expect((await user.run(["delete", runId])).stderr).toContain("cannot be checked");
  expect((await user.run(["delete", runId, "--force"])).code).toBe(0);
  expect(user.runDirs()).toEqual([]);
});

test("prune previews, and then removes only the clean worktrees of finished runs and their children", async () => {
  const inWorktree = (body) => `export const meta = { worktree: true }; ${body}`;
  const user = project({ scripts: { waits: inWorktree(`await input("?")`), throws: inWorktree("throw 1") } });
  const finished = await user.run(["parent"]);
  const spared = [await user.run(["commits", "--dirty"]), await user.run(["waits"]), await user.run(["throws"])];
  const branches = refs(user.cwd, "refs/heads");

  const preview = await user.run(["prune"]);
  expect(preview.lines.filter((line) => line.startsWith("would remove the worktree"))).toHaveLength(2);
  expect(preview.stdout).toMatch(new RegExp(`kept ${spared[0].runId}: .* has uncommitted work`));
  expect(worktrees(user)).toBe(5);

  const [, size] = /would free (\d+ kB)/.exec(preview.stdout);
  expect((await user.run(["prune", "--yes"])).lines.at(-1)).toBe(`freed ${size}`);
  const ids = spared.map(({ runId }) => runId).sort();
  expect(user.runDirs().filter((id) => existsSync(join(user.runsDir, id, "worktree")))).toEqual(ids);
  expect(refs(user.cwd, "refs/workflows")).toEqual(ids.map((id) => `refs/workflows/${id}`));
  expect(refs(user.cwd, "refs/heads")).toEqual(branches);
  expect((await user.run(["resume", finished.runId])).stdout).toBe(finished.stdout);
  expect((await user.run(["prune"])).lines.at(-1)).toBe("nothing to prune");
});
