// What the night knew reaches the morning.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { PASSES } from "../../../../test/support/ship-script.ts";
import { tempDir } from "../../../../test/support/temp.ts";
import { briefLines } from "../../../cli/src/output/brief.ts";
import { fileFollowUps, listRuns, readBrief, readInbox, readStanding, steerRun } from "../../src/index.ts";
import { project } from "../merge/harness.ts";

const EDGE = "7 FAIL w.txt:1 It is used after it was freed.";
const faulty = { answer: { answers: PASSES.with(6, "FAIL"), findings: [EDGE] } };
const nameIn = ({ prompts }) => /Do ([w-z])/.exec(prompts[0])[1];
const said = (more) => ({ text: "Done.", notes: [], ...more });

test("a finding and an assumption keep an item from being ready, and --ready lands the rest", async () => {
  const p = project();
  const folder = tempDir({ "w.md": "Do w", "x.md": "Do x", "y.md": "---\nafter: x\n---\nDo y", "z.md": "Do z" });
  const answers = { x: { assumptions: ["It is named parse."] }, z: { followUps: ["The docs are stale."] } };
  const agents = {
    implement: (request) => ({ files: { [`${nameIn(request)}.txt`]: "1\n" }, answer: said(answers[nameIn(request)]) }),
    judge: (request) => (nameIn(request) === "w" ? faulty : undefined),
  };
  const run = await p.run("backlog", { folder, check: "true" }, { agents, quick: true, evidence: false });
  // The finding went back once.
  expect(run.steps.filter((step) => step === "implement")).toHaveLength(5);

  const rows = (await readInbox(p)).entries.filter(({ parent }) => parent);
  expect(rows.map(({ title, needs, reason }) => [title, needs, reason])).toEqual([
    ["Do w", "warnings", expect.stringContaining("w.txt:1 It is used after it was freed.")],
    ["Do y", "warnings", expect.stringContaining("it brings along x, which has to be read first")],
    ["Do x", "warnings", expect.stringContaining("it assumes: It is named parse.")],
    ["Do z", "ready", expect.any(String)],
  ]);
  expect(briefLines(await readBrief(rows[0].runId, p)).slice(0, 4)).toEqual([
    expect.stringMatching(/^\w{8} read first: Do w \(1 file, \+1 -0, /),
    "  findings   w.txt:1 It is used after it was freed.",
    "  proof      true passed in a fresh checkout, base passed, judge 0.83",
    "  reviewer   ran no command",
  ]);

  const into = tempDir();
  expect((await readStanding(run.runId, p)).followUps).toEqual(["z: The docs are stale."]);
  const [{ path }] = await fileFollowUps(run.runId, { runsDir: p.runsDir, into });
  expect(readFileSync(path, "utf8")).toMatch(/^# The docs are stale\..*work on: Do z\n/s);

  await p.run("land", { ready: true });
  expect(p.subjects()).toEqual(["Start", "Do z"]);
  await expect(p.run("land", { ready: true })).rejects.toMatchObject({ code: "not-ready" });
});

test("an assumption stays until a revision settles it, and a reviewer's doubt and a hand edit are told", async () => {
  const p = project();
  const kinds = async () => (await readStanding(runId, p)).doubts.map(({ kind }) => kind);
  const implement = (text, more) => ({ files: { "b.txt": text }, answer: said(more) });
  const agents = { implement: implement("1", { assumptions: ["Red."] }), review: { answer: "Fine.\nDoubt: a race" } };
  const { runId, worktree } = await p.ship("Add b", {}, { agents });
  expect(await kinds()).toEqual(["assumption", "suspicion"]);
  const revise = (step) => p.run("revise", { run: runId, request: "More" }, { agents: { implement: step } });
  await revise(implement("2"));
  expect(await kinds()).toEqual(["assumption"]);
  await revise(implement("3", { settled: ["Red."] }));
  expect(await kinds()).toEqual([]);
  p.commit("By hand", { "c.txt": "" }, worktree);
  expect(await kinds()).toEqual(["edited"]);
});

test("a message in the repository's style keeps the findings", async () => {
  const p = project();
  const handoff = ({ schema }) => schema.properties.subject && { answer: { subject: "feat: w", body: "Why." } };
  const { branch } = await p.ship("Do w", { "w.txt": "" }, { message: "repo", agents: { handoff, judge: faulty } });
  expect(p.git("log", "-1", "--format=%B", branch)).toContain(`feat: w\n\nWhy.\n\n${EDGE}`);
});

test("review prints one finding for a problem that the reviewer and the judge both name", async () => {
  const p = project();
  p.git("switch", "--quiet", "--create", "topic");
  p.commit("Add b", { "b.txt": "1\n".repeat(30) });
  const findings = [
    "2 FAIL b.txt:3 The buffer overflows.",
    "7 FAIL b.txt:4 A long buffer overflows.",
    "8 FAIL b.txt:5 No doc.",
  ];
  const agents = {
    verdict: { answer: "FIX" },
    findings: { answer: { findings: [{ file: "b.txt", line: 3, message: "The buffer overflows here." }] } },
    judge: { answer: { answers: PASSES, findings } },
  };
  const { result } = await p.run("review", {}, { agents });
  expect(result.findings.map(({ line, also = [] }) => [line, also.length])).toEqual([
    [3, 2],
    [5, 0],
  ]);
});

test("a steer for all reaches each item once, also one that has not started", async () => {
  const p = project();
  const folder = tempDir({ "x.md": "Do x", "y.md": "Do y" });
  const implement = (request) => ({ files: { [`${nameIn(request)}.txt`]: "" } });
  const stopped = await p.run(
    "backlog",
    { folder, parallel: 1 },
    { agents: { implement }, quick: true, maxRequests: 1 },
  );
  await steerRun(listRuns(p).runs[0].runId, "Use tabs.", { runsDir: p.runsDir, all: true });
  const { result } = await p.resume(stopped.runId, { agents: { implement }, maxRequests: 99 });
  const memoryOf = ({ runId }) => p.run("./memory.js", { id: runId });
  p.commit("Add a reader", {
    "memory.js": 'export const meta = { args: { id: { type: "run" } } }; return args.id.result.memory;',
  });
  for (const item of result.items)
    expect((await memoryOf(item)).result.filter((note) => note.includes("Use tabs."))).toHaveLength(1);
});
