// The built command on the real Claude Code and Codex, with a scripted model.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { agentPrograms, PROGRAMS } from "../../../test/support/agent-programs.ts";
import { cli } from "../../../test/support/cli.ts";
import { onAnyAgent } from "../../../test/support/lent-tools.ts";
import { startModelServer } from "../../../test/support/model-server.ts";
import { isAlive, until } from "../../../test/support/processes.ts";
import { shipHandler, shipTurn } from "../../../test/support/ship-script.ts";
import { git, tempDir, tempRepo } from "../../../test/support/temp.ts";
import { heldAt, team } from "./queue/pool.ts";

const ONE_ROUND = { answers: { verdict: "SHIP" } };

/** A user without credentials for Pi. */
async function setUp(handler, { files, ...options } = {}) {
  const server = await startModelServer(onAnyAgent(handler));
  onTestFinished(() => server.close());
  const programs = agentPrograms(server, options);
  const user = cli(tempRepo({ "README.md": "# Sample\n", ...files }), {
    env: { ...programs.env, CODEX_HOME: join(programs.home, ".codex") },
  });
  const living = () => readFileSync(programs.started, "utf8").trim().split("\n").filter(isAlive);
  return { ...user, server, living, home: programs.home };
}

const placeOf = ({ userTexts, toolResults }) => {
  const { subject, step, round } = shipTurn(userTexts);
  return `${subject}: ${step} ${round}, after ${toolResults.length} tools`;
};

describe.each(Object.entries(PROGRAMS))("with only %s", (name, { agent }) => {
  const model = `${agent}/default`;

  test("the error offers it, and init and ship give a commit, with every command confined", async () => {
    const command = () =>
      `cat '${user.home}/.codex/config.toml'; touch '${user.cwd}/made'; git branch stray; echo ended`;
    const user = await setUp(shipHandler({ ...ONE_ROUND, commands: { implement: command } }), { only: [name] });
    const refused = await user.run(["ship", "Add a greeting"]);
    expect([refused.code, user.runDirs()]).toEqual([1, []]);
    expect(refused.stderr).toContain(`you are logged in to, with --model ${model}\n`);

    expect((await user.run(["init"])).stderr).toContain(model);
    const { code, stderr, runId } = await user.run(["ship", "Add a greeting", "--title", "Greet"]);

    expect(code, stderr).toBe(0);
    expect(git(user.cwd, "show", `ship/${runId}:add-a-greeting.txt`)).toBe("round 1");
    expect([existsSync(join(user.cwd, "made")), git(user.cwd, "branch", "--list", "stray")]).toEqual([false, ""]);
    const log = (await user.run(["log", runId, "--full"])).stdout;
    expect(log).toMatch(/tool write.*add-a-greeting\.txt.*bash gave.*ended.*respond/s);
    expect(log).not.toContain("model_provider");
    expect(user.living()).toEqual([]);
  });

  test("ship, revise and a backlog come through kills, and ask nothing twice", async () => {
    const files = ({ subject, prompt }) => ({ [`${subject}.txt`]: prompt.includes("Louder") ? "HELLO\n" : "hello\n" });
    const ship = shipHandler({ ...ONE_ROUND, files });
    const killed = new Set();
    const answered = [];
    const running = {};
    const user = await setUp(
      (request) => {
        const place = `${running.command} ${placeOf(request)}`;
        // These are in the middle of a turn, and in a later turn of a session.
        if (!/implement \d+, after 1|verdict/.test(place) || killed.has(place))
          return answered.push(shipTurn(request.userTexts).step) && ship;
        killed.add(place);
        running.child.kill("SIGKILL");
        return { hang: true };
      },
      { only: [name], files: { "todo/1.md": "One\n" } },
    );
    async function throughKills(...args) {
      const before = user.runDirs();
      for (let next = [...args, "--model", model], runId = null; ; next = ["resume", runId]) {
        const result = await Object.assign(running, user.start(next), { command: args[0] }).done;
        runId ??= result.runId ?? user.runDirs().find((id) => !before.includes(id));
        await until(() => user.living().length === 0);
        if (result.signal === "SIGKILL") continue;
        expect(result.code, result.stderr).toBe(0);
        return runId;
      }
    }

    const shipped = await throughKills("ship", "Greet");
    expect(git(user.cwd, "show", `ship/${shipped}:Greet.txt`)).toBe("hello");
    await throughKills("revise", shipped, "Louder");
    expect(git(user.cwd, "show", `ship/${shipped}:Greet.txt`)).toBe("HELLO");
    await throughKills("backlog", "todo");
    const subjects = git(user.cwd, "log", "--branches", "--format=%s").split("\n");
    expect(subjects.sort()).toEqual(["Greet", "One", "Start"]);
    expect(killed.size).toBe(6);
    // A program that waits for its next turn must send nothing when the runner dies, either.
    const round = ["implement", "implement", "review", "verdict", "judge"];
    const item = ["plan", "plan challenge", "plan handoff", ...round];
    expect(answered).toEqual([...item, ...round, ...item]);
  });
});

