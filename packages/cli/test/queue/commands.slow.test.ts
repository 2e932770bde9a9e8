import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { cli } from "../../../../test/support/cli.ts";
import { fakeGh } from "../../../../test/support/fake-gh.ts";
import { PASSWORD } from "../../../../test/support/postgres.ts";
import { isAlive, pidFrom, until } from "../../../../test/support/processes.ts";
import { shipHandler } from "../../../../test/support/ship-script.ts";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { textIn } from "../report/text.ts";
import { repeated, requestNames, team } from "./pool.ts";

const script = (body) => `export const meta = { description: "A test." };\n${body}\n`;
const ASKS = script(`
  await sh("echo before > note.txt");
  const name = await input("Who is it for?");
  return { report: [await sh(["sh", "-c", 'echo "$1" >> note.txt; cat note.txt', "sh", name])] };`);
const TYPED = `import { createStep, createWorkflow } from "@workflows/core/flow";
export default createWorkflow({ name: "typed" }).then(createStep({ name: "one", run: () => 1 })).commit();`;

test("a waiting run holds no worker, and is answered, read and pulled from another machine", async () => {
  const { user, elsewhere, worker, enqueue } = await team({ files: { "asks.js": ASKS } });
  const [first, second] = [await enqueue("./asks.js"), await enqueue("./asks.js")];
  const only = await worker();
  await only.says(`${second} waiting`);
  const other = elsewhere();

  const waited = await other.run(["wait", first.slice(-8)]);
  expect([waited.code, waited.stdout]).toEqual([3, expect.stringContaining("Who is it for?")]);
  expect((await other.run(["stop", second])).stdout).toContain(`cancelled ${second}`);
  const states = (await other.run(["list", "--json"])).json.map(({ runId, state }) => [runId, state]);
  expect(Object.fromEntries(states)).toEqual({ [first]: "waiting", [second]: "interrupted" });

  expect((await other.run(["resume", first, "--answer", "Zoë"])).lines).toEqual([`run ${first}`]);
  const followed = await user.run(["log", first, "--follow"]);
  expect(followed.stdout).toMatch(/before\n\s*Zoë[\s\S]*state: done/);
  expect((await user.run(["resume", first])).lines).toEqual([`run ${first}`, "before", "Zoë"]);

  const diff = /with: git (diff .*)/.exec((await other.run(["pull", first])).stdout)[1];
  expect(git(other.cwd, ...diff.split(" "))).toContain("+before\n+Zoë");
  expect([user.runDirs(), other.runDirs(), git(other.cwd, "status", "--porcelain")]).toEqual([[], [first], ""]);

  expect((await other.run(["delete", first])).stderr).toContain("only copy");
  await other.run(["delete", first, "--force"]);
  expect((await user.run(["show", first])).stderr).toMatch(/no run .* or in the queue/);
});

test("a script's failure waits for resume, and stop ends a live run's processes", async () => {
  const dir = tempDir();
  const flaky = script(`
    await sh("echo ran >> '${dir}/first'");
    await sh("echo ran >> '${dir}/second'; test -e '${dir}/fixed'");
    await sh("echo $$ > '${dir}/pid'; sleep 600");`);
  const { user, worker, enqueue, sql } = await team({ files: { "flaky.js": flaky } });
  const runId = await enqueue("./flaky.js");
  expect((await user.run(["stop", runId])).stdout).toContain(`stopped ${runId}`);
  await worker();
  await user.run(["resume", runId]);

  expect((await user.run(["wait", runId])).code).toBe(1);
  const jobs = "select state, retry_count from workflows_jobs.job order by created_on";
  await until(async () => (await sql(jobs)) === "cancelled|0\ncompleted|0");
  writeFiles(dir, { fixed: "" });
  await user.run(["resume", runId]);
  const pid = await pidFrom(join(dir, "pid"));
  expect((await user.run(["resume", runId])).stderr).toContain("is running");

  expect((await user.run(["stop", runId, "--json"])).json).toEqual({ runId, was: "running", state: "interrupted" });
  expect(isAlive(pid)).toBe(false);
  expect(["first", "second"].map((name) => readFileSync(join(dir, name), "utf8"))).toEqual(["ran\n", "ran\nran\n"]);
});

