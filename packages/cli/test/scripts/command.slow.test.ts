import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { cli } from "../../../../test/support/cli.ts";
import { isAlive, pidFrom, until } from "../../../../test/support/processes.ts";
import { tempDir, tempRepo } from "../../../../test/support/temp.ts";

const SCRIPTS = {
  echo: `export const meta = { description: "Echo.", exit: { bad: 4 }, args: {
    item: { type: "text", positional: true, label: "work item", required: true },
    status: { type: "string" }, n: { type: "number" }, model: { type: "boolean" } } }
    return args`,
  slow: `phase("one"); await sh("echo x >> count"); phase("two"); return sh("test -f go || { echo $$ > pid; exec sleep 600; }; cat count")`,
  parent: `await ok("true"); phase("outer"); await run("child")`,
  child: `phase("inner");\nawait sh("echo why; test -f go")`,
  loop: `await sh("touch looping"); for (;;);`,
  ask: `return input("Go on?", { schema: { type: "boolean" } })`,
  list: "return 'by path'",
};
const user = () =>
  cli(
    tempDir(
      Object.fromEntries(Object.entries(SCRIPTS).map(([name, text]) => [`.workflows/workflows/${name}.js`, text])),
    ),
  );

test("the listing, help and check", async () => {
  const { run, runDirs } = user();
  const { lines } = await run([]);
  expect(lines).toEqual(expect.arrayContaining(["echo: Echo.", "slow", expect.stringMatching(/^list \(hidden/)]));
  const help = await run(["echo", "--help"]);
  expect(help.lines.slice(0, 2)).toEqual([
    expect.stringMatching(/^usage: workflows echo <work item> \[--status <status>] \[--n <n>]/),
    "Echo.",
  ]);
  expect(await run(["check", "echo"])).toMatchObject({ code: 0, stdout: "ok echo\n" });
  expect(runDirs()).toEqual([]);
  expect((await run([".workflows/workflows/list.js"])).lines[1]).toBe("by path");
});

test.each([
  [["echo"], "missing work item"],
  [["echo", "a", "b"], "give the work item as one argument"],
  [["echo", "a", "--item", "b"], "give the work item as an argument or as --item, not both"],
  [["echo", "a", "--n", "1e3"], "--n must be a positive integer"],
  [["echo", "a", "--repo", "x"], "unknown option --repo"],
  [["show"], "missing run ID"],
])("%j is bad usage", async (args, error) => {
  const { run, runDirs } = user();
  const errorLines = [`workflows: ${error}`, expect.stringMatching(`^usage: workflows ${args[0]} <`)];
  expect(await run([...args, "--json"])).toMatchObject({ code: 2, stdout: "", errorLines });
  expect(runDirs()).toEqual([]);
});

test("an unknown name exits 2, and a missing file 1", async () => {
  const { run } = user();
  expect(await run(["nope"])).toMatchObject({ code: 2, stderr: "workflows: unknown command nope\n" });
  expect((await run(["./nope.js"])).code).toBe(1);
  expect((await run(["echo", "nope.md"])).code).toBe(1);
});

test("values stay as typed, and the status sets the exit code, also on resume", async () => {
  const { run } = user();
  expect((await run(["echo", "--model", "007", "--status", ""])).json).toEqual({
    item: "007",
    status: "",
    model: true,
  });
  const bad = await run(["--json", "echo", "--status=bad"], { input: "\uFEFF# From stdin\r\n" });
  expect([bad.code, bad.json.result.item]).toEqual([4, "# From stdin\n"]);
  expect(await run(["resume", bad.runId.slice(-8), "--json"])).toMatchObject({ code: 4, stdout: bad.stdout });
});

test("a failure names its line, and show draws the tree", async () => {
  const { run, cwd } = user();
  const { code, runId, errorLines } = await run(["parent"]);
  const failure = [
    expect.stringMatching(/^failed parent: child run \S+ failed: echo why; test -f go failed: why$/),
    "  at .workflows/workflows/child.js:2",
    `continue with: workflows resume ${runId}`,
  ];
  expect([code, errorLines]).toEqual([1, ["outer", "inner", ...failure]]);
  expect((await run(["show", runId])).lines.map((line) => line.replace(/ {2}\d+s$/, ""))).toEqual([
    `run ${runId} parent failed parent`,
    "  ✓ ok true",
    "outer",
    expect.stringMatching(/^ {2}✗ run child \S+$/),
    "    inner",
    "      ✗ sh echo why; test -f go",
    ...failure,
  ]);
  writeFileSync(join(cwd, "go"), "");
  expect((await run(["resume", runId])).code).toBe(0);
  expect((await run(["list"])).lines).toEqual([`${runId} parent done parent`]);
});

test.each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
  ["SIGHUP", 129],
])("%s ends the command's process and leaves the run resumable", async (signal, exit) => {
  const { run, start, cwd } = user();
  const live = start(["slow"]);
  const pid = await pidFrom(join(cwd, "pid"));
  live.child.kill(signal);
  const { code, runId, errorLines } = await live.done;
  expect([code, errorLines.at(-1), isAlive(pid)]).toEqual([
    exit,
    `interrupted; continue with: workflows resume ${runId}`,
    false,
  ]);
  writeFileSync(join(cwd, "go"), "");
  const resumed = await run(["resume", runId]);
  expect([resumed.lines, resumed.errorLines]).toEqual([[`run ${runId}`, "x"], ["two"]]);
});

