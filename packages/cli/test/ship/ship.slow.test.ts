import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli } from "../../../../test/support/cli.ts";
import { fakeGh } from "../../../../test/support/fake-gh.ts";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { IDLE, once, setUp } from "./harness.ts";

test("ships a plan through a FIX round with real tool calls, and a resume prints the same result", async () => {
  const cwd = tempRepo({ "AGENTS.md": "Always greet politely." });
  writeFiles(cwd, { "my plan.md": "\uFEFF\r\n# Greet\r\n\r\nSay hello.\r\n" });
  const user = await setUp({ cwd, script: { commands: { review: "cat greet.txt; echo mine > greet.txt" } } });
  const result = await user.run(["ship", "my plan.md"]);

  const branch = `ship/${result.runId}`;
  const head = git(cwd, "rev-parse", "--short=7", branch);
  expect([result.code, result.lines[1]]).toEqual([0, `shipped Greet in 2 rounds, judge 1.00, ${head}`]);
  const base = `base: main at ${git(cwd, "rev-parse", "--short=7", "main")} (Start)`;
  const round = (n) => [`round ${n}: implement`, `round ${n}: review`];
  expect(result.errorLines).toEqual([base, "plan", ...round(1), ...round(2), "judge"]);
  expect(user.log(branch, "%B")).toEqual(["Greet\n\n# Greet\n\nSay hello.\n\nRounds: 2\nJudge: 1.00\n"]);
  expect(git(cwd, "show", `${branch}:greet.txt`)).toBe("round 2");
  expect(git(cwd, "status", "--short", "--branch")).toBe('## main\n?? "my plan.md"');
  expect(statSync(user.path(result.runId, "")).mode & 0o777).toBe(0o700);

  const { requests } = user.server;
  const seen = requests.flatMap(({ lastToolResults }) => lastToolResults.filter(({ name }) => name === "bash"));
  expect(seen.map(({ text }) => text.trim())).toEqual(["round 1", "round 2"]);
  for (const { system } of requests) expect(system).toContain("Always greet politely.");

  const paid = requests.length;
  const again = await user.run(["resume", result.runId, "--json"]);
  expect(again.json).toMatchObject({ status: "finished", result: { head, score: 1 }, report: [result.lines[1]] });
  expect([again.code, requests.length]).toEqual([0, paid]);
});

test("ships a 1 MB item from stdin onto a clone's base branch", async () => {
  const origin = tempRepo();
  git(origin, "switch", "-c", "develop");
  git(origin, "commit", "--allow-empty", "-m", "Develop");
  git(origin, "switch", "main");
  const user = await setUp({ cwd: tempDir(), env: { PATH: fakeGh({ "owner/name": origin }).PATH } });
  const input = `Greet\n\n${"Say hello, ünd so on.\n".repeat(50_000)}`;
  const { runId, code } = await user.run(["ship", "--repo", "owner/name", "--base", "develop"], { input });

  const log = (...args) => git(user.path(runId, "repository"), "log", ...args, `ship/${runId}`);
  expect([code, log("--format=%s")]).toEqual([0, "Greet\nDevelop\nStart"]);
  expect(log("-1", "--format=%b").startsWith(input)).toBe(true);
});

test.each([
  [["/compact everything"], "/compact everything"],
  [["--", "--force it"], "--force it"],
  [["- a list item"], "- a list item"],
  [["#12 is broken"], "12 is broken"],
])("the item in %j stays text, and an open stdin hangs nothing", async (args, subject) => {
  const user = await setUp({ script: IDLE });
  const result = await user.run(["ship", ...args], { openStdin: true });
  const blocked = `blocked ${subject} after 1 rounds: ${user.path(result.runId, "worktree")}`;
  expect([result.code, result.lines[1]], result.stderr).toEqual([1, blocked]);
  expect(user.server.requests[0].lastUserText.endsWith(`## item\n${args.at(-1)}`)).toBe(true);
});

test("a reviewer that would say SHIP cannot ship over a failing check", async () => {
  const user = await setUp();
  const result = await user.run(["ship", "Greet", "--check", "echo 1 failed; exit 1", "--rounds", "2", "--json"]);
  expect([result.code, result.json.result.status]).toEqual([1, "stopped"]);
  expect(user.steps()).not.toContain("review");
  expect(user.server.requests.at(-1).lastUserText).toContain("ended:\n\n1 failed");
});

test("the agent's write into the checkout is refused", async () => {
  const cwd = tempRepo();
  const write = { name: "write", input: { path: join(cwd, "README.md"), content: "lost" } };
  const user = await setUp({ cwd, intercept: once("implement", { tools: [write] }) });
  expect((await user.run(["ship", "Greet"])).code).toBe(0);
  const refusal = user.server.requests.flatMap(({ lastToolResults }) => lastToolResults).find(({ isError }) => isError);
  expect(refusal.text).toContain("is in the user's checkout");
  expect(readFileSync(join(cwd, "README.md"), "utf8")).toBe("# Sample\n");
});

test("without credentials for the built-in model, it warns once and uses the user's default", async () => {
  const user = await setUp({ script: IDLE });
  const mine = { baseUrl: user.server.url, api: "anthropic-messages", apiKey: "scripted", models: [{ id: "small" }] };
  const PI_CODING_AGENT_DIR = tempDir({
    "models.json": JSON.stringify({ providers: { mine } }),
    "settings.json": JSON.stringify({ defaultProvider: "mine", defaultModel: "small" }),
  });
  const result = await user.run(["ship", "Greet", "--json"], { env: { PI_CODING_AGENT_DIR } });
  expect(result.errorLines.filter((line) => line.includes("default Pi model"))).toEqual([
    "warning: anthropic/claude-opus-5-5 has no credentials, so this run uses your default Pi model, mine/small",
  ]);
  expect(user.server.requests.map(({ model }) => model)).toEqual(Array(4).fill("small"));
  expect(result.json.usage.unpriced).toEqual(["mine/small"]);

  const limited = await user.run(["ship", "Greet", "--budget", "5"], { env: { PI_CODING_AGENT_DIR } });
  expect([limited.code, limited.runId, user.server.requests.length]).toEqual([1, undefined, 4]);
  expect(limited.stderr).toContain("mine/small has no known price");
});

test("the demo needs no credentials or identity, says that it is scripted, and really fixes the sample", async () => {
  const env = { TMPDIR: tempDir(), GIT_CONFIG_GLOBAL: "/dev/null" };
  const user = cli(tempDir(), { env });
  const result = await user.run(["demo"]);
  expect(result.code, result.stderr).toBe(0);
  expect(result.lines[0]).toContain("scripted");
  expect(result.stderr).toMatch(/^evidence: base failed, fresh passed, /m);
  expect(result.stdout).toMatch(/^shipped Make slugify handle punctuation in 2 rounds.*^ +Rounds: 2$.*^\+\+\+ b/ms);

  const sample = /failing test: (.*)/.exec(result.stdout)[1];
  const runTests = (cwd) => execFileSync(process.execPath, ["--test"], { cwd, stdio: "pipe" });
  expect(() => runTests(sample)).toThrow();
  runTests(join(user.runsDir, result.runId, "worktree"));
  expect(existsSync(join(sample, "plan.md"))).toBe(true);
  const shown = await user.run(/^ {2}workflows (show .*)/m.exec(result.stdout)[1].split(" "));
  expect(shown.stdout).toContain("round 2: review");
});