test("init limits the requests of a model that has no price, so that a run can start", async () => {
  const user = await setUp({ text: "Hello." }, { only: ["codex"], codexConfig: 'model = "gpt-9"' });
  expect((await user.run(["init"])).stderr).toContain('set "maxRequests" for each run and no "budget"');
  const config = JSON.parse(readFileSync(join(user.cwd, ".workflows/config.json"), "utf8"));
  expect([config.budget, config.maxRequests]).toEqual([undefined, 500]);
  const { code, stdout } = await user.run(["doctor"]);
  expect(code, stdout).toBe(0);
});

test("one program writes and the other reviews, and by default neither's commands can write the checkout or its Git", async () => {
  const command = () => `touch '${user.cwd}/made'; git branch stray; echo ended`;
  const models = { implementer: "claude-code/opus", reviewer: "codex/default" };
  const files = { ".workflows/config.json": JSON.stringify({ models, budget: 5 }) };
  const user = await setUp(shipHandler({ commands: { implement: command, review: command } }), { files });
  const { code, stderr, runId } = await user.run(["ship", "Add a greeting"]);

  expect(code, stderr).toBe(0);
  const agentsOf = (step) =>
    new Set(user.server.requests.flatMap(({ userTexts, agent }) => (shipTurn(userTexts).step === step ? agent : [])));
  const agents = ["plan", "implement", "review", "judge"].flatMap((step) => [...agentsOf(step)]);
  expect(agents).toEqual(["claude-code", "claude-code", "codex", "claude-code"]);
  expect(stderr.match(/\S+(?= at list prices)/g).sort()).toEqual(["claude-code/opus", "codex/default"]);
  expect(stderr).toContain("so this run uses the config's model for implementer in its place, claude-code/opus");
  expect([existsSync(join(user.cwd, "made")), git(user.cwd, "branch", "--list", "stray")]).toEqual([false, ""]);
  const report = join(tempDir(), "report.html");
  await user.run(["show", runId, "--html", report]);
  expect(readFileSync(report, "utf8")).toMatch(/Tool write.*Result of bash.*Read-only file system/s);
});

test("a queued run needs the programs only on its workers, and another takes over a turn with none of the first one's files", async () => {
  const hold = heldAt("verdict", 1, ONE_ROUND);
  const workerEnv = {};
  const pool = await team({
    handler: onAnyAgent(hold.handler),
    workerEnv,
    files: {
      ".workflows/config.json": '{ "models": { "implementer": "claude-code/default", "reviewer": "codex/default" } }',
    },
  });
  Object.assign(workerEnv, agentPrograms(pool.server).env);
  const first = await pool.worker();
  const runId = await pool.enqueue("ship", "Add a greeting");
  await hold.reached;
  first.child.kill("SIGTERM");
  await first.done;
  Object.assign(workerEnv, agentPrograms(pool.server).env);
  await pool.worker();

  expect((await pool.user.run(["wait", runId])).code).toBe(0);
  expect((await pool.pulled(runId)).read("add-a-greeting.txt")).toBe("round 1");
  const steps = pool.server.requests.map(({ userTexts, agent }) => `${shipTurn(userTexts).step} ${agent}`);
  expect(steps.slice(-6)).toEqual([
    "implement claude-code",
    "implement claude-code",
    "review codex",
    "verdict codex",
    "verdict codex",
    "judge pi",
  ]);
});
