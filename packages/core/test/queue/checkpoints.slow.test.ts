import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { memoryStore } from "@workflows/store";
import { expect, test } from "vitest";
import { git, writeFiles } from "../../../../test/support/temp.ts";
import { scriptedModel } from "../../src/backends/scripted/scripted-model.ts";
import { runPaths } from "../../src/base/paths.ts";
import { openQueue, runWorker } from "../../src/queue/index.ts";
import { Claim } from "../../src/queue/jobs/claim.ts";
import { readDisk, readJournal } from "../../src/queue/replica/checkpoints.ts";
import { Disk } from "../../src/queue/replica/disk.ts";
import { queued, script } from "./harness.ts";

test("no checkpoint has files that are older than its journal, under a fan-out with child worktrees", async () => {
  const child = script(
    `await sh(["touch", worktree.path + "/child"]); await sh(["touch", runDir + "/own"]); return worktree.path;`,
  );
  const { work, database, runId, runsDir, sql } = await queued(
    `await Promise.all([
      ...[1, 2].map(async (n) => {
        await sh(["touch", worktree.path + "/file-" + n]);
        await sh(["touch", runDir + "/note-" + n]);
      }),
      run("child", { repo: worktree.path }).then((path) => sh(["touch", path + "/afterwards"])),
    ]);`,
    { ".workflows/workflows/child.js": child },
  );
  const shown = await work();
  expect(shown).toMatchObject({ state: "finished" });

  let written = [];
  const count = Number(await sql("select checkpoint from workflows.runs"));
  expect(count).toBeGreaterThan(4);
  for (let upTo = 1; upTo <= count; upTo++) {
    const entries = await readJournal(database.query, runId, { upTo });
    rmSync(runsDir, { recursive: true });
    const disk = new Disk(runPaths(runsDir, runId));
    await disk.restore(memoryStore(entries), readDisk(database.query, runId, upTo), expect.unreachable);
    const succeeded = new Set(entries.filter(({ type }) => type === "call-succeeded").map(({ call }) => call));
    written = entries
      .filter(({ type, call, data }) => type === "call-started" && data.kind === "sh" && succeeded.has(call))
      .map(({ detail }) => JSON.parse(detail).command[1]);
    expect(written.filter((file) => !existsSync(file))).toEqual([]);
  }
  expect(written).toHaveLength(7);
});

test("a checkpoint has what a child wrote into the worktree of its caller", async () => {
  const { work, database, runId, runsDir, sql } = await queued(
    `await sh("true"); await run("child", { repo: worktree.path, into: worktree.path });`,
    {
      ".workflows/workflows/child.js": script(`await sh(["touch", [args.into, "gift"].join("/")]); await sh("true");`),
    },
  );
  expect(await work()).toMatchObject({ state: "finished" });

  const count = Number(await sql("select checkpoint from workflows.runs"));
  let upTo = 0;
  let entries = [];
  while (upTo < count && !JSON.stringify(entries).includes("/gift"))
    entries = await readJournal(database.query, runId, { upTo: ++upTo });
  expect(upTo).toBeLessThan(count);
  const paths = runPaths(runsDir, runId);
  await new Disk(paths).restore(memoryStore(entries), readDisk(database.query, runId, upTo), expect.unreachable);
  expect(existsSync(join(paths.worktree, "gift"))).toBe(true);
});

