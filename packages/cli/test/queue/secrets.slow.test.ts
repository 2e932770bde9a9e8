import { expect, test } from "vitest";
import { team } from "./pool.ts";

const [SENDERS, WORKERS] = ["snd-3Jk8Lm2Np7", "wrk-6Qr1St9Uv4"];
const SCRIPT = `export const meta = { description: "A test.", args: { word: { type: "string" } } };
  log(await sh("echo $WORKER_TOKEN"), args.word);
  throw new Error(args.word);`;

test("the secrets of the sender and of the worker are masked for a reader who has neither", async () => {
  const { user, elsewhere, worker } = await team({
    files: { "leak.js": SCRIPT },
    workerEnv: { WORKER_TOKEN: WORKERS },
  });
  const { runId } = await user.run(["./leak.js", "--word", SENDERS, "--queue"], { env: { SENDER_TOKEN: SENDERS } });
  const only = await worker();
  await only.says(`${runId} failed: [masked SENDER_TOKEN]`);
  const reader = elsewhere();
  const [log, waited, raw] = await Promise.all(
    [["log"], ["wait"], ["log", "--raw"]].map((args) => reader.run([...args, runId])),
  );
  for (const text of [log.stdout, only.stderr()]) expect(text).toContain("[masked WORKER_TOKEN] [masked SENDER_TOKEN]");
  expect(waited.stderr).toContain("[masked SENDER_TOKEN]");
  expect(log.stdout + waited.stderr + only.stderr()).not.toMatch(/snd-|wrk-/);
  expect(raw.stdout).toContain(`${WORKERS} ${SENDERS}`);
});
