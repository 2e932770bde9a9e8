import { execFileSync } from "node:child_process";
import { existsSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fakeGh } from "../../../../test/support/fake-gh.ts";
import { until } from "../../../../test/support/processes.ts";
import { git, tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { addOrigin, project, refs } from "./support.ts";

function withGitHub() {
  const gh = fakeGh();
  const user = project({ env: { PATH: gh.PATH } });
  return { gh, user, origin: addOrigin(user.cwd) };
}

test("--pr pushes the branch and opens a pull request with the commit's message", async () => {
  const { gh, user, origin } = withGitHub();
  git(user.cwd, "push", "origin", "main:develop");
  git(user.cwd, "remote", "add", "upstream", tempDir());
  const { runId, json } = await user.run(["commits", "--pr", "--base", "origin/develop", "--json"]);

  const head = `commits/${runId}`;
  const expected = { head, base: "develop", repo: origin, title: "Add new.txt", body: "It was missing." };
  expect(gh.pullRequests()).toMatchObject([expected]);
  const [{ url }] = gh.pullRequests();
  expect(json).toMatchObject({ result: { status: "made", pr: url }, report: ["made it", `pull request ${url}`] });
  expect(git(origin, "rev-parse", head)).toBe(git(user.cwd, "rev-parse", head));
  expect(refs(origin, "refs/")).toHaveLength(3);
});

test("nothing is published without --pr, after another exit code, or without a commit", async () => {
  const { gh, user, origin } = withGitHub();
  await user.run(["commits"]);
  expect(gh.calls()).toEqual([]);
  expect((await user.run(["commits", "--pr", "--status", "stopped"])).code).toBe(1);
  expect((await user.run(["commits", "--pr", "--idle"])).stderr).toContain("no pull request was opened");
  expect([gh.pullRequests(), refs(origin, "refs/")]).toEqual([[], ["refs/heads/main"]]);
});

test("a missing remote, gh, login or right to push is reported before the run exists", async () => {
  const user = project({ env: { PATH: fakeGh().PATH } });
  const problem = async (env) => (await user.run(["commits", "--pr"], { env })).stderr;
  expect(await problem()).toContain("--pr needs a remote");
  const origin = addOrigin(user.cwd);
  const onlyGit = tempDir();
  for (const name of ["git", "sh"])
    symlinkSync(execFileSync("which", [name], { encoding: "utf8" }).trim(), join(onlyGit, name));
  expect(await problem({ PATH: onlyGit })).toContain("--pr needs gh, which is not on the PATH");
  expect(await problem({ FAKE_GH_LOGGED_OUT: "1" })).toContain("gh auth login");
  rmSync(origin, { recursive: true });
  expect(await problem()).toContain("--pr cannot use origin");
  expect([user.runDirs(), refs(user.cwd, "refs/heads")]).toEqual([[], ["refs/heads/main"]]);
});

test("kills before the push, after it and after the creation still give one pull request", async () => {
  const { gh, user, origin } = withGitHub();
  const reached = join(user.gate, "reached");
  async function killWhen(args, condition) {
    const run = user.start(args);
    await until(condition);
    run.child.kill("SIGKILL");
    await run.done;
  }
  async function killInHook(hook, args) {
    writeFiles(origin, { [`hooks/${hook}`]: '#!/bin/sh\ntouch "$GATE/reached"; sleep 120; exit 1' });
    await killWhen(args, () => existsSync(reached));
    for (const file of [reached, join(origin, "hooks", hook)]) rmSync(file);
  }

  await killInHook("pre-receive", ["commits", "--pr"]);
  const [runId] = user.runDirs();
  expect(refs(origin, "refs/heads/commits")).toEqual([]);
  await killInHook("post-receive", ["resume", runId]);
  expect(refs(origin, "refs/heads/commits")).toHaveLength(1);
  expect((await user.run(["show", runId])).stdout).toContain("◉ sh git push");
  writeFiles(gh.dir, { hang: "" });
  await killWhen(["resume", runId], () => gh.pullRequests().length > 0);

  const { code, lines } = await user.run(["resume", runId]);
  expect(gh.pullRequests()).toHaveLength(1);
  expect([code, lines.at(-1)]).toEqual([0, `pull request ${gh.pullRequests()[0].url}`]);
});

test("a redo replaces the run's own push in the same pull request, and never somebody else's commit", async () => {
  const { gh, user, origin } = withGitHub();
  const { runId, lines } = await user.run(["commits", "--pr"]);
  const branch = `commits/${runId}`;
  const first = git(origin, "rev-parse", branch);

  const redone = await user.run(["resume", runId, "--from", "1"]);
  expect(redone.lines).toEqual(lines);
  const second = git(origin, "rev-parse", branch);
  expect(second).not.toBe(first);
  expect([second, gh.pullRequests().length]).toEqual([git(user.cwd, "rev-parse", branch), 1]);

  const theirs = git(origin, "commit-tree", "-m", "Theirs", "-p", second, `${second}^{tree}`);
  git(origin, "update-ref", `refs/heads/${branch}`, theirs);
  const [{ id }] = (await user.run(["show", runId, "--json"])).json.calls;
  const refused = await user.run(["resume", runId, "--from", String(id), "--json"]);
  expect(refused.json).toMatchObject({ status: "failed", code: "branch-moved" });
  expect(git(origin, "rev-parse", branch)).toBe(theirs);
  expect((await user.run(["resume", runId, "--no-pr"])).lines).toEqual([`run ${runId}`, "made it"]);
});

test("a resume can add --pr, and several commits are listed under the run's title", async () => {
  const { gh, user } = withGitHub();
  const two = `export const meta = { args: { goal: { type: "text", positional: true } }, worktree: true };
    for (const name of ["One", await input("Next?")]) await sh(["git", "commit", "--allow-empty", "-m", name]);
    return "made two";`;
  writeFiles(user.cwd, { "two.js": two });
  const { runId } = await user.run(["./two.js", "--", "--web $(goal)"]);
  const { json } = await user.run(["resume", runId, "--answer", "Two", "--pr", "--json"]);
  expect(gh.pullRequests()).toMatchObject([{ base: "main", title: "--web $(goal)", body: "- One\n- Two" }]);
  expect(json).toMatchObject({ result: "made two", report: ["made two", `pull request ${gh.pullRequests()[0].url}`] });
});

test("--pr on a finished run is not dropped in silence, and its remedy opens the pull request", async () => {
  const { gh, user } = withGitHub();
  const { runId } = await user.run(["commits"]);
  expect(await user.run(["resume", runId, "--pr"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--reload"),
  });
  expect((await user.run(["resume", runId, "--pr", "--reload"])).code).toBe(0);
  expect(gh.pullRequests()).toHaveLength(1);
});
