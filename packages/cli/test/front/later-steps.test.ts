import { expect, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { nextSteps } from "../../src/terminal/next-steps.ts";

const REVISE = 'revise R "<request>"';

test.each([
  [0, { score: 1 }, {}, [REVISE, "land R"]],
  [0, { score: 0 }, {}, [REVISE]],
  [1, { status: "blocked" }, {}, [REVISE]],
  [0, { pr: "https://example.invalid" }, {}, [REVISE, "revise R --from-pr"]],
  [0, { items: [] }, {}, ["land R"]],
  [0, { memory: undefined, status: "approved", fixed: [] }, {}, ["land R"]],
  [0, {}, { ".workflows/workflows/land.js": "" }, [REVISE, "builtin:land R"]],
])("exit code %i with %j and the files %j offers %j", (exitCode, result, files, offered) => {
  const worktree = { repository: tempDir(files), path: tempDir(), branch: "b", start: "0" };
  const run = {
    runId: "R",
    runDir: "/runs/R",
    state: "finished",
    exitCode,
    result: { memory: [], ...result },
    worktree,
  };
  expect(nextSteps(run).flatMap(([, command]) => /\S*(revise|land) R.*/.exec(command)?.[0] ?? [])).toEqual(offered);
});

test.each([
  ["partial", "b", "landed", undefined, ["log", "diff", "land", "inbox"]],
  ["partial", "b", "blocked", undefined, ["log", "inbox"]],
  ["done", "b", "landed", undefined, ["log", "diff", "land", "merge", "prune"]],
  ["done", "b", "skipped", undefined, ["log"]],
  ["done", null, "shipped", undefined, ["log", "inbox"]],
  ["partial", "b", "landed", { worker: null }, ["log", "pull"]],
])("a %s backlog on %s with a %s item and the queue %j offers %j", (status, branch, item, queue, offered) => {
  const run = {
    ...{ runId: "R", runDir: "/runs/R", workflow: "backlog", state: "finished", status, queue },
    exitCode: status === "done" ? 0 : 1,
    result: { status, branch, items: [{ status: item }] },
    worktree: { repository: process.cwd(), path: tempDir(), branch: "b", start: "0" },
  };
  expect(nextSteps(run).map(([, command]) => /(\w+) (?:R|0|b)\b|inbox$/.exec(command)?.[1] ?? "inbox")).toEqual(
    offered,
  );
});

test.each([
  [{ kind: "run", label: "ship", phase: "item a" }, []],
  [{ kind: "run", label: "landing", phase: "land a" }, []],
  [{ kind: "git", label: "replay", phase: "land a" }, ["git log 0..b"]],
])("a backlog that failed after the call %j offers %j", (call, offered) => {
  const worktree = { repository: process.cwd(), branch: "b", start: "0" };
  const run = { runId: "R", workflow: "backlog", state: "failed", worktree, calls: [call] };
  expect(
    nextSteps(run)
      .slice(1)
      .map(([, command]) => command),
  ).toEqual(offered);
});

test("a campaign at --max-items offers the resume, and no landing, which would be refused", () => {
  const reason = "--max-items 2 is reached, with 3 more in the queue";
  const run = {
    ...{ runId: "R", runDir: "/runs/R", workflow: "campaign", state: "finished", status: "stopped", exitCode: 1 },
    result: { reason, items: [{ status: "landed" }] },
    worktree: { repository: process.cwd(), path: tempDir(), branch: "b", start: "0" },
  };
  const commands = nextSteps(run).map(([, command]) => /\w+ [R0].*/.exec(command)[0]);
  expect(commands).toEqual(["log R", "diff 0 b", "resume R --max-items 5"]);
});

test("a landing leads to each run that it refused", () => {
  const runs = [
    { runId: "A", status: "landed" },
    { runId: "B", status: "stopped" },
  ];
  const run = { runId: "R", runDir: "/runs/R", workflow: "land", state: "finished", exitCode: 1, result: { runs } };
  expect(nextSteps(run).map(([, command]) => /\w+ \w$/.exec(command)?.[0])).toEqual(["log R", "show B"]);
});
