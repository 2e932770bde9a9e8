import { expect, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { failureLines } from "../../src/output/outcome.ts";
import { endingLines } from "../../src/output/result.ts";
import { nextSteps } from "../../src/terminal/next-steps.ts";

const turn = { call: { id: 4, kind: "ask" }, from: 4 };

test.each([
  [{}, [""]],
  [{ code: "budget-exhausted", repeated: turn }, ["--budget 3"]],
  [{ code: "request-budget-exhausted", error: "the budget of 20 requests is used up" }, ["--max-requests 40"]],
  [{ code: "provider-error", repeated: turn }, ["--from 4", "--model <provider/id>"]],
  [{ error: "down\nwait it out with --patience 8h", repeated: turn }, ["--patience 8h", "--model <provider/id>"]],
  [{ error: "401\nstart pi and enter /login", repeated: turn }, ["--model <provider/id>"]],
  [{ repeated: { call: { id: 9, kind: "sh" }, from: 4 } }, ["--from 4", "--reload"]],
  [{ repeated: {}, location: "a.js:3" }, ["--reload"]],
])("the failure %j is continued with %j", (failure, flags) => {
  const lines = failureLines({ runId: "R", title: "t", error: "no", usage: { cost: 1.5 }, ...failure });
  expect(lines.flatMap((line) => /with: workflows resume R ?(.*)/.exec(line)?.[1] ?? [])).toEqual(flags);
});

test("the ending says what the user has not seen yet", () => {
  const result = { reason: "The judge gave 0.", findings: ["1 FAIL a"], warnings: ["big"], followUps: ["later"] };
  const ending = ["follow-up: later", "reason: The judge gave 0."];
  expect(endingLines({ result, exitCode: 1 })).toEqual(["finding: 1 FAIL a", "warning: big", ...ending]);
  expect(endingLines({ result, exitCode: 1 }, new Set(["finding: 1 FAIL a", "warning: big"]))).toEqual(ending);
  expect(endingLines({ result: { reason: "fine", warnings: 3, evidence: "x" }, exitCode: 0 })).toEqual([]);
});

test.each([
  [{ score: 0.5, checked: true }, true],
  [{ score: 1 }, true],
  [{ score: 0, checked: true }, false],
  [{ score: 1, checked: false }, false],
  [{ items: [{ result: { checked: false } }, { result: { checked: true } }] }, false],
])("after the result %j, the advice to merge is %s", (result, merges) => {
  const worktree = { repository: process.cwd(), path: tempDir(), branch: "b", start: "0" };
  const run = { runId: "R", runDir: "/runs/R", state: "finished", exitCode: 0, result, worktree };
  const commands = nextSteps(run).map(([, command]) => command);
  expect(commands.includes("git merge b")).toBe(merges);
  expect(commands.at(-1)).toMatch(/ prune R --yes$/);
});
