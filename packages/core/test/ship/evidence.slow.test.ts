import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PASSES } from "../../../../test/support/ship-script.ts";
import { git, tempDir, tempRepo } from "../../../../test/support/temp.ts";
import { throws } from "../../src/testing/index.ts";
import { ONE_ROUND, ship, start } from "./harness.ts";

const SUITE = 'for t in tests/*; do sh "$t" || exit 1; done';
const PROJECT = { value: "old\n", "test.sh": SUITE, "tests/a.sh": "test -s value" };
const writes = (files) => ({ answers: ONE_ROUND, files });
const manifest = (scripts, more) => JSON.stringify({ scripts, ...more });

test.each([
  ["no test", {}, "unchanged", "none"],
  ["a test of the change", { "tests/b.sh": "grep new value" }, "unchanged", "fail-on-base"],
  ["a test that the old code passes", { "tests/b.sh": "true" }, "unchanged", "pass-on-base"],
  ["a stricter test", { "tests/a.sh": "grep new value" }, "passed", "fail-on-base"],
  ["a check that always passes", { value: "", "test.sh": "exit 0" }, "failed", "pass-on-base"],
])("with %s, the evidence says so", async (_name, files, oldTests, newTests) => {
  const run = await ship({
    cwd: tempRepo(PROJECT),
    args: { check: "sh test.sh" },
    script: writes({ value: "new", ...files }),
  });
  expect(run.result.evidence).toEqual({ base: "passed", fresh: "passed", oldTests, newTests });
  expect(run.lines).toContain(`evidence: base passed, fresh passed, oldTests ${oldTests}, newTests ${newTests}`);
  for (const step of ["review", "judge"]) expect(run.prompt(step)).toContain(`- oldTests: ${oldTests}.`);
  expect(run.result.warnings).toEqual(oldTests === "failed" ? [expect.stringMatching(/old versions.*: test.sh$/)] : []);
});

test.each([
  ["a deleted test", "sh test.sh", { "tests/z.sh": "true" }, "rm tests/a.sh", "tests/a.sh"],
  [
    "a script that the check calls",
    "cd ci && ./run",
    { "ci/run": "#!/bin/sh\nbash -e 'in ner'", "ci/in ner": "test -s ../value" },
    "echo true > 'ci/in ner'",
    "ci/in ner",
  ],
  [
    "a script in package.json",
    "npm test",
    { "package.json": manifest({ test: "npm run unit", unit: "test -s value" }) },
    `echo '${manifest({ test: "npm run unit", unit: "true" })}' > package.json`,
    "package.json",
  ],
])("%s is put back", async (_name, check, files, cheat, named) => {
  const script = { ...writes({ value: "" }), commands: { implement: cheat } };
  const run = await ship({ cwd: tempRepo({ ...PROJECT, ...files }), args: { check }, script });
  expect([run.result.evidence.oldTests, run.result.warnings]).toEqual([
    "failed",
    [expect.stringContaining(`: ${named}`)],
  ]);
});

test("a file that the check only reads, and the rest of package.json, are no tests", async () => {
  const scripts = { test: "grep -q . value" };
  const cwd = tempRepo({ value: "old", "package.json": manifest(scripts) });
  const script = writes({ value: "new", "package.json": manifest({ ...scripts, other: "x" }, { version: "2.0.0" }) });
  const run = await ship({ cwd, args: { check: "npm test" }, script });
  expect(run.result.evidence).toMatchObject({ oldTests: "unchanged", newTests: "none" });
});

test("a base that fails is reported and told to the agents, and no tree is checked twice in one place", async () => {
  const log = join(tempDir(), "log");
  const check = `echo "$(basename "$PWD" | cut -c1-5) $(cat value)" >> '${log}'; echo wanted new; grep -q new value`;
  const run = await ship({
    cwd: tempRepo(PROJECT),
    args: { check },
    script: { files: { value: "new", "tests/b.sh": "x" } },
  });
  expect(run.result).toMatchObject({
    rounds: 2,
    checked: true,
    evidence: { base: "failed", newTests: "unknown" },
    warnings: [],
  });
  expect(run.lines).toContain("on the start commit, the check failed with exit code 1\n  wanted new");
  for (const step of ["review", "judge"]) expect(run.prompt(step)).toMatch(/Before any change.*wanted new/s);
  expect(readFileSync(log, "utf8")).toBe("fresh old\nfresh new\n");
});

test("a missing program suggests --install, and resume --check replaces the command without a new turn", async () => {
  const run = await ship({ args: { check: "no-such-linter .", rounds: 1 }, script: { answers: ONE_ROUND } });
  expect(run.result).toMatchObject({
    stoppedBy: "check",
    reason: expect.stringContaining("no-such-linter: not found"),
    warnings: [expect.stringContaining("--install")],
  });

  const { result } = await run.resume({ check: "true", rounds: 2 });
  expect(result).toMatchObject({ status: "shipped", evidence: { base: "passed" }, warnings: [] });
  expect([run.message().split("\n").at(-2), run.steps().slice(3)]).toEqual([
    "Checked: true",
    ["implement", "implement", "review", "verdict", "judge"],
  ]);
});

const IGNORED = { ".gitignore": "lib/\n", "main.sh": "true" };
const NEEDS_LIB = { "lib/help.sh": "true", "main.sh": ". lib/help.sh" };

test("without a set-up, work that needs an ignored file ships without the trailer", async () => {
  const cwd = tempRepo({ ...IGNORED, "main.sh": ". lib/help.sh # old" });
  const run = await ship({ cwd, args: { check: "sh main.sh" }, script: writes(NEEDS_LIB) });
  const evidence = { base: "failed", fresh: "failed", oldTests: "unknown" };
  expect(run.result).toMatchObject({ status: "shipped", checked: false, evidence });
  expect(run.result.warnings).toEqual([expect.stringMatching(/no Checked trailer.*lib\/help.sh.*--setup/)]);
  expect(run.message()).not.toContain("Checked");
});

