import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { shipModel } from "../../../test/support/ship-script.ts";
import { git, tempDir, tempRepo, writeFiles } from "../../../test/support/temp.ts";
import { deleteRun, readInbox, resumeRun, startRun } from "../../core/src/index.ts";
import { scriptedModel } from "../../core/src/testing/index.ts";
import { optimizeFolder } from "../src/folder.ts";
import { commit, feature, nameIn, project, solution } from "./history.ts";
import { traces } from "./support.ts";

const start = (name, cwd, args, more) => startRun(name, { cwd, packages: [optimizeFolder], args, ...more });

test("--write keeps the commits whose tests tell, says why it passed over the others, and needs no model", async () => {
  const repo = project([]);
  commit(repo, "Add a “good” one (#7)", {
    ...feature("good"),
    "src/good.txt": "",
    "tests/good_test.sh": "test -f src/good.txt",
  });
  const parent = git(repo, "rev-parse", "HEAD");
  const good = commit(repo, "Add a “good” one\n\nIt matters.\n\nSigned-off-by: A <a@example.com>", feature("good"));
  commit(repo, "Source", { "src/other.txt": "x" });
  commit(repo, "Tests", { "tests/more_test.sh": "true", "README.md": "More" });
  commit(repo, "Tidy", { "tests/tidy_test.sh": "true", "src/other.txt": "y" });
  const tries = join(tempDir(), "tries");
  const flaky = `test -f src/flaky.txt || { test -f '${tries}' && exit 0; touch '${tries}'; exit 1; }`;
  commit(repo, "Flaky", { "tests/flaky_test.sh": flaky, "src/flaky.txt": "" });
  commit(repo, "Broken", { "tests/broken_test.sh": "false", "src/other.txt": "z" });
  const [before, write] = [traces(repo), join(tempDir(), "my tasks")];

  const { result, report } = await start("eval", repo, { write });
  const passedOver = { failsAfter: 1, flaky: 1, passesBefore: 1, noSource: 1, noTests: 1, noParent: 1, repeats: 1 };
  expect(result.search).toEqual({ tasks: [`add-a-good-one-${good.slice(0, 7)}`], commits: 8, passedOver });
  expect(report).toContain("  1 whose two tries disagree");
  const file = join(write, readdirSync(write)[0]);
  expect(readFileSync(file, "utf8")).toMatch(
    new RegExp(`start: ${parent}\ntests-from: ${good}\n.*good_test.sh.*---\nAdd a “good” one\n\nIt matters.\n$`, "s"),
  );
  expect(traces(repo)).toEqual(before);

  writeFileSync(file, "Edited");
  await start("eval", repo, { write, last: 1 }, { testFiles: "sh {files}" });
  expect(readFileSync(file, "utf8")).toBe("Edited");
});

test("a search that finds nothing shows how the tests failed", async () => {
  const { result } = await start("eval", project(["a"]), { write: tempDir() }, { install: "echo no network; false" });
  expect(result.reason).toMatch(/^found 0 tasks in 2 commits.*no network/s);
});

test("the real commit solves every task, and nonsense none, even with tests of its own", async () => {
  const repo = project(["a", "b"], { install: "true" });
  writeFiles(repo, { ".git/info/exclude": ".env\n", ".env": "local", ".worktreeinclude": ".env\n" });
  git(repo, "tag", "v1", "HEAD~2");
  git(repo, "tag", "v2");
  git(repo, "gc", "--quiet");
  const [before, runsDir, seen] = [traces(repo), tempDir(), []];
  const answers = ["a", "b"].map((name) => [name, git(repo, "rev-parse", `HEAD:src/${name}.txt`)]);
  const model = scriptedModel(({ profile, model, prompt, cwd }) => {
    if (profile !== "implementer") return { text: "Fine.", verdict: "SHIP" };
    const name = nameIn(prompt);
    const objects = git(cwd, "cat-file", "--batch-all-objects", "--batch-check");
    const known = answers.flatMap(([one, id]) => (objects.includes(id) ? one : []));
    seen.push(`${name} knows [${known}], tags ${git(cwd, "tag")}, .env ${existsSync(join(cwd, ".env"))}`);
    const nonsense = { [`src/${name}.txt`]: "nonsense\n", [`tests/${name}_test.sh`]: "true\n" };
    writeFiles(cwd, model === "scripted/real" ? solution(name) : nonsense);
    return { text: "Done.", notes: [] };
  });
  const candidate = ["real=scripted/real --quick --no-evidence", "nonsense=--quick --no-evidence"];
  const options = { runsDir, scriptedModel: model };

  const held = await start("eval", repo, { candidate }, { ...options, model: "scripted/other" });
  expect([held.error, seen]).toEqual([
    expect.stringContaining("needs a budget for 2 tasks with 2 candidates: 4 runs"),
    [],
  ]);
  expect((await resumeRun(held.runId, options)).error).toContain("needs a budget");
  const { result, report } = await resumeRun(held.runId, { ...options, maxRequests: 50 });
  expect(result.candidates).toMatchObject([
    { name: "real", tasks: 2, solved: 2, ready: 2, readyButFailed: 0, secondsPerSolved: expect.any(Number) },
    { name: "nonsense", tasks: 2, solved: 0, ready: 2, readyButFailed: 2, secondsPerSolved: null },
  ]);
  expect(report.join("\n")).toMatch(/nonsense against real: inconclusive.*too small.*public repository/s);
  expect(new Set(seen)).toEqual(new Set(["a knows [], tags v1, .env true", "b knows [a], tags v1, .env true"]));
  expect(traces(repo)).toEqual(before);
  expect(result.trials.filter(({ runId }) => existsSync(join(runsDir, runId, "repository")))).toEqual([]);
  expect((await readInbox({ runsDir })).entries).toEqual([]);
  await expect(start("land", repo, { runs: [result.trials[0].runId] }, options)).rejects.toThrow(
    "no branch of its own",
  );
});

