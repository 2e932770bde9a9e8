import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { createGitHub } from "@workflows/git";
import { expect, test } from "vitest";
import { git } from "../../../../test/support/temp.ts";
import { onGitHub, project } from "../merge/harness.ts";
import { job, mending, proposed, said, thread } from "./harness.ts";

const bodies = ({ threads, remarks }) =>
  [...threads.flatMap(({ comments }) => comments), ...remarks].map((one) => one.body);

/** One that no run has made. */
async function opened(settings) {
  const p = project();
  const github = await onGitHub(p, Object.assign(settings, { permissions: { ann: "write", reader: "read" } }));
  const [url, baseRefOid] = ["https://github.com/me/app/pull/1", p.git("rev-parse", "main")];
  p.git("push", "--quiet", "origin", `${p.commit("Add b", { "b.txt": "" })}:refs/heads/b`);
  const pr = { into: "me/app", url, state: "OPEN", baseRefName: "main", baseRefOid, headRefName: "b" };
  github.pullRequests.push(pr);
  return { p, pr, github };
}

test("summaries and the conversation count, for writers alone, also where the user may not ask who those are", async () => {
  const settings = {};
  const { p, pr, github } = await opened(settings);
  const [member, mark] = [{ authorAssociation: "MEMBER" }, "<!-- workflows reply x asked -->"];
  pr.threads = [thread(said("reader", "A reader's", member), said("ann", "In a thread", { id: "asked" }))];
  pr.reviews = [
    said("me", "Taken back", { state: "CHANGES_REQUESTED" }),
    said("me", "Looks good", { state: "APPROVED" }),
    said("ann", "Dismissed", { state: "DISMISSED" }),
    said("ann", "Only a summary", { state: "CHANGES_REQUESTED" }),
    said("me", "Approved: all is well.\n\n<!-- workflows run 3 -->", { state: "COMMENTED" }),
  ];
  pr.comments = [
    said("ann", `> ${mark}\n\nA quotation`),
    said("stranger", `Not ours\n\n${mark}`),
    said("quiet", "A member's", member),
    said("ann", "Hidden", { isMinimized: true }),
  ];
  const counted = ["In a thread", "Only a summary", pr.comments[0].body];
  expect(bodies(await createGitHub().feedback(p.cwd, pr.url))).toEqual(counted);

  // Reviews of another pull request tell who can push. The user's own words count, although the user cannot.
  Object.assign(settings, { isReadOnly: true, permissions: { ann: "write", bob: "write", me: "read" } });
  github.pullRequests.push({ ...pr, threads: [], reviews: [said("bob", ""), said("guest", "")] });
  pr.comments.push(said("bob", "A writer's"), said("guest", "A guest's", member), said("me", "My own"));
  expect(bodies(await createGitHub().feedback(p.cwd, pr.url))).toEqual([...counted, "A writer's", "My own"]);
});

test("only the latest run of a check counts, and a token that may not read checks loses no comment", async () => {
  const settings = {};
  const { p, pr, github } = await opened(settings);
  const status = { id: "s", context: "deploy", state: "ERROR", description: "No host" };
  const flaky = [job("flaky", "FAILURE"), job("flaky", "SUCCESS"), job("again", "FAILURE"), job("again", null)];
  pr.checks = [...flaky.reverse(), job("unit", "SUCCESS"), job("unit", "FAILURE", "expected 2"), status];
  pr.comments = [said("ann", "Rename it")];
  for (settings.isFineGrained of [false, true]) {
    const found = await createGitHub().feedback(p.cwd, pr.url);
    expect(found.checks.map(({ name, log }) => `${name}: ${log}`).sort()).toEqual([
      "deploy: No host",
      "unit: expected 2",
    ]);
    expect(found.isChecking).toBe(true);
  }
  settings.isFineGrained = "blind";
  const blind = await createGitHub().feedback(p.cwd, pr.url);
  expect([bodies(blind), blind.unread]).toEqual([
    ["Rename it"],
    expect.stringContaining("Actions and Commit statuses"),
  ]);

  const errors = [{ resource: "PullRequest", code: "custom", message: "body is too long" }];
  github.refusals.push([422, { message: "Validation Failed", errors }]);
  await expect(createGitHub().rewriteDescription(p.cwd, pr.url, "", "")).rejects.toThrow(
    "Validation Failed: body is too long (HTTP 422)",
  );
});