test("a reload takes the script from the clone of whoever resumes", async () => {
  const says = (word) => script(`await sh("echo ${word} >> said"); return await sh("cat said");`);
  const { user, elsewhere, worker, enqueue } = await team({ files: { "says.js": says("one") } });
  const [runId] = await Promise.all([enqueue("./says.js"), worker()]);
  expect((await user.run(["wait", runId])).lines.at(-1)).toBe("one");
  rmSync(user.cwd, { recursive: true });

  for (const word of ["two", "three"]) {
    const other = elsewhere();
    writeFiles(other.cwd, { "says.js": says(word) });
    expect((await other.run(["resume", runId, "--reload"])).code).toBe(0);
    expect((await other.run(["wait", runId])).lines).toEqual([`run ${runId}`, word]);
    rmSync(other.cwd, { recursive: true });
  }
});

test("a campaign on a repository that is given by name is shown as a page with its patches, and pulled", async () => {
  const handler = shipHandler({ answers: { verdict: "SHIP", split: { items: ["First"] } } });
  const { user, worker, remote, pulled } = await team({ handler });
  const outside = { cwd: tempDir(), env: { PATH: fakeGh({ "owner/name": remote }).PATH } };
  const args = ["campaign", "A goal", "--repo", "owner/name", "--queue"];
  const [{ runId }] = await Promise.all([user.run(args, outside), worker()]);

  expect((await user.run(["wait", runId])).stdout).toContain("done A goal in 1 items");
  await user.run(["show", runId, "--html", "run.html"], outside);
  const page = readFileSync(join(outside.cwd, "run.html"), "utf8");
  expect(textIn(page, "rounds")).toContain("+ round 1");
  expect(page).not.toContain("is gone");
  expect(page).toContain(`Branch <code>campaign/${runId}</code></li>`);
  expect((await pulled(runId)).subjects).toEqual(["First"]);
});

test("a worker opens the pull request, and the queue's URL reaches no agent, output or store", async () => {
  const gh = fakeGh();
  const handler = shipHandler({ answers: { verdict: "SHIP" }, commands: { plan: "env" } });
  const { user, worker, enqueue, sql, server, remote } = await team({ handler, workerEnv: { PATH: gh.PATH } });
  const running = await worker();
  const runId = await enqueue("ship", "Add a greeting", "--pr", "--setup", "env");
  const waited = await user.run(["wait", runId]);

  expect(waited.stdout).toContain("pull request https://github.example/owner/name/pull/1");
  expect(gh.pullRequests()).toMatchObject([{ head: `ship/${runId}`, title: "Add a greeting" }]);
  expect(git(remote, "log", "--format=%s", `main..ship/${runId}`)).toBe("Add a greeting");
  const stored = (await sql("select encode(journal, 'hex'), encode(disk, 'hex') from workflows.checkpoints"))
    .match(/[0-9a-f]+/g)
    .map((hex) => gunzipSync(Buffer.from(hex, "hex")).toString());
  const seen = [JSON.stringify(server.requests), stored.join(), (await user.run(["log", runId, "--full"])).stdout];
  for (const text of seen) expect(text).toContain("WORKFLOWS_RUN_ID=");
  for (const text of [...seen, running.stdout(), running.stderr()]) expect(text).not.toContain(PASSWORD);
});

test("a stopped ship gets more rounds and a redo, and pull follows its rewritten branch", async () => {
  const { user, worker, enqueue, server } = await team();
  await worker();
  const runId = await enqueue("ship", "Add a greeting", "--rounds", "1");
  const branch = `ship/${runId}`;
  const outcome = async () => (await user.run(["wait", runId, "--json"])).json.result;
  expect((await outcome()).status).toBe("stopped");
  await user.run(["pull", runId]);
  expect((await user.run(["resume", runId, "--pr"])).stderr).toContain("add --reload");
  expect((await user.run(["resume", runId, "--rounds", "2", "--model", "anthropic/none"])).stderr).toContain(
    "unknown model",
  );

  await user.run(["resume", runId, "--rounds", "2"]);
  expect((await outcome()).status).toBe("shipped");
  expect(repeated(requestNames(server))).toEqual([]);
  await user.run(["pull", runId]);
  expect(git(user.cwd, "log", "--format=%s", `main..${branch}`)).toBe("Add a greeting");

  git(user.cwd, "switch", "--quiet", branch);
  git(user.cwd, "commit", "--quiet", "--allow-empty", "--message", "Mine");
  git(user.cwd, "switch", "--quiet", "main");
  const judge = (await user.run(["show", runId, "--json"])).json.calls.find(({ label }) => label === "judge");
  await user.run(["resume", runId, "--from", String(judge.id)]);
  expect((await outcome()).status).toBe("shipped");
  expect(repeated(requestNames(server))).toEqual([expect.stringContaining("judge")]);
  expect((await user.run(["pull", runId])).stderr).toContain("has commits of its own");
  expect(git(user.cwd, "log", "-1", "--format=%s", branch)).toBe("Mine");
});

