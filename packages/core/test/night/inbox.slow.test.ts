import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { until } from "../../../../test/support/processes.ts";
import { writeFiles } from "../../../../test/support/temp.ts";
import { runPaths } from "../../src/base/paths.ts";
import { answerRun, steerRun } from "../../src/index.ts";
import { postMessage } from "../../src/runs/inbox.ts";
import { begin, GATE } from "./harness.ts";

const withCode = (code) => ({ code });

test("a question is shown and answered while another branch works, and its own branch goes on at once", async () => {
  const source = `return Promise.all([
    input("How many?", { schema: { type: "integer" } }).then(async (count) => (await sh("touch answered"), count)),
    sh("${GATE}; echo worked")]);`;
  const run = await begin(source);
  const { runId, runsDir } = run;
  await run.event("question");
  expect(run.show()).toMatchObject({ state: "running", questions: [{ id: 1, question: "How many?" }] });

  await expect(answerRun(runId, { runsDir, answer: "many" })).rejects.toMatchObject(withCode("answer-refused"));
  expect(run.show().questions[0].violation).toContain("integer");
  expect(await answerRun(runId, { runsDir, answer: "3" })).toEqual({ runId, question: 1 });
  await until(() => existsSync(join(run.cwd, "answered")));
  await expect(answerRun(runId, { runsDir, answer: "4" })).rejects.toMatchObject(withCode("no-question"));
  writeFiles(run.cwd, { go: "" });
  expect((await run.done).result).toEqual([3, "worked"]);
});

test("resumeRun answers a live run too, and gives its outcome", async () => {
  const run = await begin(
    `return (await Promise.all([input("Name?").then((name) => sh("touch go").then(() => name)), sh("${GATE}")]))[0];`,
  );
  await run.event("question");
  expect(await run.resume({ answer: "Ada" })).toMatchObject({ status: "finished", result: "Ada" });
});

test("a typed step goes on with its answer while its sibling works", async () => {
  const source = `
    import { existsSync, writeFileSync } from "node:fs";
    import { setTimeout } from "node:timers/promises";
    import { Type } from "typebox";
    import { createQuestionnaireStep, createStep, createWorkflow } from "@workflows/core/flow";
    const form = createQuestionnaireStep({ name: "form", output: Type.Object({ name: Type.String() }) });
    const release = createStep({ name: "release", run: () => writeFileSync("go", "") });
    const work = createStep({ name: "work", run: async () => { while (!existsSync("go")) await setTimeout(10); } });
    const item = createWorkflow({ name: "item" })
      .branch([
        [(ctx) => ctx.scope("items").itemIndex === 0, createWorkflow({ name: "asks" }).then(form).then(release).commit()],
        [(ctx) => ctx.scope("items").itemIndex === 1, createWorkflow({ name: "works" }).then(work).commit()],
      ])
      .commit();
    export default createWorkflow({ name: "night" }).foreach(item, () => [0, 1], { name: "items", concurrency: 2 }).commit();`;
  const run = await begin(source, { name: "night.workflow.ts" });
  await run.event("question");
  await answerRun(run.runId, { runsDir: run.runsDir, answer: { name: "Ada" } });
  expect((await run.done).status).toBe("finished");
});

test("an answer for a run that nobody holds is left to a resume", async () => {
  const run = await begin(`return input("Name?");`);
  await run.done;
  expect(await answerRun(run.runId, { runsDir: run.runsDir, answer: "Ada" })).toBeUndefined();
  expect((await run.resume()).status).toBe("waiting");
});

/** Two agents at once and a third after them. The first replies of the two wait for `release`, and miss their schema. */
async function twoAgents() {
  const { promise, resolve: release } = Promise.withResolvers();
  const heard = {};
  const source = `
    await Promise.all(["a", "b"].map((label) => agent("go", { label, schema: { type: "integer" } })));
    await agent("go", { label: "c" });`;
  async function replies({ label, steers }) {
    const first = !heard[label];
    heard[label] = steers.join("\n");
    return first && label !== "c" ? promise : 1;
  }
  const run = await begin(source, { replies });
  await until(() => heard.a !== undefined && heard.b !== undefined);
  for (const label of ["a", "b"]) heard[label] = "asked";
  const steer = (text, call) => steerRun(run.runId, text, { runsDir: run.runsDir, call });
  return { run, heard, steer, release: () => release("no number") };
}

test("a steer names one of several agents, and only that one hears it", async () => {
  const { run, heard, steer, release } = await twoAgents();
  await expect(steer("Use tabs.")).rejects.toThrow("add --call with one of 2 (a), 4 (b)");
  await expect(steer("Use tabs.", 9)).rejects.toMatchObject(withCode("no-call"));
  await expect(steer(" \n", 4)).rejects.toMatchObject(withCode("usage"));
  expect(await steer("Use tabs.", 4)).toMatchObject({ state: "running" });
  release();
  await run.done;
  expect(heard).toEqual({ a: "", b: expect.stringContaining("Use tabs."), c: "" });
  await expect(steer("Too late.")).rejects.toMatchObject(withCode("run-finished"));
});

test("a steer for an interrupted run is heard once, also if its sender repeats it", async () => {
  const heard = [];
  const replies = ({ steers }) => heard.push(steers.join("\n").match(/Use \w+/g) ?? []);
  const run = await begin(`await sh("${GATE}"); await agent("one"); await input("On?"); await agent("two");`, {
    replies,
  });
  run.abort();
  await run.done;
  const paths = runPaths(run.runsDir, run.runId);
  expect(await steerRun(run.runId, "Use tabs.", { runsDir: run.runsDir })).toMatchObject({ state: "interrupted" });
  const send = () => postMessage(paths, { id: "twice", type: "steer", text: "Use semicolons." });
  send();
  writeFiles(run.cwd, { go: "" });
  await run.resume();
  send();
  await run.resume({ answer: "yes" });
  expect(heard).toEqual([["Use tabs", "Use semicolons"], []]);
});

test("a steer that no agent was left to hear gets a warning", async () => {
  const run = await begin(`await sh("${GATE}");`);
  await steerRun(run.runId, "Use tabs.", { runsDir: run.runsDir });
  writeFiles(run.cwd, { go: "" });
  await run.done;
  expect(run.all("warning")).toMatchObject([{ message: "the run finished before an agent could be told: Use tabs." }]);
});
