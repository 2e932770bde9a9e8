import { expect, test } from "vitest";
import { offersFor } from "../../src/ui/offers.ts";

test.each([
  [{ fixed: [] }, true],
  [{}, false],
])("a review that approves with %j can be landed: %s", (result, land) => {
  const run = {
    ...{ runId: "R", runDir: "/runs/R", workflow: "review", state: "finished", status: "approved" },
    result: { head: "1", ...result },
    worktree: { repository: "/repository", branch: "review/R", start: "0" },
  };
  expect(offersFor({ run })).toMatchObject({ land, revise: false });
});