test("the next worker gets the commits, branches, tags and index, and a checkpoint holds only what is new", async () => {
  const STATE = "git status --short --branch; git log --format=%s; git tag; git hash-object big";
  const { work, queue, runId, sql } = await queued(`
    await sh("head -c 600000 /dev/urandom > big; git add big; git commit -qm Big; git tag -am One v1");
    await sh("git switch -qc side; echo more >> big; echo new > staged; git add staged; touch loose");
    const before = await sh(${JSON.stringify(STATE)});
    await input("Go on?");
    return [before, await sh(${JSON.stringify(STATE)})];`);
  await work();
  await queue.resume(runId, { answer: "yes" });
  const [before, after] = (await work()).result;

  expect(before).toMatch(/^## side\n M big\nA {2}staged\n\?\? loose\nBig\nStart\nv1\n/);
  expect(after).toBe(before);
  expect(await sql("select count(*) from workflows.checkpoints where length(disk) > 20000")).toBe("1");
});

test("the worktrees that isolated agents changed move with the run, and the others may go at any moment", async () => {
  const model = scriptedModel(({ prompts, cwd }) => {
    if (prompts[0] === "3") writeFiles(cwd, { "three.txt": "kept" });
    return cwd;
  });
  const { work, queue, runId } = await queued(
    `const dirs = await Promise.all([1, 2, 3, 4].map((n) => agent(String(n), { isolation: "worktree" })));
    await input("Go on?");
    return await Promise.all(dirs.map(async (dir) => (await exec(["cat", dir + "/three.txt"])).stdout));`,
    {},
    model,
  );
  expect((await work()).state).toBe("waiting");
  await queue.resume(runId, { answer: "yes" });

  expect((await work()).result).toEqual(["", "", "kept", ""]);
});

test("a step that leaves too much fails the run at its last checkpoint, where no script can catch it", async () => {
  const { work } = await queued(`
    await sh("echo small");
    try { await sh(["truncate", "-s", "101M", runDir + "/huge"]); } catch {}
    return "went on";`);
  const { state, code, error, calls } = await work();

  expect([state, code]).toEqual(["failed", "checkpoint-too-large"]);
  expect(error).toMatch(/over 100 MB \(.*huge\)/);
  expect(calls.map(({ label }) => label)).toEqual(["echo small"]);
});

test("a run that no worker can start is listed with the reason, and fails with it after a day of tries", async () => {
  const { url, work, remote, sql, queue, runsDir } = await queued("return 1;");
  rmSync(join(remote, ".git"), { recursive: true });
  const reason = expect.stringMatching(/^on worker .*: cannot read the repository /);
  const controller = new AbortController();
  const onEvent = ({ type }) => type === "left" && controller.abort();
  await runWorker(url, { runsDir, scriptedModel: scriptedModel(() => ""), signal: controller.signal, onEvent });
  expect(await queue.list()).toMatchObject([{ state: "running", queue: { worker: null, obstacle: reason } }]);

  await sql("update workflows_jobs.job set data = jsonb_set(data, '{failedStarts,count}', '1439')");
  expect(await work()).toMatchObject({ state: "failed", error: reason });
});

test("a worker that cannot write to its disk hands the run back, and uses none of its retries", async () => {
  const { url, sql, queue, runId, runsDir } = await queued("return 1;");
  const controller = new AbortController();
  function onEvent({ type }) {
    if (type === "left") controller.abort();
    if (type !== "claimed") return;
    rmSync(join(runsDir, ".claims"), { recursive: true });
    writeFiles(runsDir, { ".claims": "in the way" });
  }
  await runWorker(url, { runsDir, scriptedModel: scriptedModel(() => ""), signal: controller.signal, onEvent });

  expect((await queue.find(runId)).queue.obstacle).toContain(".claims");
  expect(await sql("select state, retry_count from workflows_jobs.job order by created_on")).toBe(
    "completed|0\ncreated|0",
  );
});

test("only the latest claim can write, and a write whose answer was lost can be repeated", async () => {
  const { database, runId, sql } = await queued("return 1;");
  const id = await sql("select job from workflows.runs");
  const claim = (retryCount) => Claim.take(database, { id, data: { runId }, retryCount }, "test", AbortSignal.abort());
  const checkpoint = (number) => ({ number, summary: "{}", children: [], journal: Buffer.alloc(0), disk: null });

  const stale = await claim(0);
  await stale.write(checkpoint(2));
  await stale.write(checkpoint(2));
  const latest = await claim(2);
  expect(await claim(1)).toBeUndefined();
  await expect(stale.write(checkpoint(3))).rejects.toMatchObject({ code: "claim-lost" });
  await stale.handBack();
  await stale.rest();
  await latest.write(checkpoint(3));

  expect(await sql("select number, epoch from workflows.checkpoints order by number")).toBe("1|0\n2|1\n3|2");
  expect(await sql("select job from workflows.runs")).toBe(id);
});

test("of two answers at once, one is taken", async () => {
  const { work, queue, runId } = await queued(`return await input("Which?");`);
  await work();
  const answers = ["left", "right"];
  const tried = await Promise.allSettled(answers.map((answer) => queue.resume(runId, { answer })));

  expect(tried.map(({ reason }) => reason?.code).sort()).toEqual(["run-running", undefined]);
  expect((await work()).result).toBe(answers[tried.findIndex(({ value }) => value)]);
});

test("a queue of a later release is refused", async () => {
  const { url, sql } = await queued("return 1;");
  await sql("update workflows.format set version = version + 1");

  await expect(openQueue(url)).rejects.toMatchObject({ code: "queue-newer" });
});

test("pull brings the refs and the folders that a run kept aside", async () => {
  const { work, queue, runId, cwd } = await queued(`
    const keep = 'mkdir -p "$0/kept/web"; git init -q "$0/kept/web"; git -C "$0/kept/web" commit -q --allow-empty -m Inner';
    await sh(["sh", "-c", keep, runDir]);
    await sh("git update-ref refs/workflows/kept/run/one $(git commit-tree -m Aside HEAD^{tree})");`);
  await work();
  await queue.pull(runId, { cwd });
  const [ref, folder] = (await queue.pull(runId, { cwd })).kept;

  expect(git(cwd, "log", "--format=%s", ref)).toBe("Aside");
  expect(git(join(folder, "web"), "log", "--format=%s")).toBe("Inner");
});