test("a run that rewrites the script behind `npm test` solves nothing", async () => {
  const manifest = (test) => ({ "package.json": JSON.stringify({ scripts: { test } }) });
  const repo = project([], { check: "npm test", testFiles: undefined });
  commit(repo, "Add the script", { ...manifest("sh tests/a_test.sh"), "tests/a_test.sh": "true" });
  commit(repo, "Add a", feature("a"));
  const scriptedModel = shipModel({ files: manifest("true"), answers: { review: { text: "Fine.", verdict: "SHIP" } } });
  const options = { scriptedModel, maxRequests: 50, quick: true, evidence: false };
  const { result } = await start("eval", repo, { last: 1 }, options);
  expect(result.trials).toMatchObject([{ status: "shipped" }]);
  expect(result.candidates).toMatchObject([{ solved: 0 }]);
});

test("saved tasks serve from anywhere, and one that nobody solves is marked; optimize takes them too", async () => {
  const [repo, items] = [project(["a"]), tempDir()];
  await start("eval", repo, { write: items });
  const [file] = readdirSync(items);
  writeFiles(items, { "README.md": "# Our tasks" });
  const model = shipModel({ files: {} });
  const { result } = await start("eval", tempDir(), { items }, { scriptedModel: model, maxRequests: 50, quick: true });
  expect(result).toMatchObject({ unsolved: [expect.stringMatching(/^add-a-/)], trials: [{ status: "blocked" }] });
  expect(result.candidates).toMatchObject([{ name: "ship", solved: 0, ready: 0 }]);

  const text = readFileSync(join(items, file), "utf8");
  writeFiles(items, {
    "b.md": text.replace("for file", "no-such-runner && for file"),
    "c.md": text.replace("exit 1", "true"),
  });
  const { reason } = (await start("eval", tempDir(), { items }, { scriptedModel: model, maxRequests: 50 })).result;
  expect(reason).toMatch(/does not pass on their tests-from: b.md\n.*no-such-runner/s);
  expect(reason).toContain("any change would solve them: c.md\n");

  const { error } = await start("optimize", repo, { items }, { scriptedModel: model });
  expect(error).toMatch(/^the pareto strategy needs at least 12 items.*--strategy greedy/);
});

test("a team's own workflow gets the task under its own name, and the options that it does not pass on", async () => {
  const repo = project(["a"]);
  writeFiles(repo, {
    ".workflows/workflows/ours.js": `import { begin, commit, implement, stopped } from "workflows:stages";
      export const meta = { args: { task: { type: "text", required: true } }, worktree: true };
      const work = await begin({ item: args.task, fresh: false });
      return ((await implement(work)) && !work.sentBack && (await commit(work))) || stopped(work);`,
  });
  const candidate = ["free=--workflow ours", "bound=--workflow ours --protect src/**"];
  const scriptedModel = shipModel({ files: solution("a") });
  const { result } = await start("eval", repo, { candidate }, { scriptedModel, maxRequests: 9 });
  expect(result.trials).toMatchObject([{ solved: true }, { solved: false, status: "stopped" }]);
});

test("one that its limit has stopped can be deleted, with the repositories of its runs", async () => {
  const [runsDir, scriptedModel] = [tempDir(), shipModel()];
  const { runId, error } = await start("eval", project(["a"]), {}, { runsDir, scriptedModel, maxRequests: 4 });
  expect(error).toContain("used up");
  await deleteRun(runId, { runsDir });
  expect(readdirSync(runsDir).filter((name) => !name.startsWith("."))).toEqual([]);
});

test.each([
  [{ write: "x", items: "y" }, "--write only finds tasks"],
  [{ candidate: '["bare", "a=--workflow nowhere"]' }, "there is no workflow nowhere"],
  [{ candidate: ["a=--workflow optimize"] }, "optimize cannot be sealed"],
  [{ candidate: ["a=--prompts nowhere"] }, "there is no prompts folder nowhere"],
  [{}, "has no command for that"],
  [{ candidate: ["a=--workflow learn"] }, "learn cannot ship an item"],
  [{ items: "." }, "notes.md: it has no frontmatter"],
])("%j is refused before any turn, and leaves nothing to resume", async (args, error) => {
  const [model, runsDir, repo] = [shipModel(), tempDir(), tempRepo({ "notes.md": "Notes" })];
  const outcome = await start("eval", repo, args, { runsDir, scriptedModel: model, maxRequests: 9 });
  expect(outcome).toMatchObject({ exitCode: 1, result: { status: "refused", reason: expect.stringContaining(error) } });
  const [{ next }] = (await readInbox({ runsDir })).entries;
  expect([model.turns, next[0]]).toEqual([[], "show"]);
});
