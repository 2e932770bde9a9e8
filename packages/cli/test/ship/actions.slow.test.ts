import { execFile, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { BIN } from "../../../../test/support/cli.ts";
import { startGitHub } from "../../../../test/support/github-server.ts";
import { PASSES } from "../../../../test/support/ship-script.ts";
import { git, tempDir } from "../../../../test/support/temp.ts";
import { setUp } from "./harness.ts";

const LAUNCHER = `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n`;

function jobOf(recipe) {
  const { jobs } = parse(readFileSync(`${import.meta.dirname}/../../../../examples/actions/${recipe}.yml`, "utf8"));
  return Object.values(jobs)[0];
}

test("the review's job is never skipped, and fails first for a draft or a fork", () => {
  const { if: condition, steps } = jobOf("review");
  const ends = steps
    .slice(0, 2)
    .map((step) => [/draft|head\.repo/.exec(step.if)[0], spawnSync("bash", ["-e", "-c", step.run]).status]);
  expect([condition, ...ends]).toEqual([undefined, ["draft", 1], ["head.repo", 1]]);
});

test.each(["review", "ship-issue"])("the recipe %s names its Ubuntu, and leaves no token in the checkout", (recipe) => {
  const { "runs-on": system, steps } = jobOf(recipe);
  const checkout = steps.find(({ uses }) => uses?.startsWith("actions/checkout"));
  expect([system, checkout.with["persist-credentials"]]).toEqual(["ubuntu-24.04", false]);
});

test("the recipes ship an issue and review its pull request, which the commands then revise and land", async () => {
  const github = await startGitHub();
  onTestFinished(() => github.close());
  const PATH = [tempDir({ workflows: LAUNCHER }), github.env.PATH].join(delimiter);
  const tool = ({ step }, { lastToolResults }) => step === "review" && lastToolResults.length === 0;
  const intercept = (turn, request) =>
    turn.prompt.includes("a stranger's") && tool(turn, request)
      ? {
          tools: [
            { name: "bash", input: { command: "true" } },
            { name: "read", input: { path: BIN } },
          ],
        }
      : undefined;
  const user = await setUp({ env: { ...github.env, PATH }, intercept });
  const bare = github.repository("me/app", { issues: { 7: { title: "Greet" } } });
  git(user.cwd, "remote", "add", "origin", "git@github.com:me/app.git");
  git(user.cwd, "push", bare, "main");

  function lastStep(recipe, URL) {
    const { steps } = jobOf(recipe);
    const { run } = steps.at(-1);
    expect(JSON.stringify(steps), "the config of init needs these").toContain("bubblewrap socat ripgrep");
    return promisify(execFile)("bash", ["-e", "-c", run], { cwd: user.cwd, env: { ...user.env, URL } });
  }
  const id = /^run \S+-(\w+)/.exec((await lastStep("ship-issue", "https://github.com/me/app/issues/7")).stdout)[1];
  const [pr] = github.pullRequests;
  expect(pr.body).toContain("Closes #7");
  const input = "protocol=https\nhost=github.com\n";
  expect(String(spawnSync("git", ["credential", "fill"], { input, env: user.env }).stdout)).toContain("not-a-token");
  pr.author = { login: "teammate" };
  expect((await lastStep("review", pr.url)).stdout).toMatch(/^approved Greet: 0 findings, judge 1.00\nreview https/m);
  expect(pr.reviews).toMatchObject([{ body: expect.stringMatching(/^Approved/) }]);

  // Without --trust, the real agent's shell is shut.
  expect((await user.run(["review", pr.url], { openStdin: true })).code).toBe(0);
  const results = user.server.requests.flatMap(({ lastToolResults }) => lastToolResults);
  expect(JSON.stringify(results)).toMatch(/no command may run.*only its files may be read/);

  const revised = await user.run(["revise", id, "Greet twice", "--json"]);
  expect(revised.json.result, revised.stdout).toMatchObject({ status: "shipped", pr: pr.url, request: "Greet twice" });
  const landed = await user.run(["land", id, revised.runId, "--push"]);
  expect([landed.code, landed.lines.at(-1)]).toEqual([0, "pushed main to origin"]);
  expect(git(bare, "show", "main:greet.txt")).toBe("round 2");
});

test("a redo brings the description and the draft state of its pull request up to date", async () => {
  const github = await startGitHub();
  onTestFinished(() => github.close());
  const answers = [PASSES.with(0, "FAIL"), PASSES];
  const script = { answers: { verdict: "SHIP", judge: () => ({ answers: answers.shift(), findings: [] }) } };
  const user = await setUp({ env: github.env, script });
  git(user.cwd, "remote", "add", "origin", "git@github.com:me/app.git");
  git(user.cwd, "push", github.repository("me/app"), "main");
  const { runId } = await user.run(["ship", "Greet", "--pr"]);
  expect(github.pullRequests).toMatchObject([{ isDraft: true, body: expect.stringContaining("Not ready") }]);

  const judge = (await user.run(["show", runId, "--json"])).json.calls.findLast(({ kind }) => kind === "ask");
  await user.run(["resume", runId, "--from", String(judge.id)]);
  expect(github.pullRequests).toMatchObject([{ isDraft: false, body: expect.not.stringContaining("Not ready") }]);
});
