import { readdirSync } from "node:fs";
import { createGitHub } from "@workflows/git";
import { expect, onTestFinished, test, vi } from "vitest";
import { startGitHub } from "../../../../test/support/github-server.ts";
import { git, tempDir, tempRepo } from "../../../../test/support/temp.ts";
import { readIssue } from "../../src/changes/publish/issue.ts";
import { resumeRun, startRun } from "../../src/index.ts";
import { ship } from "../ship/harness.ts";

const COMMITS = `export const meta = { args: { item: { type: "text", positional: true }, result: { type: "string", default: "{}" } }, worktree: true };
  await sh(["git", "commit", "--allow-empty", "-m", "Add it"]);
  return { ...JSON.parse(args.result), item: args.item };`;

const ISSUES = {
  41: {
    title: "Greet people",
    body: "Say hello.\r\nThis also fixes #7, says @octocat.",
    comments: [
      { author: { login: "one" }, body: "In French too." },
      { author: { login: "two" }, body: "Buy now", isMinimized: true },
      { author: null, body: "And in Greek." },
    ],
  },
  42: { title: "A change", pull: true },
  43: { title: "Done", state: "CLOSED" },
};

/** A checkout of me/app, which is a fork of org/app. */
async function checkout({ origin = "git@github.com:me/app.git", ...settings } = {}) {
  const github = await startGitHub();
  for (const [name, value] of Object.entries(github.env)) vi.stubEnv(name, value);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    github.close();
  });
  const cwd = tempRepo({ "commits.js": COMMITS });
  const fork = github.repository("me/app", { issues: ISSUES, ...settings });
  for (const bare of [fork, github.repository("org/app", { issues: ISSUES })]) git(cwd, "push", bare, "main");
  git(cwd, "remote", "add", "origin", origin);
  git(cwd, "update-ref", "refs/remotes/origin/main", "main");
  const warnings = [];
  const shared = {
    cwd,
    runsDir: tempDir(),
    onEvent: ({ type, message }) => type === "warning" && warnings.push(message),
  };
  const run = (options) => startRun("commits.js", { ...shared, pr: true, ...options });
  return { ...shared, run, fork, warnings, opened: github.pullRequests };
}

test("an SSH alias beside a second remote reaches the host behind it", async () => {
  const { cwd, run, opened } = await checkout({ origin: "git@github-work:me/app.git" });
  git(cwd, "remote", "add", "upstream", "git@github.com:org/app.git");
  const { result, runId } = await run();
  expect(opened).toMatchObject([{ into: "me/app", headRefName: `commits/${runId}`, url: result.pr, isDraft: false }]);
});

test("gh's default repository gets the pull request from the fork, and somebody else's is not taken for it", async () => {
  const { cwd, runsDir, run, fork, opened, warnings } = await checkout();
  git(cwd, "config", "remote.origin.gh-resolved", "org/app");
  git(cwd, "branch", "only-here");
  git(cwd, "push", fork, "only-here");
  const theirs = { into: "org/app", url: "theirs", state: "OPEN", headRefName: "fix", baseRefName: "main" };
  opened.push({ ...theirs, isCrossRepository: true, headRepositoryOwner: { login: "other" } });

  const { result, runId } = await run({ branch: "fix", base: "only-here" });
  const ours = { into: "org/app", baseRefName: "main", headRepositoryOwner: { login: "me" }, url: result.pr };
  expect(opened).toMatchObject([theirs, ours]);
  expect(warnings).toContainEqual(expect.stringContaining("will open in github.com/org/app"));
  expect((await resumeRun(runId, { runsDir, from: 1 })).result.pr).toBe(result.pr);
  expect(opened).toHaveLength(2);
});

test("a remote that fetches from the parent and pushes to the fork opens it in the fork", async () => {
  const { cwd, run, opened } = await checkout({ origin: "git@github.com:org/app.git" });
  git(cwd, "remote", "set-url", "--push", "origin", "git@github-work:me/app.git");
  await run();
  expect(opened).toMatchObject([{ into: "me/app" }]);
});

test("a repository that gh cannot reach is named before the run exists", async () => {
  const { cwd, runsDir, run } = await checkout();
  git(cwd, "config", "remote.origin.gh-resolved", "gone/app");
  await expect(run()).rejects.toMatchObject({
    code: "cannot-push",
    message: expect.stringContaining("check that github.com/gone/app is"),
  });
  expect(readdirSync(runsDir)).toEqual([]);
});

test.each([
  [{ score: 0 }, true, true, "is a draft, because the judge scored it 0"],
  [{ score: 1, checked: false }, true, true, "is a draft, because the check did not pass"],
  [{ score: 0 }, false, false, "could not be made a draft, although the judge scored it 0"],
])("the result %j, with drafts %s, gives a draft: %s", async (result, drafts, isDraft, warning) => {
  const { run, opened, warnings } = await checkout({ drafts });
  await run({ args: { result: JSON.stringify(result) } });
  expect(opened).toMatchObject([{ isDraft, body: expect.stringMatching(/^\*\*Not ready to merge/) }]);
  expect(warnings).toEqual([expect.stringContaining(warning)]);
});

test("ship takes an issue with its comments, and its pull request closes that issue alone", async () => {
  const { cwd, opened } = await checkout();
  const run = await ship({ cwd, args: { item: undefined, check: "true" }, issue: 41, pr: true });
  const text =
    "# Greet people\n\nSay hello.\nThis also fixes #7, says @octocat.\n\n## Comment by one\n\nIn French too.";
  expect(run.prompt("plan")).toContain(`${text}\n\n## Comment by ghost\n\nAnd in Greek.`);
  const [{ title, body, isDraft }] = opened;
  expect([title, isDraft]).toEqual(["Greet people", false]);
  expect(body.match(/(close|fix|resolve)\w* #\d+/gi)).toEqual(["Closes #41"]);
  expect(body).toMatch(/## Evidence\n.*fresh checkout: `passed`.*<details>.*```text\n# Greet people/s);
});

test("an issue of another repository is closed by its full name, and a closed one gets a warning", async () => {
  const { run, opened, warnings } = await checkout();
  const { result } = await run({ issue: "https://github.com/org/app/issues/43#issuecomment-1" });
  expect([result.item, opened[0].body]).toEqual(["# Done", "Closes org/app#43"]);
  expect(warnings).toEqual(["the issue https://github.com/org/app/issues/43 is closed already"]);
});

test("an issue is found however people write it, and anything else is refused with the reason", async () => {
  const { cwd, run } = await checkout();
  const urlOf = async (reference, repo) => (await readIssue(reference, { cwd, repo })).url;
  expect(await urlOf(" #41 ")).toBe("https://github.com/me/app/issues/41");
  expect(await urlOf("org/app#41")).toBe("https://github.com/org/app/issues/41");
  expect(await urlOf(41, "org/app")).toBe("https://github.com/org/app/issues/41");
  for (const [issue, reason] of [
    [42, "is a pull request"],
    [99, "cannot read the issue 99"],
    ["--web", "names no issue"],
  ]) {
    await expect(urlOf(issue)).rejects.toMatchObject({ code: "bad-issue", message: expect.stringContaining(reason) });
  }
  await expect(run({ issue: 41, args: { item: "Mine" } })).rejects.toThrow("either --issue or the item");
  await createGitHub().checkLogin(cwd);
  vi.stubEnv("GH_TOKEN", undefined);
  await expect(urlOf(41)).rejects.toThrow("--issue needs gh to be logged in");
  await expect(createGitHub().checkLogin(cwd)).rejects.toMatchObject({ code: "gh-logged-out" });
});
