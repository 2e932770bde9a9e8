import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { startPostgres } from "../../../../test/support/postgres.ts";
import { shipHandler, shipTurn } from "../../../../test/support/ship-script.ts";
import { tempDir } from "../../../../test/support/temp.ts";
import { eventually, heldAt, repeated, requestNames, team } from "./pool.ts";

const ITEM = "Add a greeting";
const ONE_ROUND = { answers: { verdict: "SHIP" } };

/** One process queues them all, since each start of the command would load Pi again. */
async function enqueueShips({ cwd, env }, items) {
  const program = `
    import { openQueue } from ${JSON.stringify(new URL("../../../core/dist/queue.js", import.meta.url))};
    const queue = await openQueue(process.env.WORKFLOWS_QUEUE);
    for (const item of process.argv.slice(1)) console.log((await queue.enqueue("ship", { args: { item } })).runId);
    await queue.close();`;
  const args = ["--input-type=module", "--eval", program, ...items];
  return (await promisify(execFile)(process.execPath, args, { cwd, env })).stdout.trim().split("\n");
}

async function expectOneCommit({ user, pulled }, runId, rounds = 1) {
  const waited = await user.run(["wait", runId]);
  expect(waited.code, waited.stderr).toBe(0);
  const { subjects, read } = await pulled(runId);
  expect(subjects).toEqual([ITEM]);
  expect(read("add-a-greeting.txt")).toBe(`round ${rounds}`);
}

test("two workers finish 8 queued ships, each exactly once", async () => {
  const { user, worker, server, sql, disk } = await team({ handler: shipHandler(ONE_ROUND) });
  const items = Array.from({ length: 8 }, (_, index) => `Item ${index + 1}`);
  const workers = await Promise.all([worker({ concurrency: 2 }), worker({ concurrency: 2 })]);
  const ids = await enqueueShips(user, items);
  for (const runId of ids) await eventually(() => workers.some(({ stdout }) => stdout().includes(`${runId} finished`)));

  const listed = (await user.run(["list", "--json"])).json;
  expect(listed.map(({ title, status }) => `${title} ${status}`).sort()).toEqual(
    items.map((item) => `${item} shipped`).sort(),
  );
  const claims = workers.map(({ stdout }) => stdout().match(/^\S+(?= claimed)/gm));
  expect(claims.flat().sort()).toEqual(ids.sort());
  for (const own of claims) expect(own.length).toBeGreaterThan(0);
  expect(await sql("select distinct epoch from workflows.runs")).toBe("1");
  expect(repeated(requestNames(server))).toEqual([]);
  expect(server.requests.filter(({ userTexts }) => shipTurn(userTexts).step === "judge")).toHaveLength(8);
  await eventually(() => readdirSync(disk).every((name) => name.startsWith(".")));
});

// The rest mostly wait for a lease to end, so they do that together.
test.concurrent("when a worker is killed and its disk deleted, the other repeats only the turn in flight", async ({
  annotate,
  onTestFinished: atEnd,
}) => {
  const setups = join(tempDir(), "setups");
  // The reviewer is in mid-conversation, and will read a patch that only the dead worker had on its disk.
  const held = heldAt("verdict", 1, { commands: { verdict: "cat ../round-1.patch installed" } });
  const pool = await team({ handler: held.handler, files: { ".gitignore": "installed\n" }, atEnd });
  const first = await pool.worker();
  const runId = await pool.enqueue("ship", ITEM, "--setup", `echo ready | tee -a '${setups}' > installed`);
  await held.reached;
  const second = await pool.worker();

  first.child.kill("SIGKILL");
  const killedAt = performance.now();
  await first.done;
  rmSync(pool.disk, { recursive: true });
  for (const word of ["claimed", "finished"]) {
    await second.says(`${runId} ${word}`);
    await annotate(`${word} ${((performance.now() - killedAt) / 1000).toFixed(1)} s after the kill`);
  }
  const sizes = "select string_agg((length(journal) + length(disk))::text, ' ' order by number)";
  await annotate(`bytes in each checkpoint: ${await pool.sql(`${sizes} from workflows.checkpoints`)}`);

  await expectOneCommit(pool, runId, 2);
  expect(repeated(requestNames(pool.server))).toEqual([`${ITEM}: verdict 1, after 0 tools`]);
  expect(readFileSync(setups, "utf8")).toBe("ready\nready\n");
  const read = pool.server.requests
    .flatMap(({ lastToolResults }) => lastToolResults)
    .find(({ name }) => name === "bash");
  expect(read.text).toMatch(/\+round 1\nready/);
});

test.concurrent("the writes of a worker that was frozen past its lease are refused", async ({
  onTestFinished: atEnd,
}) => {
  const held = heldAt("implement", 1, ONE_ROUND);
  const pool = await team({ handler: held.handler, atEnd });
  const frozen = await pool.worker();
  const runId = await pool.enqueue("ship", ITEM);
  await held.reached;
  const other = await pool.worker();

  // Each worker has a disk of its own, so the frozen one's is out of the way until it wakes.
  frozen.child.kill("SIGSTOP");
  renameSync(pool.disk, `${pool.disk}-frozen`);
  await other.says(`${runId} finished`);
  await eventually(() => !existsSync(join(pool.disk, runId)));
  rmSync(pool.disk, { recursive: true });
  renameSync(`${pool.disk}-frozen`, pool.disk);
  const everything = "select md5(string_agg(c::text, '' order by number)), (select r::text from workflows.runs r)";
  const before = await pool.sql(`${everything} from workflows.checkpoints c`);

  held.release();
  frozen.child.kill("SIGCONT");
  await frozen.says(`${runId} dropped: its checkpoint was refused`);

  expect(await pool.sql(`${everything} from workflows.checkpoints c`)).toBe(before);
  await expectOneCommit(pool, runId);
});

