import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { killMatrix } from "../../../../test/support/kill-matrix.ts";
import { shipTurn } from "../../../../test/support/ship-script.ts";
import { git } from "../../../../test/support/temp.ts";
import { once, setUp } from "./harness.ts";

const TWO_ROUNDS = {};

test.each([
  {
    args: ["ship", "# Greet\n\nSay hello.", "--check", "test -f README.md"],
    script: TWO_ROUNDS,
    // With these, the last commit takes its longest way.
    hooks: ["pre-commit", "commit-msg"],
    points: ["add", "commit", "patch", "read-tree", "squash", "update-ref", "worktree"],
  },
  { args: ["campaign", "Be good"], every: 2, points: [] },
])(
  "$args.0 under a SIGKILL at every model request and between Git's steps ends as a calm one, and pays nothing twice",
  async ({ args, script, hooks = [], every, points }) => {
    const calm = await setUp({ script });
    const expected = await calm.run(args);
    expect(expected.code).toBe(0);

    const matrix = killMatrix({ every });
    const user = await setUp({ script, env: matrix.env, intercept: (_, request) => matrix.intercept(request) });
    for (const hook of hooks) writeFileSync(join(user.cwd, ".git/hooks", hook), "#!/bin/sh\n", { mode: 0o755 });
    const result = await matrix.run(user, args);

    expect(result.code, result.stderr).toBe(0);
    const withoutIds = ({ lines }) => lines.slice(1).map((line) => line.replace(/[0-9a-f]{7}$/, ""));
    expect(withoutIds(result)).toEqual(withoutIds(expected));
    expect(user.log(`${args[0]}/${result.runId}`, "%T %B")).toEqual(calm.log(`${args[0]}/${expected.runId}`, "%T %B"));
    expect(matrix.answered.map(({ userTexts }) => shipTurn(userTexts).step)).toEqual(calm.steps());
    expect(git(user.path(result.runId, "worktree"), "status", "--porcelain")).toBe("");
    expect(git(user.cwd, "worktree", "list").split("\n")).toHaveLength(2);
    expect(git(user.cwd, "for-each-ref", "refs/workflows/kept")).toBe("");
    expect(matrix.kills().length).toBeGreaterThan(2);
    expect(matrix.kills()).toEqual(expect.arrayContaining(points));
  },
  1_200_000,
);

test("a campaign that is killed during item 2 repeats neither the split nor item 1", async () => {
  const kill = once("review", () => {
    running.child.kill("SIGKILL");
    return { hang: true };
  });
  const user = await setUp({ intercept: (turn) => (turn.subject === "Second" ? kill(turn) : undefined) });
  const running = user.start(["campaign", "Be good"]);
  const { runId, signal } = await running.done;
  expect(signal).toBe("SIGKILL");
  const [first] = user.log(`campaign/${runId}`, "%H").slice(-1);
  const before = user.steps().length;

  const resumed = await user.run(["resume", runId]);
  expect(resumed.lines[1]).toMatch(/^done Be good in 2 items, [0-9a-f]{7}$/);
  expect(resumed.errorLines).toEqual(["item 2: Second", "round 1: review", "judge"]);
  expect(user.steps().slice(before)).toEqual(["review", "verdict", "judge", "requeue"]);
  expect(user.log(`campaign/${runId}`)).toEqual(["Second", "First"]);
  expect(user.log(`campaign/${runId}`, "%H")[1]).toBe(first);
});