test("what no worker could run is refused with the remedy, and nothing is queued", async () => {
  const { user, url, sql, worker, disk } = await team({ files: { "asks.js": ASKS } });
  const refusal = async (who, args, options) => {
    const { code, stdout, stderr } = await who.run(args, options);
    expect([code, stdout]).toEqual([1, ""]);
    expect(stderr).not.toMatch(new RegExp(`${PASSWORD}|\\n\\s+at `));
    return stderr;
  };
  const ask = ["./asks.js", "--queue"];
  const withUrl = (WORKFLOWS_QUEUE) => refusal(user, ask, { env: { WORKFLOWS_QUEUE } });

  expect(await withUrl("")).toContain("set WORKFLOWS_QUEUE");
  expect(await withUrl(url.replace("postgres:", "mysql:"))).toContain("not a Postgres URL");
  expect(await withUrl(url.replace(PASSWORD, `${PASSWORD}/#`))).toContain("%-encoded");
  expect(await withUrl(url.replace(PASSWORD, `${PASSWORD}!`))).toContain("password authentication failed");
  expect(await refusal(user, ask, { cwd: tempDir({ "asks.js": ASKS }) })).toContain("workers can clone");
  expect(await refusal(user, ask, { cwd: tempRepo({ "asks.js": ASKS }) })).toContain("has no remote");
  expect(await refusal(user, ["ship", "It", "--queue", "--model", "anthropic/none"])).toContain("unknown model");
  git(user.cwd, "commit", "--quiet", "--allow-empty", "--message", "Not pushed");
  expect(await refusal(user, ask)).toMatch(/base commit \w+ is not in .*; push it first/);
  writeFiles(user.cwd, { "typed.workflow.ts": TYPED });
  expect(await refusal(user, ["./typed.workflow.ts", "--queue"])).toContain("typed workflow");
  expect(await sql("select count(*) from workflows.runs")).toBe("0");

  await worker();
  expect(await refusal(user, ["worker"])).toContain(`workflows worker --runs-dir '${disk}'`);
});

test("local runs work while the queue is away, and nothing of theirs sees its URL", async () => {
  const { url } = await team();
  const dir = tempDir({ "hello.js": script(`return await sh("echo hello $WORKFLOWS_QUEUE");`) });
  const user = cli(dir, { env: { WORKFLOWS_QUEUE: `${url}_missing` } });
  const { runId, lines } = await user.run(["./hello.js"]);

  expect(lines.at(-1)).toBe("hello");
  expect(await user.run(["show", runId])).toMatchObject({ code: 0, stderr: "" });
  const listed = await user.run(["list"]);
  expect([listed.stdout, listed.stderr]).toEqual([
    expect.stringContaining(runId),
    expect.stringContaining("not listed"),
  ]);
});

test("without pg-boss local runs work, and the queue says what to install", async () => {
  const hide = `process.getBuiltinModule("node:module").registerHooks({
    resolve: (name, context, next) => next(name === "pg-boss" ? "pg-boss-is-not-installed" : name, context),
  });`;
  const dir = tempDir({ "hello.js": script(`return "hello";`), "hide.cjs": hide });
  const user = cli(dir, { env: { NODE_OPTIONS: "--require ./hide.cjs" } });

  expect((await user.run(["./hello.js"])).lines.at(-1)).toBe("hello");
  expect(await user.run(["list"])).toMatchObject({ code: 0, stderr: "" });
  const { code, stderr } = await user.run(["worker"], { env: { WORKFLOWS_QUEUE: (await team()).url } });
  expect([code, stderr]).toEqual([1, expect.stringContaining("npm install --global pg-boss")]);
});
