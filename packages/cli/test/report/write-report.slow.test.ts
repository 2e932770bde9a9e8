import { readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { shipModel } from "../../../../test/support/ship-script.ts";
import { git, tempDir, tempRepo } from "../../../../test/support/temp.ts";
import { resumeRun, startRun } from "../../../core/src/index.ts";
import { scriptedModel, usage } from "../../../core/src/testing/index.ts";
import { drawDiff } from "../../src/report/diff.ts";
import { savedPatch } from "../../src/report/patches.ts";
import { transcripts } from "../../src/report/transcripts.ts";
import { writeReport } from "../../src/report/write-report.ts";
import { reportFile, runSource } from "./support.ts";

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
  expect(await pageOf(stopped)).toContain(`interrupted; continue with: workflows resume ${stopped.runId}`);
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

test("a round that is sent back says why", async () => {
  const check = "if grep -q 'round 1' add-a-greeting.txt; then printf 'too %s' early; exit 1; fi";
  const scriptedModel = shipModel({ answers: { verdict: ({ round }) => (round === 3 ? "SHIP" : "FIX") } });
  const page = await pageOf(
    await startRun("ship", { cwd: tempRepo(), args: { item: "Add a greeting", check }, scriptedModel }),
  );
  const reasons = [...page.matchAll(/<summary>([^<]*)<\/summary><div><pre>([^<]*)/g)].map((match) => match.slice(1));
  expect(reasons).toEqual([
    ["The check exited with code 1", "too early"],
    ["What the reviewer asked for", "Fix round 2."],
  ]);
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
  expect(page).toMatch(/replaced by a redo.*\n.*<td>10<\/td><td>\$0\.25</);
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
  expect(await pageOf(outcome, { runsDir })).toContain('<span class="del">-round 1</span>');

  rmSync(join(runsDir, outcome.runId, "round-1.patch"));
  expect(await pageOf(outcome, { runsDir })).toContain("The patch of this round is gone.");
});

test("a path in a call's arguments brings no file from outside the runs directory into the page", () => {
  const id = "20260101T000000-0123abcd";
  const dir = tempDir({ "round-1.patch": "outside", [`runs/${id}/round-1.patch`]: "inside" });
  const run = { runDir: join(dir, "runs", id) };
  expect(savedPatch(run, `${run.runDir}/round-1.patch`).text).toBe("inside");
  expect(savedPatch(run, `${run.runDir}/../../round-1.patch`)).toBeUndefined();
  expect(savedPatch(run, `${dir}/round-1.patch`)).toBeUndefined();
});

test("long texts keep both ends, and shrink until the page fits a browser", () => {
  const text = `first${"x".repeat(200_000)}last`;
  const entries = Array.from({ length: 400 }, (_, id) => ({ call: { id, kind: "ask" }, type: "reply", text }));
  const parts = [...transcripts(entries).values()].flat().map(({ markup }) => markup);
  expect(parts.reduce((total, part) => total + part.length, 0)).toBeLessThan(30_000_000);
  expect(parts[0]).toMatch(/firstx+<mark>150,009 characters left out.*<\/mark>x+last/);
});

test("a diff tells content from headers, with CRLF, a deleted file and a binary one", () => {
  const cwd = tempRepo({ "a b.sql": "-- old\r\nkeep\r\n", "gone.txt": "x\n", "logo.png": "\0a" });
  const other = tempRepo({ "a b.sql": "++ new\r\nkeep\r\n", "logo.png": "\0b" });
  git(cwd, "fetch", "--quiet", other);
  const { markup } = drawDiff(git(cwd, "diff", "HEAD", "FETCH_HEAD"), "the source");
  expect(markup).toMatch(/<code>a b\.sql\s*<\/code> <ins>\+1<\/ins> <del>−1<\/del>/);
  expect(markup).toContain('<span class="del">--- old</span><span class="add">+++ new</span>');
  expect(markup).toContain("<code>gone.txt</code>");
  expect(markup).toContain("Binary files");
  expect(drawDiff(`diff --git a/a b/a\n@@\n${"+x\n".repeat(200_000)}`, "the source").markup).toContain("the source");
});
