import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, vi } from "vitest";
import { restoreQueue } from "../../../../test/fixtures/restore.ts";
import { cli } from "../../../../test/support/cli.ts";
import { startModelServer } from "../../../../test/support/model-server.ts";
import { startPostgres } from "../../../../test/support/postgres.ts";
import { shipHandler, shipTurn } from "../../../../test/support/ship-script.ts";
import { git, tempDir, tempRepo } from "../../../../test/support/temp.ts";

const postgres = {};
beforeAll(async () => Object.assign(postgres, await startPostgres()), 600_000);
afterAll(() => postgres.stop?.());

/** A wait here can span a lease and a whole ship, beside other tests that do the same. */
export function eventually(condition) {
  return vi.waitUntil(condition, { timeout: 400_000, interval: 50 });
}

/**
 * A team with an empty queue and one remote. `user` has a clone and no model credentials, and `elsewhere()` is another
 * such person. `worker()` resolves once it takes jobs. All workers have the path `disk`, and here that is one folder.
 * A concurrent test gives its own `onTestFinished` as `atEnd`. With `saved`, the queue is that fixture's.
 */
export async function team({
  handler = shipHandler(),
  files = {},
  workerEnv = {},
  host = postgres,
  saved,
  atEnd = onTestFinished,
} = {}) {
  const database = await host.database();
  const { url, sql } = database;
  const server = await startModelServer(handler);
  atEnd(() => server.close());
  const remote = tempDir();
  const disk = join(tempDir(), "runs");
  const runIds = saved && (await restoreQueue(saved, { database, remote, disk }));
  if (!saved) git(remote, "clone", "--quiet", "--bare", tempRepo({ "README.md": "# Sample\n", ...files }), ".");
  const env = { WORKFLOWS_QUEUE: url };

  function elsewhere() {
    const clone = tempDir();
    git(clone, "clone", "--quiet", remote, ".");
    return cli(clone, { env, atEnd });
  }
  const user = elsewhere();

  async function worker({ concurrency = 1, credentials = true } = {}) {
    const own = cli(tempDir(), { server: credentials && server, env: { ...env, ...workerEnv }, atEnd });
    const started = own.start(["worker", "--runs-dir", disk, "--concurrency", String(concurrency)]);
    const says = (text) =>
      eventually(() => {
        if (started.stdout().includes(text)) return true;
        if (started.child.exitCode !== null) throw new Error(`the worker ended: ${started.stderr()}`);
      });
    await says("at a time");
    return { ...started, says };
  }

  async function enqueue(...args) {
    const { code, stderr, runId } = await user.run([...args, "--queue"]);
    expect(code, stderr).toBe(0);
    return runId;
  }

  /** Pulls a run into a new clone, and gives its commits and files. */
  async function pulled(runId) {
    const other = elsewhere();
    const { code, stderr, ...result } = await other.run(["pull", runId, "--json"]);
    expect(code, stderr).toBe(0);
    const { branch } = JSON.parse(result.stdout);
    const subjects = git(other.cwd, "log", "--format=%s", `main..${branch}`).split("\n");
    return { subjects, read: (file) => git(other.cwd, "show", `${branch}:${file}`) };
  }

  return { url, sql, runIds, server, remote, disk, user, elsewhere, worker, enqueue, pulled };
}

/** The ship conversation, which holds back its first reply to `step` until `release()`. */
export function heldAt(step, round, options) {
  const ship = shipHandler(options);
  const [reached, released] = [Promise.withResolvers(), Promise.withResolvers()];
  let held = false;
  async function handler(request) {
    const turn = shipTurn(request.userTexts);
    if (!held && turn.step === step && turn.round === round && request.lastToolResults.length === 0) {
      held = true;
      reached.resolve();
      await released.promise;
    }
    return ship(request);
  }
  return { handler, reached: reached.promise, release: released.resolve };
}

/** Names each request by where its conversation stood, so that one that is made twice shows. */
export function requestNames({ requests }) {
  return requests.map(({ userTexts, toolResults }) => {
    const { subject, step, round } = shipTurn(userTexts);
    return `${subject}: ${step} ${round}, after ${toolResults.length} tools`;
  });
}

export function repeated(names) {
  return names.filter((name, index) => names.indexOf(name) !== index);
}
