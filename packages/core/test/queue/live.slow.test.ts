import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { until } from "../../../../test/support/processes.ts";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { scriptedModel, throws } from "../../src/backends/scripted/scripted-model.ts";
import { readLog } from "../../src/inspect/log.ts";
import { showRun } from "../../src/inspect/show.ts";
import { runWorker } from "../../src/queue/index.ts";
import { testClock } from "../../src/testing/test-clock.ts";
import { queued } from "./harness.ts";

/** Starts a worker that stays. `seen` reads a copy of the run, and `comesTo` waits until that copy fits. */
function working({ url, runsDir, queue, runId }, options) {
  const controller = new AbortController();
  const worker = runWorker(url, { runsDir, signal: controller.signal, ...options });
  onTestFinished(() => controller.abort() ?? worker);
  async function seen(read = showRun) {
    const copy = { runsDir: tempDir() };
    const mirror = await queue.mirror(runId, copy);
    try {
      return read(runId, copy);
    } finally {
      mirror.close();
    }
  }
  return { seen, comesTo: (fits) => until(() => seen().then((run) => fits(run) && run)) };
}

function notices() {
  const file = join(tempDir(), "notices");
  const read = () => (existsSync(file) ? readFileSync(file, "utf8").trim().split("\n").map(JSON.parse) : []);
  return { notify: `cat >> '${file}'`, events: () => read().map(({ event }) => event) };
}

test("a run that works shows its question, and takes answers and steering from another machine", async () => {
  const { notify, events } = notices();
  const gate = tempDir();
  const model = scriptedModel(({ steers }) => steers.join());
  const run = await queued(
    `const hold = sh(["sh", "-c", 'until [ -e "$0/open" ]; do sleep 0.05; done', ${JSON.stringify(gate)}]);
    const count = await input("How many?", { schema: { type: "integer" } });
    await hold;
    return [count, await agent("Go."), await agent("Again.")];`,
    {},
    model,
    { notify },
  );
  const { queue, runId, sql } = run;
  expect(await queue.steer(runId, "Before any worker.")).toMatchObject({ runId, state: "running" });
  const { seen, comesTo } = working(run, { scriptedModel: model });

  expect(await comesTo(({ questions }) => questions)).toMatchObject({
    state: "running",
    question: { question: "How many?" },
  });
  await expect(queue.resume(runId, { answer: "3", budget: 1 })).rejects.toMatchObject({ code: "run-running" });
  await expect(queue.resume(runId, { answer: "some" })).rejects.toMatchObject({ code: "answer-refused" });
  await queue.resume(runId, { answer: "3" });
  await queue.steer(runId, "While it works.");
  const steers = (await seen(readLog)).entries.filter(({ type }) => type === "steer");
  expect(steers.map(({ text }) => text)).toEqual(["Before any worker.", "While it works."]);
  writeFiles(gate, { open: "" });

  const { result } = await comesTo(({ state }) => state !== "running");
  expect(result).toEqual([3, expect.stringMatching(/Before any worker\..*While it works\./s), ""]);
  await expect(queue.steer(runId, "Too late.")).rejects.toMatchObject({ code: "run-finished" });
  expect(await sql("select count(*) from workflows.messages")).toBe("0");
  await until(() => events().includes("finished"));
  expect(events()).toEqual(["waiting", "waiting", "finished"]);
});

test("a run that waits for its provider frees its worker, says until when, and comes back by itself", async () => {
  const { notify, events } = notices();
  const clock = testClock();
  const resetsAt = clock.now() + 3_600_000;
  const limit = Object.assign(new Error("quota"), { exhausted: true, retryAfterMs: 3_600_000 });
  const model = scriptedModel(() => (clock.now() < resetsAt ? throws(limit) : "Answered."));
  const run = await queued(`return await Promise.all([agent("Go."), input("And?")]);`, {}, model, { notify });
  const { queue, runId, sql } = run;
  const { comesTo } = working(run, { scriptedModel: model, clock });
  const freed = ({ pausedUntil, queue: { worker } }) => pausedUntil && !worker;

  const { pausedUntil, ...paused } = await comesTo(freed);
  expect(Date.parse(pausedUntil)).toBeGreaterThanOrEqual(resetsAt);
  expect(paused).toMatchObject({ state: "running", pauseReason: expect.stringContaining("quota"), questions: [{}] });
  expect(await queue.list()).toMatchObject([{ state: "running", pausedUntil, queue: { worker: null } }]);
  const delayed =
    "select count(*) from workflows_jobs.job where start_after > now() + '59 minutes' and state = 'created'";
  expect(await sql(delayed)).toBe("1");

  // An answer wakes it for its other branch.
  await queue.resume(runId, { answer: "That." });
  await comesTo((now) => freed(now) && now.calls.some(({ result }) => result === "That."));

  clock.advance(2 * 3_600_000);
  await sql("update workflows_jobs.job set start_after = now()");
  const finished = await comesTo(({ state }) => state !== "running");
  expect([finished.result, finished.pausedUntil]).toEqual([["Answered.", "That."], undefined]);
  await until(() => events().includes("finished"));
  expect(events().sort()).toEqual(["finished", "paused", "waiting"]);
});

test("a run that is stopped in a pause stays stopped", async () => {
  const model = scriptedModel(() => throws(Object.assign(new Error("quota"), { exhausted: true, retryAfterMs: 1e6 })));
  const run = await queued(`await agent("Go.");`, {}, model);
  await working(run, { scriptedModel: model }).comesTo(({ pausedUntil, queue }) => pausedUntil && !queue.worker);

  expect(await run.queue.stop(run.runId)).toMatchObject({ was: "running", state: "interrupted" });
  expect(await run.queue.find(run.runId)).not.toHaveProperty("pausedUntil");
  expect(await run.sql("select count(*) from workflows_jobs.job where state = 'created'")).toBe("0");
});

test("a failure of the worker's own is notified, and a child's id finds its run in either schema", async () => {
  const { notify, events } = notices();
  const main = `await run("child"); await sh(["truncate", "-s", "101M", runDir + "/huge"]);`;
  const run = await queued(main, { ".workflows/workflows/child.js": 'await sh("true");' }, undefined, { notify });
  const { calls } = await run.work();
  expect(events()).toEqual(["failed"]);

  const child = calls[0].label.slice(-8);
  await expect(run.queue.find(child)).rejects.toMatchObject({ code: "no-run" });
  expect(await run.queue.find(child, { children: true })).toMatchObject({ runId: run.runId });
  await run.sql("update workflows.runs set children = null");
  expect(await run.queue.find(child, { children: true })).toMatchObject({ runId: run.runId });
});