test("Ctrl+C ends an endless loop", async () => {
  const { run, start, cwd, runDirs } = user();
  const live = start(["loop", "--json"]);
  await until(() => existsSync(join(cwd, "looping")));
  await until(async () => (await run(["show", runDirs()[0]])).stdout.includes("✓"));
  live.child.kill("SIGINT");
  const done = await live.done;
  expect([done.code, done.json.status, done.stderr]).toEqual([130, "interrupted", ""]);
});

test("list and show work beside a live run and a damaged one, and load no Pi", async () => {
  const { run, start, cwd, runsDir } = user();
  const damaged = (await run(["echo", "a"])).runId;
  writeFileSync(join(runsDir, damaged, "durable.sqlite"), "no database ".repeat(100));
  const live = start(["slow"]);
  await pidFrom(join(cwd, "pid"));
  const guard = `import { registerHooks } from "node:module";
    registerHooks({ resolve(name, context, next) { if (name.includes("pi-coding-agent")) process.exit(99); return next(name, context) } })`;
  const env = { NODE_OPTIONS: `--import ${pathToFileURL(join(tempDir({ "guard.mjs": guard }), "guard.mjs"))}` };
  expect((await run(["ship", "a"], { env, cwd: tempRepo() })).code).toBe(99);

  const listed = await run(["list", "--json"], { env });
  expect(listed.json).toMatchObject([{ workflow: "slow", status: "unfinished", state: "running", tokens: 0, cost: 0 }]);
  expect([listed.code, listed.errorLines]).toEqual([0, [expect.stringContaining(damaged)]]);
  const { runId } = listed.json[0];
  expect((await run(["show", runId.slice(-8), "--json"], { env })).json.calls).toMatchObject([
    { mark: "✓" },
    { mark: "◉" },
  ]);
  expect(await run(["show", damaged])).toMatchObject({ code: 1, stderr: expect.not.stringContaining("    at ") });
  expect(await run(["resume", runId])).toMatchObject({ code: 1, stderr: `workflows: run ${runId} is running\n` });
  const ambiguous = await run(["show", "2"]);
  for (const id of [runId, damaged]) expect(ambiguous.stderr).toContain(id);
  live.child.kill("SIGINT");
  await live.done;
});

test("a question exits 3, and the printed command answers it once", async () => {
  const { run } = user();
  const { code, lines } = await run(["ask"]);
  const command = /^answer with: workflows (.*) '<answer>'$/.exec(lines.at(-1))[1].split(" ");
  expect(code).toBe(3);
  expect((await run([...command, "yes"])).lines[1]).toBe("true");
  expect((await run([...command, "no"])).stderr).toMatch(/has its answer already/);
});
