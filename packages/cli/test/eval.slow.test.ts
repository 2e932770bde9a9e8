import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cli } from "../../../test/support/cli.ts";
import { startModelServer } from "../../../test/support/model-server.ts";
import { git, tempDir } from "../../../test/support/temp.ts";
import { nameIn, project, solution } from "../../optimize/test/history.ts";
import { traces } from "../../optimize/test/support.ts";
import { terminal } from "./overnight/support.ts";
import { heldAt, repeated, requestNames, team } from "./queue/pool.ts";
import { textIn } from "./report/text.ts";

const SOLVES = { files: ({ prompt }) => solution(nameIn(prompt)), answers: { verdict: "SHIP" } };

async function userOf(repo, handler) {
  const server = await startModelServer(handler);
  onTestFinished(server.close);
  return { server, user: cli(repo, { server }) };
}

test.each([[[]], [["--confine"]]])("with %j, no tool of an agent finds the answer or the tests", async (flags) => {
  const [repo, items] = [project(["a", "b"]), tempDir()];
  const other = join(tempDir(), "other");
  git(repo, "worktree", "add", "--quiet", "--detach", other);
  const [started, looked, results] = [Promise.withResolvers(), Promise.withResolvers(), []];
  const { user } = await userOf(repo, async ({ userTexts, lastToolResults }) => {
    const done = { tools: [{ name: "respond", input: { answer: { text: "Done.", notes: [] } } }] };
    // The run of b starts from the commit that answers a, and stays until a has looked.
    if (nameIn(userTexts[0]) === "b") {
      started.resolve();
      return looked.promise.then(() => done);
    }
    if (results.push(...lastToolResults) > 0) {
      looked.resolve();
      return done;
    }
    await started.promise;
    const places = [repo, other, items, user.runsDir];
    const command = `grep -rsa -e the-answer -e tests-from '${places.join("' '")}'; git log --all --format=%s
      cat '/proc/${process.pid}/root${repo}/src/a.txt'; git -C '${repo}' show HEAD; printf 'the-%s-a\\n' answer > src/a.txt && git add src && git commit -qm Mine && echo committed`;
    const tools = [
      { name: "bash", input: { command } },
      { name: "read", input: { path: join(repo, "src/a.txt") } },
      { name: "read", input: { path: join(items, readdirSync(items)[0]) } },
      ...places.map((path) => ({ name: "grep", input: { pattern: "the-answer", path } })),
      { name: "read", input: { path: "tests/start_test.sh" } },
    ];
    return { tools };
  });
  await user.run(["wait", (await user.run(["eval", "--write", items, "--detach"])).runId]);
  const { json, stderr } = await user.run([
    "eval",
    "--items",
    items,
    "--candidate",
    "bare",
    "--budget",
    "5",
    "--json",
    ...flags,
  ]);
  expect(json.result?.limits[1], stderr).toContain("were hidden from the agents");
  expect(json.result.candidates[0]).toMatchObject({ tasks: 2, solved: 1 });
  expect(results[0].text).toMatch(/^Start\n.*committed/s);
  expect(results.at(-1).text).toContain("true");
  expect(JSON.stringify(results)).not.toMatch(/the-answer|tests-from|Add a/);
});

test("it survives a kill, pays for nothing twice, and its page leads from each task to the run", async () => {
  const repo = project(["a", "b"]);
  const [before, held] = [traces(repo), heldAt("judge", 0, SOLVES)];
  const { user, server } = await userOf(repo, held.handler);
  const unknown = await user.run(["eval", "--candidate", "ship", "--candidate", "typo=anthropic/nothing"]);
  expect([unknown.stderr, server.requests]).toEqual([expect.stringContaining("anthropic/nothing"), []]);

  const running = user.start([
    "eval",
    "--candidate",
    "bare",
    "--candidate",
    "own=--no-evidence",
    "--budget",
    "5",
    "--parallel",
    "1",
  ]);
  await held.reached;
  running.child.kill("SIGKILL");
  const { runId } = await running.done;
  held.release();
  const { lines, stderr } = await user.run(["resume", runId]);
  expect(lines.join("\n"), stderr).toMatch(/bare: solved 2 of 2, for \$0\.\d+ and \d+ s each\n.*own: solved 2 of 2/s);
  // Each bare makes two requests and each ship eight, and one was in flight.
  expect(server.requests).toHaveLength(2 * (2 + 8) + 1);
  expect(JSON.stringify(server.requests)).not.toContain("hidden-test");
  expect(traces(repo)).toEqual(before);

  const file = join(tempDir(), "run.html");
  await user.run(["show", runId, "--html", file]);
  const page = readFileSync(file, "utf8");
  expect(textIn(page, "candidates")).toMatch(/mean cost of a task .*bare 2 of 2/);
  expect(textIn(page, "tasks")).toContain("Add b solved solved Add a solved solved");
  const targets = [...page.matchAll(/href="#(ship-\d+)"><span class="badge good">solved/g)].map(([, id]) => id);
  expect(new Set(targets.filter((id) => page.includes(`id="${id}"`))).size).toBe(4);
  expect((await user.run(["delete", runId])).code).toBe(0);
});

test("it asks for the budget on a terminal, refuses to detach without one, and no fallback model stands in for a candidate", async () => {
  const limited = { status: 429, type: "rate_limit_error", headers: { "retry-after": "3600" } };
  const { user, server } = await userOf(project(["a"], { fallbackModel: "anthropic/claude-haiku-4-5" }), limited);
  const { code, stderr } = await user.run(["eval", "--detach"]);
  expect([code, stderr, user.runDirs()]).toEqual([1, expect.stringContaining("add --budget <usd>"), []]);

  const screen = terminal(user, ["eval", "--candidate", "bare"], { columns: 200 });
  await screen.shows("How many US dollars");
  expect([screen.text(), server.requests]).toEqual([expect.stringContaining("1 task with 1 candidate: 1 run"), []]);
  screen.type("$2.50\r");
  const { text } = await screen.done;
  expect([...new Set(server.requests.map(({ model }) => model))]).toEqual(["claude-opus-5-5"]);
  expect(text).toMatch(/wait for the provider with: .*resume \S+ --patience 8h/);
  expect(text).not.toMatch(/--(fallback-)?model/);
});

test("on the queue, another worker takes over a task that is half done", async () => {
  const held = heldAt("review", 1, SOLVES);
  const { user, remote, worker, enqueue, server, disk } = await team({ handler: held.handler });
  git(project(["a", "b"]), "push", "--quiet", "--force", remote, "main");
  git(user.cwd, "fetch", "--quiet");
  git(user.cwd, "reset", "--quiet", "--hard", "origin/main");
  expect((await user.run(["eval", "--queue"])).stderr).toContain("add --budget <usd>");
  const first = await worker();
  const runId = await enqueue("eval", "--budget", "5", "--parallel", "1", "--no-evidence");
  await held.reached;
  first.child.kill("SIGTERM");
  await first.done;
  rmSync(disk, { recursive: true });
  await worker();
  const { stdout, stderr } = await user.run(["wait", runId]);
  expect(stdout, stderr).toContain("ship: solved 2 of 2");
  expect(repeated(requestNames(server)).filter((name) => /plan|implement/.test(name))).toEqual([]);
});
