import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { shipModel } from "../../../../test/support/ship-script.ts";
import { git, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { showRun, startRun } from "../../src/index.ts";
import { real, scriptedModel, testScript } from "../../src/testing/index.ts";

const example = (name) => fileURLToPath(new URL(`../../../../examples/scripts/${name}.js`, import.meta.url));

test("review-changes gives each changed file and its patch to an agent", async () => {
  const cwd = tempRepo({ "a b.txt": "1\n", "ü.txt": "1\n", "sub/same.txt": "1\n" });
  writeFiles(cwd, { "a b.txt": "bad\n", "ü.txt": "good\n" });
  const model = scriptedModel(({ prompt }) => (prompt.includes("+bad") ? [{ line: 1, problem: "is bad" }] : []));
  const outcome = await startRun(example("review-changes"), { cwd: join(cwd, "sub"), scriptedModel: model });
  expect(outcome).toMatchObject({ report: ["a b.txt:1 is bad"], exitCode: 1 });
  expect(showRun(outcome.runId).calls.filter((call) => call.kind === "ask")).toHaveLength(2);
});

test("fix-until-green gives up after its tries", async () => {
  const options = { args: { command: "make", tries: 2 }, commands: { make: { code: 2 } }, replies: () => "Tried." };
  const { report, exitCode } = await testScript(example("fix-until-green"), options);
  expect([report, exitCode]).toEqual([["still red after 2 fixes"], 1]);
});

test("migrate-files commits the files that pass, and puts the others back", async () => {
  const cwd = tempRepo({ "a $x.txt": "old", "b.txt": "old", "c.md": "old" });
  const model = scriptedModel(({ cwd, label }) => {
    writeFileSync(join(cwd, label), label === "b.txt" ? "" : "new");
    return "Done.";
  });
  const args = { change: "Say new", files: "*.txt" };
  const { runId, report } = await startRun(example("migrate-files"), { cwd, args, scriptedModel: model });
  expect(report).toEqual([`migrated 1 of 2 files on migrate-files/${runId}`, "left as it was: b.txt"]);
  expect(git(cwd, "show", "--format=%s", "--name-only", `migrate-files/${runId}`)).toBe("Say new\n\na $x.txt");
});

test("second-opinion reviews a branch's commits with one stage, and leaves them as they are", async () => {
  const cwd = tempRepo({ "a.txt": "1\n" });
  git(cwd, "switch", "--quiet", "--create", "mine");
  writeFiles(cwd, { "a.txt": "2\n" });
  git(cwd, "commit", "--quiet", "--all", "--message", "Count on");
  const head = git(cwd, "rev-parse", "HEAD");
  const model = shipModel({ answers: { verdict: "FIX" } });
  const outcome = await startRun(example("second-opinion"), { cwd, args: { item: "Count" }, scriptedModel: model });
  expect(outcome).toMatchObject({ report: ["The review.", "FIX"], exitCode: 1 });
  expect(model.turns.map(({ step }) => step)).toEqual(["review", "verdict"]);
  expect(git(cwd, "rev-parse", "HEAD")).toBe(head);
});

test("todos finds its files through an imported helper", async () => {
  const cwd = tempRepo({ "a b.txt": "TODO", "c.txt": "done" });
  expect((await startRun(example("../imports/todos"), { cwd })).report).toEqual(["a b.txt"]);
});

test("secure-ship writes its entry once, in the round that the security stage lets through", async () => {
  const replies = { security: [["It evaluates the query."], []] };
  const path = join(import.meta.dirname, "../../../../examples/scripts/secure-ship.ts");
  const { result, directory, error } = await testScript(path, {
    args: { item: "Add a search" },
    replies,
    commands: { cat: real },
  });
  expect(error).toBeUndefined();
  expect([result.rounds, git(directory, "show", "HEAD:CHANGELOG.md")]).toEqual([2, "- Add a search"]);
});
