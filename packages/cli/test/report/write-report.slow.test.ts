import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PASSES, shipModel } from "../../../../test/support/ship-script.ts";
import { git, tempDir, tempRepo } from "../../../../test/support/temp.ts";
import { resumeRun, startRun } from "../../../core/src/index.ts";
import { scriptedModel, usage } from "../../../core/src/testing/index.ts";
import { savedPatch } from "../../src/report/patches.ts";
import { writeReport } from "../../src/report/views/write-report.ts";
import { reportFile, runSource } from "./support.ts";
import { textIn } from "./text.ts";

const pageOf = async (...args) => readFileSync(await reportFile(...args), "utf8");

test("the page is private, and a file that cannot be written is named with the cause", async () => {
  const outcome = await runSource("return 1");
  expect(statSync(await reportFile(outcome)).mode & 0o777).toBe(0o600);
  expect(await pageOf(outcome)).toContain("This run has made no call.");
  await expect(writeReport(outcome.runId, join(tempDir(), "no", "a.html"))).rejects.toThrow(
    "its folder does not exist",
  );
  await expect(writeReport(outcome.runId, tempDir())).rejects.toThrow("it is a folder; give --html another file");
});

test("a waiting run and an interrupted one say how to go on", async () => {
  const waiting = await runSource('await input("Which one?")');
  expect(await pageOf(waiting)).toContain(`answer with: workflows resume ${waiting.runId}`);

  const controller = new AbortController();
  const hang = () => new Promise(() => controller.abort());
  const stopped = await runSource('await agent("Go.")', hang, { signal: controller.signal });
  expect(textIn(await pageOf(stopped))).toContain(`Next commands Continue workflows resume ${stopped.runId.slice(-8)}`);
  expect(await pageOf(stopped)).toContain("Not finished");
});

test("a row names its turn's prompt or its command's exit code, and a session has none", async () => {
  const source =
    'await agent("## memory\\n#1 A note.\\n\\n# Review a.ts\\nClosely."); await exec("exit 2"); await exec("true");';
  const rows = (await pageOf(await runSource(source, () => "Fine."))).match(/<small>#\d.*?<\/span>/g);
  expect(rows.map((row) => row.replace(/<.*?>/g, "").trim())).toEqual([
    "#2 ask default Review a.ts",
    "#3 exec exit 2 exit 2",
    "#4 exec true",
  ]);
});

test("a run that has removed its branch does not name it", async () => {
  const page = await pageOf(await startRun("review", { cwd: tempRepo(), scriptedModel: scriptedModel({}) }));
  expect(textIn(page, "verdict")).toMatch(/^approved /);
  expect(textIn(page, "verdict")).not.toContain("Branch");
});

test("a ship that stops says why, and what sent each round back", async () => {
  const check = "if grep -q 'round 1' add-a-greeting.txt; then printf 'too %s' early; exit 1; fi";
  const scriptedModel = shipModel({ answers: { verdict: "FIX", review: "It greets nobody." } });
  const args = { item: "Add a greeting", check, rounds: 2 };
  const page = await pageOf(await startRun("ship", { cwd: tempRepo(), args, scriptedModel }));
  expect(textIn(page, "verdict")).toMatch(/^stopped .*The reviewer stopped round 2: It greets nobody/);
  expect(textIn(page, "change")).toMatch(/The work of round 2, which did not ship.*\+ round 2/);
  expect(textIn(page, "rounds")).toMatch(/check failed.*code 1 too early.*\+ round 1.*FIX.*asked for It greets nobody/);
  expect(textIn(page)).toContain("--rounds 4");
});

test.each([
  [
    "a score of 0",
    { answers: { judge: { answers: PASSES.with(1, "FAIL"), findings: [] } } },
    {},
    /the judge found.*scored it 0/,
  ],
  ["a blocked item", { files: {} }, {}, /Item 1 is blocked: the implementer left the files/],
  ["--max-items", {}, { "max-items": 1 }, /--max-items 1 is reached/],
])("a campaign that stops on %s gives the reason, and the item that never ran", async (_, model, args, reason) => {
  const scriptedModel = shipModel({ ...model, answers: { verdict: "SHIP", ...model.answers } });
  const page = await pageOf(
    await startRun("campaign", { cwd: tempRepo(), args: { goal: "Both", ...args }, scriptedModel }),
  );
  expect(textIn(page, "verdict")).toMatch(reason);
  expect(textIn(page, "items")).toContain("Second never ran");
});

test("a typed workflow's costs are by step, with the items of a foreach together", async () => {
  const file = join(import.meta.dirname, "../../../../examples/typed/foreach-concurrent.workflow.ts");
  const page = await pageOf(await startRun(file, { cwd: tempDir(), args: { input: [1, 2] } }));
  expect(page.match(/(?<=<th scope="row">)[^<]+/g)).toEqual(["timers/wait"]);
  expect(page).toContain("waited 2 ms");
});

test("what a redo replaced keeps its cost and loses its transcript", async () => {
  const first = await runSource('phase("ask"); await agent("Go."); return 1', () => usage("Old reply.", 10, 0.25));
  await resumeRun(first.runId, { from: 2, scriptedModel: scriptedModel(() => usage("New reply.", 30, 0.5)) });
  const page = await pageOf(first);
  expect(textIn(page, "cost")).toContain("(replaced by a redo) 10 $0.25");
  expect(page).toContain("New reply.");
  expect(page).not.toContain("Old reply.");
});

test("patches are found after the runs directory has moved, and their loss is stated", async () => {
  const [cwd, state] = [tempRepo(), tempDir()];
  const options = { cwd, args: { item: "Add a greeting" }, scriptedModel: shipModel(), runsDir: join(state, "a") };
  const outcome = await startRun("ship", options);
  expect(git(cwd, "show", `ship/${outcome.runId}:add-a-greeting.txt`)).toBe("round 2");
  const runsDir = join(state, "b");
  renameSync(options.runsDir, runsDir);
  rmSync(cwd, { recursive: true });
  const page = await pageOf(outcome, { runsDir });
  expect(textIn(page, "change")).toContain("+ round 2");
  expect(textIn(page, "rounds")).toMatch(/Since the last review.*− round 1/);

  rmSync(join(runsDir, outcome.runId, "round-1.patch"));
  writeFileSync(join(runsDir, outcome.runId, "commit.patch"), "diff --git a/a b/a\n@@ -1,5 +1,5 @@\n");
  expect(textIn(await pageOf(outcome, { runsDir }), "change")).toContain("The patch is damaged");
  expect(await pageOf(outcome, { runsDir })).toContain("The patch is gone");
});

test("a path in a call's arguments brings no file from outside the runs directory into the page", () => {
  const id = "20260101T000000-0123abcd";
  const dir = tempDir({ "round-1.patch": "outside", [`runs/${id}/round-1.patch`]: "inside" });
  const run = { runDir: join(dir, "runs", id) };
  expect(savedPatch(run, `${run.runDir}/round-1.patch`).text).toBe("inside");
  expect(savedPatch(run, `${run.runDir}/../../round-1.patch`)).toBeUndefined();
  expect(savedPatch(run, `${dir}/round-1.patch`)).toBeUndefined();
});

test("a long text keeps both ends, and a terminal's colours are left out", async () => {
  const page = await pageOf(await runSource('await agent("Go.")', () => `\x1b[31mfirst${"x".repeat(200_000)}last`));
  expect(textIn(page, "calls")).toMatch(/Reply firstx+ 100,009 characters left out.* x+last/);
});
