import { join } from "node:path";
import { expect, test } from "vitest";
import { pidFrom } from "../../../../test/support/processes.ts";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { ONE_ROUND, ship } from "./harness.ts";

test("no SHIP overrules a failing check, and no review is paid for", async () => {
  const check = "seq 5000; echo 2 tests failed >&2; exit 3";
  const run = await ship({ args: { check, rounds: 2 }, script: { answers: ONE_ROUND } });
  expect(run.result).toMatchObject({ status: "stopped", rounds: 2 });
  expect(run.steps().slice(3)).toEqual(["implement", "implement"]);
  expect(run.prompt("implement", 1)).toMatch(/exit code 3.*\n5000\n2 tests failed/s);
  expect(run.prompt("implement", 1)).not.toContain("\n1000\n");
});

test("a failed check uses up the round, and what a check writes does not ship", async () => {
  const check = "echo x | tee report.txt >> README.md\ngrep -q 2 greet.txt";
  const run = await ship({ args: { check }, script: { answers: ONE_ROUND } });
  expect(run.result).toMatchObject({ status: "shipped", rounds: 2, checked: true });
  expect(run.message()).toContain(`\n\nRounds: 2\nJudge: 1.00\nChecked: ${check.replace("\n", " ")}`);
  expect([run.subjects(), run.files(), run.read("README.md")]).toEqual([
    ["Greet"],
    ["README.md", "greet.txt"],
    "# Sample",
  ]);
  expect(run.result.head).toBe(git(run.cwd, "rev-parse", "--short=7", run.branch));
  expect(run.prompt("review")).not.toContain("-fix.patch");
});

test.each([
  ["passes", "grep -q round greet.txt", true],
  ["fails", "test $(grep -c hooked greet.txt) = 1", false],
])(
  "when a hook rewrites the squash and the check then %s, the trailer tells the truth",
  async (_name, check, checked) => {
    const cwd = tempRepo();
    writeFiles(cwd, { ".git/hooks/pre-commit": "#!/bin/sh\necho hooked >> greet.txt; git add greet.txt" });
    const run = await ship({ cwd, args: { check }, script: { answers: ONE_ROUND } });
    expect([run.subjects(), run.read("greet.txt")]).toEqual([["Greet"], "round 1\nhooked\nhooked"]);
    expect([run.result.checked, run.message().includes("Checked:")]).toEqual([checked, checked]);
    expect(run.lines.some((line) => line.includes("no Checked trailer"))).toBe(!checked);
  },
);

test("a check that was interrupted cannot pass on its own earlier edits", async () => {
  const pid = join(tempDir(), "pid");
  const check = `[ ! -e '${pid}' ] || exec grep mended greet.txt; echo mended > greet.txt; echo $$ > '${pid}'; sleep 600`;
  const controller = new AbortController();
  const starting = ship({ args: { check, rounds: 1 }, signal: controller.signal, script: { answers: ONE_ROUND } });
  await pidFrom(pid);
  controller.abort();
  const run = await starting;
  expect([run.status, (await run.resume()).result.status]).toEqual(["interrupted", "stopped"]);
});

test("a blank check turns the configured one off, and vouches for nothing", async () => {
  const cwd = tempRepo({ ".workflows/config.json": '{ "check": "false" }' });
  const run = await ship({ cwd, args: { check: " " }, script: { answers: ONE_ROUND } });
  expect(run.message()).toMatch(/Judge: 1.00$/);
});
