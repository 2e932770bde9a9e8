// How often a user waits for the install and for the whole suite.

import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { doctor, listRuns, pruneRuns } from "../../src/index.ts";
import { Cache } from "../../src/workspace/reuse/cache.ts";
import { keyOf } from "../../src/workspace/reuse/keys.ts";
import { counting, withTest } from "./harness.ts";

test("a first ship installs once and runs two suites, and its landing and the next ship run one", async () => {
  const p = counting();
  const first = await p.ship("Add b", withTest("it's b; c"));
  expect(first.result).toMatchObject({ checked: true, evidence: { oldTests: "unchanged", newTests: "fail-on-base" } });
  expect([first.result.warnings, p.counts()]).toEqual([[], [1, 2]]);

  await p.run("land", { runs: [first.runId] });
  await p.ship("Add c", withTest("c"));
  expect(p.counts()).toEqual([0, 1]);

  await p.ship("Update", { "deps.lock": "2\n" });
  expect(p.counts()).toEqual([1, 1]);

  expect((await pruneRuns({ runsDir: p.runsDir })).cache).toMatchObject({ installs: 2 });
  await pruneRuns({ runsDir: p.runsDir, remove: true });
  await p.ship("Add d", withTest("d"));
  expect(p.counts()).toEqual([1, 2]);
});

test.each([
  ["lists a folder", "ls plugins > deps/list", "grep -q b deps/list", "rm plugins/b"],
  [
    "looks for a folder",
    "! test -d patches || cp patches/* deps",
    "! test -f deps/x",
    "mkdir patches; touch patches/x",
  ],
])("an install that %s runs again when that changes", async (_how, install, test, sh) => {
  const p = counting({ "more.sh": install, "test/a.test.sh": test, "plugins/a": "", "plugins/b": "" });
  const { result } = await p.ship("Change", {}, { agents: { implement: { sh } }, args: { rounds: 1 } });
  expect(result).toMatchObject({ status: "stopped", stoppedBy: "check" });
});

test("a backlog of four installs once and runs eight suites, and its landing none", async () => {
  const p = counting();
  const folder = tempDir(Object.fromEntries([..."wxyz"].map((name) => [`${name}.md`, `Do ${name}`])));
  const implement = ({ prompts }) => ({ files: withTest(/Do ([w-z])/.exec(prompts[0])[1]) });
  const { runId, result } = await p.run("backlog", { folder }, { quick: true, agents: { implement } });
  expect([result.status, p.counts()]).toEqual(["done", [1, 8]]);
  expect(existsSync(join(p.runsDir, runId, "worktree/deps"))).toBe(false);

  await p.run("land", { runs: [runId] });
  expect([p.subjects().length, p.counts()]).toEqual([5, [0, 0]]);
});

test.each([
  ["gains a test", "test('a', () => {\n  ok();\n});\n", "\ntest('b', () => {\n  ok();\n});\n", "unchanged"],
  ["gains a test that runs alone", "test('a', () => {});\n", "test.only('b', () => {});\n", "passed"],
  ["gains a statement", "test('a', () => {});\n", "globalThis.ok = () => {};\n", "passed"],
  ["has a test defined again", "def test_a():\n    ok()\n", "\ndef test_a():\n    pass\n", "passed"],
])(
  "the old tests run again unless they cannot have changed, in a file that %s",
  async (_how, before, added, oldTests) => {
    const p = counting({ "x.test.js": before }, { testFiles: "true {files}" });
    const { result } = await p.ship("More", { "x.test.js": before + added });
    expect([result.evidence.oldTests, p.counts()]).toEqual([oldTests, [1, 2]]);
  },
);

test("a command for some tests that cannot run them is not taken for their failure", async () => {
  const p = counting({}, { testFiles: "no-such-runner {files}" });
  const { result } = await p.ship("Add b", { "test/b.test.sh": "true\n" });
  expect([result.evidence.newTests, result.warnings]).toEqual([
    "pass-on-base",
    [expect.stringContaining("--test-files")],
  ]);
});

test("the implementer does not wait for the base's check", async () => {
  const begun = join(tempDir(), "begun");
  const p = counting({ "test/a.test.sh": `until test -f "${begun}"; do sleep 0.1; done` });
  const agents = { implement: { files: { "b.txt": "" }, sh: `touch "${begun}"` } };
  expect((await p.ship("Add b", {}, { agents })).result.evidence).toMatchObject({ base: "passed", fresh: "passed" });
});

test("checks that share a database take turns once that has failed one, and blame no agent", async () => {
  const shared = tempDir();
  // Each item's check stays until a second one has met it.
  const check = `ls ./*.new || exit 0; echo "$WORKFLOWS_SLOT" >> "${shared}/slots"
    mkdir "${shared}/db" || { touch "${shared}/met"; exit 1; }
    until test -f "${shared}/met"; do sleep 0.1; done; rmdir "${shared}/db"`;
  const p = counting({ "test/a.test.sh": check });
  const folder = tempDir({ "x.md": "Do x", "y.md": "Do y", "z.md": "Do z" });
  const implement = ({ prompts }) => ({ files: { [`${/Do ([x-z])/.exec(prompts[0])[1]}.new`]: "" } });
  const run = await p.run("backlog", { folder }, { quick: true, agents: { implement } });
  expect([run.result.status, run.steps.filter((step) => step === "implement").length]).toEqual(["done", 3]);
  expect(run.lines.filter((line) => line.includes("take turns"))).toHaveLength(1);
  const [one, other] = readFileSync(join(shared, "slots"), "utf8").split("\n");
  expect([`${one} ${other}`, one === other]).toEqual([expect.stringMatching(/^\d \d$/), false]);
});

