import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PASSES } from "../../../../test/support/ship-script.ts";
import { git, tempRepo } from "../../../../test/support/temp.ts";
import { throws } from "../../src/testing/index.ts";
import { ONE_ROUND, start } from "./harness.ts";

function campaign({ args, cwd, answers, ...script } = {}) {
  const options = { cwd, args: { goal: "# Be good", ...args } };
  return start("campaign", { ...options, script: { ...script, answers: { ...ONE_ROUND, ...answers } } });
}

test("ships each item as one checked commit on one branch, and follows each requeue", async () => {
  const cwd = tempRepo({ ".workflows/config.json": '{ "check": "true" }' });
  const requeue = ({ subject }) => ({ items: subject === "First" ? ["Third"] : [] });
  const run = await campaign({ cwd, answers: { requeue }, commands: { split: "touch a", requeue: "touch b" } });

  const head = git(cwd, "rev-parse", "--short=7", run.branch);
  expect([run.report, run.exitCode]).toEqual([[`done Be good in 2 items, ${head}`], 0]);
  const items = ["First", "Third"].map((item) => ({ item, result: { checked: true, runId: expect.any(String) } }));
  expect(run.result).toMatchObject({ status: "done", head, items });
  expect(run.subjects()).toEqual(["First", "Third"]);
  expect(run.files()).toEqual([".workflows/config.json", "first.txt", "third.txt"]);
  expect(git(cwd, "branch", "--format=%(refname:short)")).toBe(`${run.branch}\nmain`);
  expect(run.lines.filter((line) => /^(item|plan)/.test(line))).toEqual([
    "item 1: First",
    "plan",
    "item 2: Third",
    "plan",
  ]);
  expect(run.prompt("requeue")).toMatch(/## goal\n# Be good\n\n## done\nFirst\n\n## queue\n.*\nSecond\n/);
  expect(existsSync(join(run.dir, "item-2/round-1.patch"))).toBe(true);
  for (const { prompt } of run.turns) expect(prompt).not.toMatch(/^---$|description:|\$@/m);
});

test.each([
  ["is blocked", { files: {} }, { status: "blocked" }],
  ["is stopped", { args: { rounds: 1 }, answers: { verdict: "FIX" } }, { status: "stopped", rounds: 1 }],
  ["scores 0", { answers: { judge: { answers: PASSES.with(1, "FAIL"), findings: [] } } }, { score: 0 }],
])("stops when an item %s", async (_name, options, result) => {
  const run = await campaign(options);
  expect([run.report, run.exitCode]).toEqual([[`stopped Be good at item 1: ${run.worktree}`], 1]);
  expect(run.result).toMatchObject({ status: "stopped", items: [{ item: "First", result }] });
  expect(run.steps()).not.toContain("requeue");
});

test("goes on after a failed judge", async () => {
  const run = await campaign({ answers: { split: { items: ["Only"] }, judge: throws("no route") } });
  expect(run.result.status).toBe("done");
  expect(run.lines).toContain("judge failed on Only: the provider failed: no route");
});

test("max-items stops it with the shipped commits and the queue kept", async () => {
  const run = await campaign({ args: { "max-items": 1 } });
  expect(run.result).toMatchObject({ status: "stopped", items: [{ item: "First" }], queue: ["Second"] });
  expect([run.subjects(), run.lines.at(-1)]).toEqual([["First"], "--max-items 1 is reached, with 1 more in the queue"]);
});