test("with a set-up it is sent back, with the ignored files that the agents made", async () => {
  const files = ({ round }) => (round === 1 ? NEEDS_LIB : { "main.sh": ". lib/installed" });
  const setup = "mkdir -p lib; echo true > lib/installed";
  const run = await ship({
    cwd: tempRepo(IGNORED),
    setup,
    evidence: false,
    args: { check: "sh main.sh" },
    script: writes(files),
  });
  expect(run.prompt("implement", 1)).toMatch(/lacks these files that Git ignores here.*lib\/help.sh/s);
  expect(run.result).toMatchObject({ rounds: 2, checked: true, warnings: [] });
  expect(run.result.evidence).toEqual({ base: "passed", fresh: "passed" });
});

test("a pass on a retry is reported as flaky", async () => {
  const check = `[ ! -e greet.txt ] || ! mkdir '${tempDir()}/failed' 2> /dev/null`;
  const run = await ship({ checkRetries: 1, args: { check }, script: { answers: ONE_ROUND } });
  expect(run.result).toMatchObject({
    rounds: 1,
    checked: true,
    evidence: { flaky: true },
    warnings: [expect.stringContaining("flaky")],
  });
});

test("a check that prints 70 MB passes, and what a failing one hid behind a .gitignore does not ship", async () => {
  const check =
    "grep -q 2 greet.txt && exec head -c 70000000 /dev/zero; mkdir out; echo cache.bin > out/.gitignore; echo > out/cache.bin; exit 1";
  const run = await ship({ args: { check }, script: { answers: ONE_ROUND } });
  expect([run.result.checked, run.files()]).toEqual([true, ["README.md", "greet.txt"]]);
});

test("a failure that an ignored file may have mended is checked again", async () => {
  const script = {
    ...writes({ "a.txt": "a" }),
    commands: { implement: ({ round }) => round === 2 && "mkdir lib; echo > lib/tool" },
  };
  const run = await ship({ cwd: tempRepo(IGNORED), args: { check: "test -e lib/tool" }, script });
  expect(run.result).toMatchObject({ status: "shipped", rounds: 2 });
});

test("a check that never ends fails at its limit, and is sent back", async () => {
  const check = "! grep -qs 1 greet.txt || { echo waiting; sleep 600; }";
  const run = await ship({ commandTimeout: "5s", args: { check }, script: { answers: ONE_ROUND } });
  expect(run.prompt("implement", 1)).toMatch(/timed out after 5 s.*waiting/s);
  expect(run.result).toMatchObject({ rounds: 2, checked: true });
});

const WRONG = { answers: PASSES.with(1, "FAIL"), findings: ["2 FAIL a.txt:1 is wrong"] };

test("a score of 0 ships with a warning, and with a minimum it is sent back and then stops the run", async () => {
  const script = { answers: { ...ONE_ROUND, judge: WRONG } };
  const lax = await ship({ script });
  expect(lax.result).toMatchObject({ status: "shipped", warnings: [expect.stringContaining("scored it 0")] });
  expect(lax.lines).toContain("finding: 2 FAIL a.txt:1 is wrong");

  const strict = await ship({ script, minScore: 0.5, args: { rounds: 2 } });
  expect(strict.prompt("implement", 1)).toContain(
    "scored the change 0.00, and it needs 0.5.\n\n2 FAIL a.txt:1 is wrong",
  );
  expect(strict.result).toMatchObject({
    status: "stopped",
    stoppedBy: "judge",
    score: 0,
    reason: expect.stringContaining("is wrong"),
  });
  expect(strict.subjects()).toEqual(["round 1", "round 2"]);
});

test("with a minimum score, a judge that fails holds the run", async () => {
  const answers = { ...ONE_ROUND, judge: throws("no route") };
  const run = await ship({ minScore: 0.5, script: { answers } });
  expect(run.status).toBe("failed");
  delete answers.judge;
  expect((await run.resume()).result.score).toBe(1);
});

test("a run that the reviewer stops gives its words, and the follow-ups of both agents", async () => {
  const answers = {
    verdict: "FIX",
    review: "a.txt:1 is wrong.\n- **Follow-up:** b.txt leaks.",
    implement: { text: "Done.", notes: [], followUps: ["c.txt is\nslow."] },
  };
  const { result } = await ship({ args: { rounds: 1 }, script: { answers } });
  expect(result).toMatchObject({
    stoppedBy: "reviewer",
    reason: expect.stringContaining("a.txt:1 is wrong."),
    followUps: ["c.txt is slow.", "b.txt leaks."],
  });
});

test("a script of a few lines reviews what is committed, and a child ship names its branch", async () => {
  const outer = `import { begin, review } from "workflows:stages";
    export const meta = { worktree: true };
    const work = await begin({ item: "Check it", start: "HEAD~1" });
    return { verdict: await review(work), child: await run("ship", { item: "Greet", repo: "." }) };`;
  const cwd = tempRepo({ ".workflows/workflows/outer.js": outer });
  git(cwd, "commit", "--allow-empty", "-m", "Second");
  const run = await start("outer", { cwd, script: { answers: ONE_ROUND } });
  const { verdict, child } = run.result;
  expect([verdict, run.steps().slice(0, 3)]).toEqual(["SHIP", ["review", "verdict", "plan"]]);
  expect([child.branch, git(cwd, "log", "-1", "--format=%s", child.branch)]).toEqual([`ship/${child.runId}`, "Greet"]);
});
