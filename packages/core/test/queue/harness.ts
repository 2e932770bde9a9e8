import { registerHooks } from "node:module";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { startPostgres } from "../../../../test/support/postgres.ts";
import { until } from "../../../../test/support/processes.ts";
import { git, tempDir, tempRepo } from "../../../../test/support/temp.ts";
import { scriptedModel } from "../../src/backends/scripted/scripted-model.ts";
import { showRun } from "../../src/inspect/show.ts";
import { openQueue, runWorker } from "../../src/queue/index.ts";
import { Database } from "../../src/queue/jobs/database.ts";

// vitest gives Node the condition "import" for every lookup, so pg would `require` the ES module of its own pool.
registerHooks({
  resolve(specifier, context, next) {
    const conditions = [...context.conditions];
    const required = conditions.includes("require");
    return next(specifier, { ...context, conditions: conditions.filter((name) => !required || name !== "import") });
  },
});

export let postgres = null;
beforeAll(async () => {
  postgres = await startPostgres();
}, 600_000);
afterAll(() => postgres?.stop());

export const script = (body) => `export const meta = { description: "A test.", worktree: true };\n${body}`;

/**
 * Queues `main` with `options`, in a repository whose remote is `remote`, which `prepare` may change first. `work()`
 * runs a worker until the run rests, and shows it.
 */
export async function queued(main, files = {}, model = scriptedModel(() => "Done."), { prepare, ...options } = {}) {
  const { url, sql } = await postgres.database();
  const remote = tempRepo({ ".workflows/workflows/job.js": script(main), ...files });
  prepare?.(remote);
  const cwd = tempDir();
  git(cwd, "clone", "--quiet", remote, ".");
  const [queue, database] = [await openQueue(url), await Database.open(url)];
  onTestFinished(() => Promise.all([queue.close(), database.close()]));
  const { runId } = await queue.enqueue("./.workflows/workflows/job.js", { cwd, scriptedModel: model, ...options });
  const runsDir = tempDir();

  async function work() {
    const controller = new AbortController();
    const worker = runWorker(url, { runsDir, scriptedModel: model, signal: controller.signal });
    await until(async () => (await queue.find(runId)).state !== "running").finally(() => controller.abort());
    await worker;
    const copy = { runsDir: tempDir() };
    (await queue.mirror(runId, copy)).close();
    return showRun(runId, copy);
  }
  return { url, sql, queue, database, runId, runsDir, remote, cwd, work };
}
