import { expect, test } from "vitest";
import { deleteRun, pruneRuns, resumeRun, showRun, steerRun, stopRun, waitForRun } from "../../src/index.ts";
import { begin } from "./harness.ts";

test("a child's id is shown, and whatever needs a whole run names the caller and the child's agents", async () => {
  const { promise, resolve: release } = Promise.withResolvers();
  const run = await begin(`await Promise.all([run("part", { n: 1 }), run("part", { n: 2 })]);`, {
    files: { ".workflows/workflows/part.js": `await agent("go", { label: "worker" });` },
    replies: () => promise,
  });
  await run.event("turn-started", 2);
  const options = { runsDir: run.runsDir };
  const [first, second] = run.show().calls.map(({ label }) => label.slice(-8));
  expect(showRun(first, options)).toMatchObject({ workflow: "part", parent: { runId: run.runId } });

  for (const act of [
    () => steerRun(first, "Use tabs.", options),
    () => resumeRun(first, options),
    () => stopRun(first, options),
    () => waitForRun(first, options),
    () => deleteRun(first, options),
    () => pruneRuns({ ...options, runs: [first] }),
  ]) {
    await expect(act()).rejects.toMatchObject({ code: "no-run", message: expect.stringContaining(run.runId) });
  }
  const { message } = await steerRun(run.runId, "Use tabs.", options).catch((error) => error);
  for (const id of [first, second]) expect(message).toContain(`(worker of part ${id})`);
  release("ok");
  expect((await run.done).status).toBe("finished");
});
