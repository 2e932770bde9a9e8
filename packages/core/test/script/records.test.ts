import { expect, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { readLog, resumeRun, showRun, startRun } from "../../src/index.ts";
import { testScript } from "../../src/testing/index.ts";

test("records, log lines and warnings are saved once, however often the run resumes", async () => {
  const cwd = tempDir({
    "notes.js": `for (const n of [1, 1]) { record("count", { n }); log("counted"); warn("again"); }
      await hold("first"); record("between"); await hold("second", { code: "not-yet" }); record("end", [true]);`,
  });
  const { runId, ...first } = await startRun("./notes.js", { cwd });
  expect(first).toMatchObject({ status: "failed", code: "held", error: "first" });
  expect(await resumeRun(runId)).toMatchObject({ status: "failed", code: "not-yet" });
  expect(await resumeRun(runId)).toMatchObject({ status: "finished" });

  const lines = [...readLog(runId).entries].flatMap(({ text }) => text ?? []);
  expect(lines).toEqual(["counted", "again", "counted", "again"]);
  expect(showRun(runId, { details: true }).records.map(({ kind, data }) => [kind, data ?? null])).toEqual([
    ["count", { n: 1 }],
    ["count", { n: 1 }],
    ["between", null],
    ["end", [true]],
  ]);
});

test("the test kit answers for git, and a resume does not ask again", async () => {
  const source = `const head = await git.head(); return git.diff({ from: head, to: "main" });`;
  const git = { head: "abc", diff: ({ from, to }) => `${from}..${to}` };
  const stopped = await testScript({ source }, { git, stopAt: 2 });
  expect(stopped.ran).toEqual(["git head"]);
  expect(await stopped.resume()).toMatchObject({ result: "abc..main", ran: ["git diff"] });
  expect((await testScript({ source })).error).toContain("no scripted reply for git.head");
});

test("a script's own variable wins over a global that came later", async () => {
  const source = `const git = "mine"; let record = 1; function warn() { return 2; } const sleep = 3, hold = 4, settings = 5;
    return [git, record, warn(), sleep, hold, settings];`;
  expect((await testScript({ source })).result).toEqual(["mine", 1, 2, 3, 4, 5]);
});
