// The built library runs in processes of its own, on the real Pi SDK, so these tests need `pnpm build` first.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { agentDir, startModelServer } from "../../../../test/support/model-server.ts";
import { isAlive } from "../../../../test/support/processes.ts";
import { shipHandler, shipTurn } from "../../../../test/support/ship-script.ts";
import { git, tempDir, tempRepo } from "../../../../test/support/temp.ts";
import { interruptedRuns, readOutcome } from "../../src/index.ts";

const SEED = Number(process.env.SOAK_SEED ?? 1);

/** It starts a ship or resumes one. Its clock skips waits, and moves on by the milliseconds of each message. */
const RUNNER = `
  const [library, runsDir, runId] = process.argv.slice(1);
  const { resumeRun, startRun } = await import(new URL("index.js", library));
  const clock = (await import(new URL("testing.js", library))).testClock({ skipsWaits: true });
  const controller = new AbortController();
  process.on("SIGTERM", () => controller.abort("shutdown")).on("message", (ms) => clock.advance(ms));
  const onEvent = (event) => process.send(event);
  const options = { runsDir, clock, onEvent, unattended: true, signal: controller.signal };
  const args = { item: "Greet", check: 'sh "$GATE" check' };
  await (runId ? resumeRun(runId, options) : startRun("ship", { ...options, args }));
  process.send({}, () => process.exit());`;

/** Every command of the run reports here, and waits until it is let go. */
const GATE = 'touch "$0.$1.$$"; while [ -e "$0.$1.$$" ]; do sleep 0.02; done';

const REFUSALS = {
  limit: { status: 429, type: "rate_limit_error", message: "slow down", headers: { "retry-after": "3600" } },
  overload: { status: 529, type: "overloaded_error", message: "Overloaded" },
  outage: { cut: "headers" },
  cut: { cut: true },
};

/** Ships one item in two rounds. Each request, agent's command and check takes the next of its list of `faults`. */
async function night(cwd, faults) {
  const runsDir = tempDir();
  const gates = tempDir({ gate: GATE });
  const commands = Object.fromEntries(["plan", "implement", "review"].map((step) => [step, 'sh "$GATE" command']));
  const handler = shipHandler({ commands });
  const seen = { answered: [], conclusions: [], events: [], pids: new Set(), attempts: 0 };
  let runner = null;
  let runId = "";

  function strike(fault, group) {
    if (fault === "shutdown" && group) process.kill(-group, "SIGTERM");
    if (fault === "hang") runner.send(30 * 60_000);
    else runner.kill(fault === "kill" ? "SIGKILL" : "SIGTERM");
  }

  // The base is checked beside the planner. A fault there would catch a reply on its way, which may be asked for again.
  const baseChecked = Promise.withResolvers();
  const server = await startModelServer(async (request) => {
    const asker = runner;
    await baseChecked.promise;
    if (asker !== runner) return { hang: "headers" };
    const fault = faults.request.shift();
    if (fault in REFUSALS) return REFUSALS[fault];
    if (fault) return strike(fault) ?? { hang: "headers" };
    const reply = handler(request);
    const { step, round } = shipTurn(request.userTexts);
    seen.answered.push(
      JSON.stringify(request.body.messages, (key, value) => (key === "cache_control" ? undefined : value)),
    );
    if (reply.text || reply.tools[0].name === "respond") seen.conclusions.push(`${step} ${round}`);
    return reply;
  });
  const gatekeeper = setInterval(() => {
    for (const file of readdirSync(gates)) {
      const [, kind, pid] = file.split(".");
      if (!pid || seen.pids.has(pid)) continue;
      seen.pids.add(pid);
      const fault = faults[kind].shift();
      if (fault) strike(fault, groupOf(pid));
      else rmSync(join(gates, file));
    }
  }, 10);
  onTestFinished(() => {
    clearInterval(gatekeeper);
    runner.kill("SIGKILL");
    return server.close();
  });

  const env = {
    ...process.env,
    PI_CODING_AGENT_DIR: agentDir(server, { retry: { maxRetries: 0, provider: { maxRetries: 0 } } }),
    GATE: join(gates, "gate"),
    GIT_AUTHOR_DATE: "2026-01-01T00:00:00Z",
    GIT_COMMITTER_DATE: "2026-01-01T00:00:00Z",
  };
  const library = new URL("../../dist/", import.meta.url).href;
  do {
    const argv = ["--input-type=module", "-e", RUNNER, library, runsDir, runId];
    runner = spawn(process.execPath, argv, { cwd, env, stdio: ["ignore", "ignore", "inherit", "ipc"] });
    runner.on("message", (event) => {
      seen.events.push(event);
      const isCheck = seen.events.some(({ id, kind }) => id === event.id && kind === "check");
      if (isCheck && event.type === "call-ended" && event.state === "succeeded") baseChecked.resolve();
    });
    await once(runner, "close");
    seen.attempts++;
    runId = seen.events.find(({ type }) => type === "run-started").runId;
  } while (interruptedRuns({ runsDir }).length > 0);
  return { ...seen, outcome: readOutcome(runId, { runsDir }), commit: git(cwd, "rev-parse", `ship/${runId}`) };
}

function groupOf(pid) {
  return Number(execFileSync("ps", ["-o", "pgid=", "-p", pid], { encoding: "utf8" }));
}

/** The faults in the order of the seed, with `calm` undisturbed turns among them. */
async function shuffled(faults, calm) {
  const all = [...faults, ...Array(calm).fill(undefined)];
  return (await fc.sample(fc.shuffledSubarray(all, { minLength: all.length }), { seed: SEED, numRuns: 1 }))[0];
}

test("a night of kills, shutdowns, limits, outages and hanging commands ends in the commit of a calm run", async () => {
  const cwd = tempRepo();
  const calm = await night(cwd, { request: [], command: [], check: [] });
  expect(calm.outcome).toMatchObject({ status: "finished", result: { status: "shipped", rounds: 2, checked: true } });

  const faults = {
    request: await shuffled(
      ["kill", "kill", "shutdown", "limit", "limit", "overload", "overload", "outage", "cut"],
      14,
    ),
    command: await shuffled(["hang", "hang", "kill", "shutdown"], 1),
    check: await shuffled(["kill", "shutdown"], 2),
  };
  const rough = await night(cwd, faults);
  expect(rough.outcome.error).toBeUndefined();
  expect(Object.values(faults).flat().filter(Boolean)).toEqual([]);
  expect(rough.outcome).toMatchObject({ status: "finished", result: { rounds: 2, checked: true } });
  expect(rough.commit).toBe(calm.commit);
  expect(rough.conclusions).toEqual(calm.conclusions);
  expect(new Set(rough.answered).size).toBe(rough.answered.length);
  expect(rough.events.filter(({ type }) => type === "paused").length).toBeGreaterThanOrEqual(6);
  expect(rough.attempts).toBeGreaterThan(5);
  expect([...rough.pids].filter(isAlive)).toEqual([]);
}, 300_000);