test.each([
  ["fails", "exit 1", {}],
  ["times out", "sleep 60", { commandTimeout: "4s" }],
])("a check that %s beside another run's is run again alone", async (_how, then, config) => {
  const shared = tempDir();
  const check = `ls ./*.new || exit 0
    mkdir "${shared}/db" || { touch "${shared}/met"; ${then}; }
    trap 'rmdir "${shared}/db"; exit' TERM
    until test -f "${shared}/met"; do sleep 0.1; done; rmdir "${shared}/db"`;
  const p = counting({ "test/a.test.sh": check }, config);
  const linked = join(tempDir(), "linked");
  p.git("worktree", "add", "--quiet", "-b", "other", linked);
  const runs = await Promise.all(
    [p.cwd, linked].map((cwd, at) => p.ship(`Add ${at}`, { [`${at}.new`]: "" }, { cwd, args: { rounds: 1 } })),
  );
  expect(runs.map(({ result }) => result.checked)).toEqual([true, true]);
  expect(runs.flatMap(({ lines }) => lines).join("\n")).toContain("take turns");
});

test("a worktree keeps the slot of its set-up while it works, and a fresh check gets another", async () => {
  const child = `export const meta = { worktree: true };
    const check = async (fresh) => (await git.check("cat deps/slot; echo $WORKFLOWS_SLOT", { fresh })).stdout;
    const all = [await sh("cat deps/slot; echo $WORKFLOWS_SLOT"), await check(false), await check(true)];
    return { slots: all.map((text) => text.replace(/\\s/g, "")).join(" ") };`;
  const p = counting(
    {
      ".workflows/workflows/child.js": child,
      "both.js": `export const meta = { setup: true }; return [await run("child", { repo: "." }), await run("child", { repo: "." })];`,
    },
    { setup: "set -u; echo $WORKFLOWS_SLOT > deps/slot" },
  );
  const { result, error } = await p.run("./both.js", {});
  expect(error ?? result.map(({ slots }) => slots)).toEqual(["11 11 22", "11 11 22"]);
});

test("a new case that an old test reads counts, although the new test file passes on the old code", async () => {
  const p = counting({
    "test/a.test.sh": 'for one in test/cases/*; do test -f "$(cat "$one")" || exit; done',
    "test/cases/a.txt": "deps.lock",
  });
  const { result } = await p.ship("Add b", { "b.txt": "", "test/cases/b.txt": "b.txt", "test/b.test.sh": "true\n" });
  expect(result.evidence.newTests).toBe("fail-on-base");
});

test("a resumed worktree gets its slot again, although a lower one is free", async () => {
  const script = `export const meta = { worktree: true };
    const slot = () => sh("echo $WORKFLOWS_SLOT");
    return { slots: [await slot(), await input("Go on?"), await slot()] };`;
  const p = counting({ "asks.js": script });
  const lowest = new Cache(p.runsDir).tryLock("slot-1");
  const { runId } = await p.run("./asks.js", {}).finally(lowest.release);
  expect((await p.resume(runId, { answer: "yes" })).result.slots).toEqual(["2", "yes", "2"]);
});

test("a check does not wait for ever for a run that is suspended", async () => {
  const p = counting({}, { commandTimeout: "1s" });
  const gate = new Cache(p.runsDir).tryLock(`gate-${keyOf(realpathSync(join(p.cwd, ".git"))).slice(0, 3)}`);
  writeFiles(p.cwd, { "checks.js": 'return { code: (await git.check("true", { fresh: true })).code };' });
  const { result, lines } = await p.run("./checks.js", {}).finally(gate.release);
  expect([result.code, lines]).toEqual([0, [expect.stringContaining("may be suspended")]]);
});

test("a command for some tests that runs none does not stand for them", async () => {
  const p = counting({}, { testFiles: "echo 'No test files found' # {files}" });
  expect((await p.ship("Add b", withTest("b"))).result.evidence.newTests).toBe("fail-on-base");
});

test("a trial times each command, shows what the check said, and spares the first ship the base", async () => {
  const p = counting({ "test/a.test.sh": "echo 1 passed" }, { setup: "true" });
  const tried = async () => (await doctor({ cwd: p.cwd, runsDir: p.runsDir, run: true })).slice(-4);
  expect(await tried()).toMatchObject([
    { name: "install", status: "ok", message: expect.stringMatching(/^sh install.sh passed in [\d.]+ s$/) },
    { name: "setup", status: "ok" },
    { name: "check", status: "ok", message: expect.stringContaining("ended with:\n1 passed") },
    { name: "item" },
  ]);
  expect([listRuns(p).runs, p.branches(), p.counts()]).toEqual([[], ["main"], [1, 1]]);
  await p.ship("Add b", withTest("b"));
  expect(p.counts()).toEqual([0, 1]);

  p.commit("Break the install", { "install.sh": "echo no registry; exit 3" });
  expect((await tried()).at(-1)).toMatchObject({
    ...{ name: "install", status: "failed" },
    message: expect.stringMatching(/exit code 3.*\nno registry/),
  });
  p.git("rm", "-r", "--quiet", "test");
  p.commit("Only a demo", { ".workflows/config.json": '{ "check": "echo demo" }' });
  expect(await tried()).toContainEqual(expect.objectContaining({ name: "tests", status: "warning" }));

  writeFiles(p.cwd, { ".workflows/config.json": '{ "setup": "npm ci && npm run build" }' });
  expect((await doctor(p)).find(({ name }) => name === "install").message).toContain(
    '"install": "npm ci", "setup": "npm run build"',
  );
});
