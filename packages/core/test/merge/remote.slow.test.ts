// Landing where the team lands.
import { chmodSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { git, tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { readStanding } from "../../src/index.ts";
import { onGitHub, project, withRemote } from "./harness.ts";

const CHECK = "! cat b.txt ban.txt";
const ship = (p, item, files, check = CHECK) => p.ship(item, files, { quick: true, args: { check } });
const push = (p, runs, options) => p.run("land", { runs: runs.map(({ runId }) => runId), push: true }, options);

test("--push checks the change on what the remote has now, and starts over when it loses a race", async () => {
  const p = project();
  const team = withRemote(p);
  const shipped = await ship(p, "Add b", { "b.txt": "b\n" });
  team.push("Add c", { "c.txt": "c\n" });
  let races = 1;
  const onEvent = ({ type, title }) =>
    type === "phase" && title === "push" && races-- > 0 && team.push("Ban b", { "ban.txt": "" });

  const run = await push(p, [shipped], { onEvent, agents: { implement: { sh: "git mv b.txt d.txt" } } });
  expect([run.result.status, run.steps]).toEqual(["landed", ["implement", "quick"]]);
  expect(team.subjects()).toEqual(["Start", "Add c", "Ban b", "Add b"]);
  expect([p.git("rev-parse", "main"), p.branches()]).toEqual([team.git("rev-parse", "main"), ["main"]]);
  expect(p.git("log", "-1", "--format=%B")).toContain(`Checked-Tree: ${p.git("rev-parse", "main^{tree}")}`);
});

test("--push finds a remote whose path is relative to the user's checkout", async () => {
  const p = project();
  const team = withRemote(p);
  const [top, url] = [p.git("rev-parse", "--show-toplevel"), p.git("remote", "get-url", "origin")];
  p.git("remote", "set-url", "origin", relative(top, url));
  const shipped = await ship(p, "Add b", { "b.txt": "b\n" });

  expect((await push(p, [shipped])).error).toBeUndefined();
  expect(team.subjects()).toEqual(["Start", "Add b"]);
});

test("a protected branch changes nothing, and the remedy opens a pull request", async () => {
  const p = project();
  const { bare, pullRequests } = await onGitHub(p);
  const shipped = await ship(p, "Add b", { "b.txt": "b\n" });
  writeFiles(bare, { "hooks/update": '#!/bin/sh\ntest "$1" != refs/heads/main || { echo protected >&2; exit 1; }\n' });
  chmodSync(join(bare, "hooks/update"), 0o755);

  const run = await push(p, [shipped]);
  expect(run.result.reason).toMatch(/refuses a push to main, so nothing has changed.*--pr\n.*protected/s);
  expect([p.subjects(), p.branches()]).toEqual([["Start"], ["main", shipped.branch]]);
  const [remedy] = (await readStanding(run.runId, p)).actions;
  expect(remedy).toMatchObject({ kind: "land", runs: [shipped.runId], pr: true });

  const proposed = await p.run("land", { runs: remedy.runs, pr: true });
  expect([proposed.error, proposed.result.status]).toEqual([undefined, "proposed"]);
  expect(pullRequests).toMatchObject([{ title: "Add b" }]);
  expect((await readStanding(shipped.runId, p)).actions).toContainEqual(expect.objectContaining({ fromPr: true }));
});

test("a reviewer's commits on the remote's branch land too, and without --push a base that is behind is named", async () => {
  const p = project();
  const team = withRemote(p);
  const shipped = await ship(p, "Add b", { "b.txt": "b\n" });
  p.git("push", "--quiet", "origin", shipped.branch);
  team.push("Mend a typo", { "b.txt": "B\n" }, shipped.branch);
  team.push("Add c", { "c.txt": "c\n" });
  p.git("fetch", "--quiet", "origin", "main");

  const { result } = await p.run("land", { runs: [shipped.runId] });
  expect([p.subjects(), p.read("b.txt")]).toEqual([["Start", "Add b", "Mend a typo"], "B\n"]);
  expect(result.warnings).toEqual([expect.stringContaining("main is behind origin/main")]);

  await push(p, [shipped]);
  expect(team.subjects()).toEqual(["Start", "Add c", "Add b", "Mend a typo"]);
  expect(p.git("rev-parse", "main")).toBe(team.git("rev-parse", "main"));
});

test("when one of several changes fails, nothing is pushed", async () => {
  const p = project();
  const team = withRemote(p);
  const [first, second] = [await ship(p, "Add c", { "c.txt": "" }), await ship(p, "Add b", { "b.txt": "b\n" })];
  team.push("Ban b", { "ban.txt": "" });

  const run = await p.run("land", { runs: [first.runId, second.runId], push: true, rounds: 1 });
  expect(run.result.runs.map(({ status }) => status)).toEqual(["stopped", "stopped"]);
  expect([team.subjects(), p.subjects(), p.branches().length]).toEqual([["Start", "Ban b"], ["Start"], 3]);
});

test("a commit that a rebase by hand has broken is not pushed", async () => {
  const p = project();
  const team = withRemote(p);
  const shipped = await ship(p, "Add b", { "b.txt": "b\n" });
  await p.run("land", { runs: [shipped.runId] });
  team.push("Ban b", { "ban.txt": "" });
  p.git("pull", "--quiet", "--rebase", "origin", "main");

  expect((await push(p, [shipped])).result.reason).toMatch(/^nothing was pushed, since on \w+ the check/);
  expect(team.subjects()).toEqual(["Start", "Ban b"]);
});

test("a commit that a force push has removed is not pushed again", async () => {
  const p = project();
  const team = withRemote(p);
  team.push("Leak", { "secret.env": "" });
  p.git("pull", "--quiet");
  const shipped = await ship(p, "Add b", { "b.txt": "b\n" });
  team.git("update-ref", "refs/heads/main", "main^");

  const { result } = await push(p, [shipped]);
  expect([team.subjects(), result.warnings]).toEqual([["Start", "Add b"], [expect.stringContaining("pull --rebase")]]);
});

test("an edit in the way holds the landing before the push", async () => {
  const p = project();
  const team = withRemote(p);
  const shipped = await ship(p, "Say two", { "a.txt": "two\n" });
  writeFiles(p.cwd, { "a.txt": "mine\n" });
  expect([(await push(p, [shipped])).code, team.subjects()]).toEqual(["dirty-checkout", ["Start"]]);
});

test("--pr checks a branch that was edited by hand, although the base has not moved", async () => {
  const p = project();
  const { pullRequests } = await onGitHub(p);
  const shipped = await ship(p, "Add b", { "b.txt": "b\n" });
  p.commit("Ban b", { "ban.txt": "" }, shipped.worktree);
  const { result } = await p.run("land", { runs: [shipped.runId], pr: true, rounds: 1 });
  expect([result.status, pullRequests]).toEqual(["stopped", []]);
});

test("a change in a clone lands with --push", async () => {
  const p = project();
  const { bare } = await onGitHub(p);
  const { runId } = await p.ship("Add b", { "b.txt": "b\n" }, { quick: true, repo: "me/app" });
  expect((await p.run("land", { runs: [runId] })).result.reason).toContain("add --push or --pr");
  await push(p, [{ runId }]);
  expect(git(bare, "log", "-1", "--format=%s", "main")).toBe("Add b");
  expect((await readStanding(runId, p)).state).toBe("landed");
});

test("a remote that cannot be reached changes nothing, and a resume goes on", async () => {
  const p = project();
  const team = withRemote(p);
  const shipped = await ship(p, "Add b", { "b.txt": "b\n" });
  p.git("remote", "set-url", "origin", join(tempDir(), "gone"));
  const run = await push(p, [shipped]);
  expect([run.status, p.subjects()]).toEqual(["failed", ["Start"]]);

  p.git("remote", "set-url", "origin", team.bare);
  await p.resume(run.runId);
  expect(team.subjects()).toEqual(["Start", "Add b"]);
});
