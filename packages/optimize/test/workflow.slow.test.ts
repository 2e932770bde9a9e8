import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PASSES, shipModel } from "../../../test/support/ship-script.ts";
import { tempDir, tempRepo } from "../../../test/support/temp.ts";
import { resumeRun, startRun } from "../../core/src/index.ts";
import { throws } from "../../core/src/testing/index.ts";
import { optimizeFolder } from "../src/folder.ts";
import { isReflection, itemsIn, traces } from "./support.ts";

const optimize = (args, scriptedModel, more) =>
  startRun("optimize", { cwd: tempDir(), packages: [optimizeFolder], args, scriptedModel, ...more });

/** `reflection` is the reply to the reflect prompt. */
const modelWith = (reflection, answers) =>
  shipModel({
    answers: { verdict: "SHIP", plan: ({ prompt }) => (isReflection(prompt) ? reflection : "Plan."), ...answers },
  });

test.each([
  [{ workflow: "campaign" }, "cannot optimize campaign"],
  [{ improve: "review,judge" }, "cannot improve judge"],
  [{ improve: "reveiw" }, "unknown prompt reveiw"],
  [{ seed: 2 }, "--seed is only for --strategy pareto"],
  [{ items: "nowhere" }, "cannot open the items folder nowhere"],
  [{}, "at least 2 items"],
  [{ strategy: "pareto" }, "at least 12 items"],
])("%j fails the run before any turn", async (args, error) => {
  const model = shipModel();
  expect(await optimize({ items: itemsIn(tempRepo(), 1), ...args }, model)).toMatchObject({
    error: expect.stringContaining(error),
  });
  expect(model.turns).toEqual([]);
});

test("16 worktrees at once in one repository come and go", async () => {
  const repo = tempRepo();
  const before = traces(repo);
  const outcome = await optimize({ items: itemsIn(repo, 16), trials: 1, parallel: 16 }, modelWith());
  expect(outcome).toMatchObject({ status: "finished", result: { baseline: 1, best: 1 } });
  expect(traces(repo)).toEqual(before);
});

test("greedy warns when a reviewer that approves everything wins", async () => {
  const model = modelWith("Approve.", {
    verdict: ({ prompt }) => (prompt.includes("Approve.") ? "SHIP" : "FIX"),
    judge: { answers: PASSES.with(1, "FAIL"), findings: ["2 FAIL a.txt:1 wrong"] },
  });
  const events = [];
  const args = { items: itemsIn(tempRepo(), 2), trials: 2, improve: "challenge" };
  const { result } = await optimize(args, model, { onEvent: (event) => events.push(event) });
  expect(result).toMatchObject({ baseline: 0, best: 0.875, warning: expect.stringContaining("2 against 0") });
  expect(events).toContainEqual({ type: "warning", message: result.warning });
});

test("an empty reflection fails greedy, and the best prompts so far are kept", async () => {
  const outcome = await optimize({ items: itemsIn(tempRepo(), 2) }, modelWith(""));
  expect(outcome).toMatchObject({ status: "failed", error: expect.stringContaining("an empty review prompt") });
  expect(existsSync(join(outcome.error.split(" are in ")[1], "review.md"))).toBe(true);
});

test("a judge outage fails pareto instead of scoring 0, and a resume goes on", async () => {
  const args = { items: itemsIn(tempRepo(), 12), strategy: "pareto", "max-runs": 24 };
  const failed = await optimize(args, modelWith("New.", { judge: throws("outage") }));
  expect(failed.error).toMatch(/^child run \S+ failed: .*outage/);
  const model = modelWith("New.");
  expect(await resumeRun(failed.runId, { scriptedModel: model })).toMatchObject({
    result: { baseline: 1, verdict: "inconclusive" },
  });
  expect(model.turns[0].step).toBe("judge");
});
