import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startModelServer } from "../../../../test/support/model-server.ts";
import { until } from "../../../../test/support/processes.ts";
import { writeFiles } from "../../../../test/support/temp.ts";
import { project } from "../overnight/support.ts";

const HOLD = `touch "$GATE/pid"; until [ -e "$GATE/open" ] || [ ! -d "$GATE" ]; do sleep 0.05; done`;

async function withModel(...steps) {
  const server = await startModelServer();
  server.push(...steps);
  onTestFinished(server.close);
  return { ...project({ server, scripts: { talks: `return await agent("Go");` } }), server };
}

test("steer reaches the agent of a detached run before its next request", async () => {
  const user = await withModel({ tools: [{ name: "bash", input: { command: HOLD } }] }, { text: "done" });
  const { runId } = await user.run(["talks", "--detach"]);
  await user.atGate();
  expect((await user.run(["steer", runId, "Use", "tabs"])).code).toBe(2);
  const steered = await user.run(["steer", runId.slice(-8), "--call", "#2", "--", "--force is wrong"]);
  expect(steered.lines).toEqual([`steered ${runId}; the agent of call 2 gets it before its next request`]);
  user.open();
  expect((await user.run(["wait", runId])).code).toBe(0);
  expect(user.server.requests.map(({ userTexts }) => userTexts.join().includes("--force is wrong"))).toEqual([
    false,
    true,
  ]);
});

test("a question that is open beside a working branch is printed, and its command answers it", async () => {
  const both = `const [n] = await Promise.all([input("How many?", { schema: { type: "integer" } }), sh('${HOLD}')]); return n + 1;`;
  const user = project({ scripts: { both } });
  const run = user.start(["both"]);
  await until(() => run.stderr().includes("answer with: "));
  const answer = /answer with: workflows (.*) '<answer>'/.exec(run.stderr())[1].split(" ");
  expect(await user.run([...answer, "some"])).toMatchObject({ code: 1, stdout: "" });
  expect((await user.run([...answer, "2", "--budget", "1"])).stderr).toContain("is running");
  const taken = await user.run([...answer, "2", "--json", "--detach"]);
  expect([taken.code, taken.json]).toEqual([0, { runId: taken.runId, status: "running", answered: 1 }]);
  user.open();
  expect((await run.done).lines.at(-1)).toBe("3");
});

test("resume --all continues what a kill or a shutdown interrupted, and not what the user stopped", async () => {
  const user = project();
  const ids = {};
  for (const signal of ["SIGKILL", "SIGTERM", "SIGINT"]) {
    rmSync(join(user.gate, "pid"), { force: true });
    const run = user.start(["gated", signal]);
    await until(() => existsSync(join(user.gate, "pid")));
    run.child.kill(signal);
    ids[signal] = (await run.done).runId;
  }
  const { code, lines } = await user.run(["resume", "--all"]);
  expect([code, lines.toSorted()]).toEqual([0, [`run ${ids.SIGKILL}`, `run ${ids.SIGTERM}`].sort()]);
  expect((await user.run(["resume", "--all", "--json"])).json).toEqual([]);
  user.open();
  for (const signal of ["SIGKILL", "SIGTERM"])
    expect((await user.run(["wait", ids[signal]])).lines[1]).toBe(`got ${signal}`);
});

test("after the same failure twice, the advice is no plain resume, and it works", async () => {
  const user = project({ scripts: { throws: `await sh("true");\nthrow new Error("typo");` } });
  const first = await user.run(["throws"]);
  expect(first.errorLines.at(-1)).toBe(`continue with: workflows resume ${first.runId}`);
  const second = await user.run(["resume", first.runId]);
  expect(second.stderr).not.toMatch(new RegExp(`resume ${first.runId}$`, "m"));
  expect((await user.run(["resume", first.runId, "--json"])).json.advice).toMatchObject([{ flags: "--reload" }]);
  writeFiles(user.cwd, { ".workflows/workflows/throws.js": `await sh("true"); return "mended";` });
  const advised = /throws\.js, and continue with: workflows (.*)/.exec(second.stderr)[1].split(" ");
  expect((await user.run(advised)).lines.at(-1)).toBe("mended");
});