test.concurrent("a restart of Postgres in mid-run loses nothing", async ({ onTestFinished: atEnd }) => {
  const postgres = await startPostgres();
  atEnd(postgres.stop);
  const held = heldAt("review", 1, ONE_ROUND);
  const pool = await team({ handler: held.handler, host: postgres, atEnd });
  const worker = await pool.worker();
  const runId = await pool.enqueue("ship", ITEM);
  await held.reached;
  const waiting = pool.user.start(["wait", runId]);
  await eventually(() => waiting.stdout().includes(runId));

  // The turn ends while the database is away, and the outage lasts until the worker has stopped the run.
  await postgres.stop();
  held.release();
  await eventually(() => worker.stderr().includes(`${runId} warning: stopping, because`));
  expect(requestNames(pool.server).at(-1)).toContain("review 1");
  await postgres.start();

  expect((await waiting.done).code).toBe(0);
  await expectOneCommit(pool, runId);
  expect(repeated(requestNames(pool.server))).toEqual([]);
});

test.concurrent("SIGTERM saves a turn in the middle, and hands its run back", async ({ onTestFinished: atEnd }) => {
  const ship = shipHandler(ONE_ROUND);
  const wrote = Promise.withResolvers();
  let hung = false;
  const pool = await team({
    atEnd,
    handler(request) {
      if (hung || request.lastToolResults[0]?.name !== "write") return ship(request);
      hung = true;
      wrote.resolve();
      return { hang: "headers" };
    },
  });
  const first = await pool.worker();
  const runId = await pool.enqueue("ship", ITEM);
  await wrote.promise;

  first.child.kill("SIGTERM");
  const { code, stdout } = await first.done;
  expect([code, stdout]).toEqual([0, expect.stringContaining(`${runId} handed back`)]);
  expect((await pool.user.run(["show", runId, "--json"])).json).toMatchObject({
    state: "running",
    queue: { worker: null },
  });

  await pool.worker();
  await expectOneCommit(pool, runId);
  expect(repeated(requestNames(pool.server))).toEqual([`${ITEM}: implement 1, after 1 tools`]);
  expect(await pool.sql("select max(retry_count) from workflows_jobs.job")).toBe("0");
});

test.concurrent("a worker without credentials leaves the run queued for one that has them", async ({
  onTestFinished: atEnd,
}) => {
  const pool = await team({ handler: shipHandler(ONE_ROUND), atEnd });
  const [lacking, runId] = await Promise.all([pool.worker({ credentials: false }), pool.enqueue("ship", ITEM)]);
  const waiting = pool.user.start(["wait", runId]);
  await eventually(() => lacking.stdout().split("handed back: no credentials").length > 3);
  const warning = /stays queued, because it could not start on worker .*: no credentials for anthropic/;
  await eventually(() => warning.test(waiting.stderr()));
  lacking.child.kill("SIGTERM");
  await lacking.done;

  await pool.worker();
  expect((await waiting.done).code).toBe(0);
  expect(await pool.sql("select max(retry_count) from workflows_jobs.job")).toBe("0");
});

test.concurrent("two kills in one turn lose no cost, and the turn goes on where its files were saved", async ({
  onTestFinished: atEnd,
}) => {
  // The second kill comes while the worktree has a file that is too large to be saved in the middle of a turn.
  const commands = ["echo 1 >> steps", "echo 2 >> steps; sleep 600", "truncate -s 200M big", "echo 4 >> steps"];
  const known = [];
  const cost = async () => Number(await pool.sql("select summary::json ->> 'cost' from workflows.runs"));
  async function handler({ toolResults }) {
    known.push(await cost());
    if (known.length === 5) return { hang: "headers" };
    const command = known.length < 5 ? commands[toolResults.length] : "cat steps; ls";
    return { tools: [{ name: "bash", input: { command } }], usage: { input_tokens: 0, output_tokens: 50_000 } };
  }
  const pool = await team({ handler, files: { "spend.js": 'await agent("Work.")' }, atEnd });
  async function killOnce(reached) {
    const worker = await pool.worker();
    await eventually(reached);
    worker.child.kill("SIGKILL");
    await worker.done;
    await pool.sql("update workflows_jobs.job set heartbeat_on = now() - interval '1 minute'");
  }
  const runId = await pool.enqueue("./spend.js", "--budget", "5.5");
  await killOnce(async () => (await cost()) === 2 && existsSync(join(pool.disk, runId, "worktree/steps")));
  await killOnce(() => known.length === 5);
  await pool.worker();

  expect((await pool.user.run(["wait", runId, "--json"])).json).toMatchObject({ code: "budget-exhausted", cost: 6 });
  // Each reply costs $1, and the fifth request got none.
  expect(known).toEqual([0, 1, 2, 3, 4, 4, 5]);
  expect(pool.server.requests.map(({ toolResults }) => toolResults.length)).toEqual([0, 1, 2, 3, 4, 3, 4]);
  expect(pool.server.requests.at(-1).lastToolResults[0].text).toBe("1\nREADME.md\nspend.js\nsteps\n");
});