test("a revision takes in what a teammate pushes meanwhile, and updates the pull request that builds on it", async () => {
  const { p, pr, github, shipped, push, fromPr, remote } = await proposed();
  const upper = await p.ship("Add c", { "c.txt": "c\n" }, { pr: true, quick: true, base: shipped.branch });
  pr.reviews = [said("ann", "Only a summary", { state: "CHANGES_REQUESTED" })];
  const quick = () => push(shipped.branch, "Theirs", { "theirs.txt": "" });
  const run = await fromPr({ agents: { implement: mending, quick } });
  expect(run.report).toContain(`updated ${github.pullRequests[1].url}`);
  expect(remote("log", "--format=%s", "--name-only", `main..${shipped.branch}`)).toBe("Add b\n\nb.txt\ntheirs.txt");
  expect(remote("rev-parse", `${upper.branch}^`)).toBe(remote("rev-parse", shipped.branch));

  push("main", "Move on", { "main.txt": "" });
  expect((await p.run("land", { runs: upper.runId, pr: true })).result.runs).toMatchObject([{ base: shipped.branch }]);
});

test.each([true, false])(
  "a merged pull request is reviewed whole, and is not opened again (squash: %s)",
  async (squash) => {
    const { p, pr, github, shipped, remote } = await proposed();
    const revise = (agents) => p.run("revise", { run: shipped.runId, request: "More" }, { agents });
    const late = await revise({ implement: mending, quick: () => github.merge(pr, { squash }) });
    expect(late.result).toMatchObject({ status: "stopped", reason: expect.stringContaining("was merged while") });
    await expect(revise()).rejects.toMatchObject({ code: "pull-request-merged" });
    expect([github.pullRequests.length, remote("branch", "--format=%(refname:short)")]).toEqual([1, "main"]);
    expect((await p.run("review", { target: pr.url }, { evidence: false })).prompt("review")).toContain("+++ b/b.txt");
  },
);

test("after gh repo set-default in a fork, the pull request opens upstream, and is replayed on the upstream's base", async () => {
  const { p, github, push, remote } = await proposed();
  const parent = github.repository("org/app");
  p.git("remote", "add", "upstream", "git@github.com:org/app.git");
  p.git("push", "--quiet", "upstream", "main");
  await promisify(execFile)("gh", ["repo", "set-default", "org/app"], { cwd: p.cwd });
  const { runId, branch } = await p.ship("Add c", { "c.txt": "c\n" }, { pr: true, quick: true });
  expect(github.pullRequests[1]).toMatchObject({ into: "org/app", headRepositoryOwner: { login: "me" } });

  push("main", "Only upstream", { "up.txt": "" }, parent);
  await p.run("land", { runs: runId, pr: true });
  expect(remote("log", "--format=%s", branch)).toBe("Add c\nOnly upstream\nStart");
});

test("work for a pull request goes to the default branch, and another base gets a warning about the issue", async () => {
  const p = project();
  const { bare, pullRequests } = await onGitHub(p, { issues: { 41: { title: "Greet" } } });
  git(bare, "branch", "develop", "main");
  git(bare, "symbolic-ref", "HEAD", "refs/heads/develop");
  const ship = (more) => p.ship(undefined, { "b.txt": "" }, { pr: true, quick: true, issue: 41, ...more });
  const [plain, aimed] = [await ship(), await ship({ base: "main" }), await ship({ repo: "me/app" })];
  expect(pullRequests.map(({ baseRefName }) => baseRefName)).toEqual(["develop", "main", "develop"]);
  const warned = ({ lines }) => lines.some((line) => line.includes("only on a merge into develop"));
  expect([plain, aimed].map(warned)).toEqual([false, true]);

  await p.run("revise", { run: plain.runId, request: "More" }, { agents: { implement: mending } });
  expect(pullRequests[0].body).toContain("Closes #41");
});
