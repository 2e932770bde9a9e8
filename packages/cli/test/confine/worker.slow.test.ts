import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cli } from "../../../../test/support/cli.ts";
import { tempDir } from "../../../../test/support/temp.ts";
import { team } from "../queue/pool.ts";

test("a worker with --confine confines a run that was queued without it, and does not start where it cannot", async () => {
  const outside = tempDir();
  const script = `export const meta = { worktree: true };
await sh("echo new > new && git add new && git commit -qm Mine");
return [await ok(["touch", ${JSON.stringify(join(outside, "stray"))}]), (await settings()).confined].join();`;
  const { url, disk, user, enqueue, pulled } = await team({ files: { "try.js": script } });
  const machine = cli(tempDir(), { env: { WORKFLOWS_QUEUE: url }, atEnd: onTestFinished });
  const args = ["worker", "--confine", "--runs-dir", disk];
  const unable = await machine.run(args, { env: { PATH: tempDir() } });
  expect([unable.code, unable.stderr]).toEqual([1, expect.stringContaining("cannot confine commands")]);

  const runId = await enqueue("try.js", "--no-confine");
  const worker = machine.start(args);
  const { lines, stderr } = await user.run(["wait", runId]);
  expect(lines.at(-1), stderr + worker.stderr()).toBe("false,true");
  expect([(await pulled(runId)).subjects, readdirSync(outside)]).toEqual([["Mine"], []]);
  worker.child.kill("SIGTERM");
  await worker.done;
});
