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
