import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { buildProgram } from "../src/guest/program.ts";
import { openSandbox } from "../src/index.ts";
import { WorkerMachine } from "../src/runner/worker-machine.ts";

test("time in which the host was busy does not count against a script that has answered", async () => {
  const worker = new WorkerMachine(buildProgram({ source: "return 1", filename: "one.js" }, 2 ** 25));
  await worker.ready;
  // From here, the timers come before the worker's messages.
  await setImmediate();
  const report = worker.send('["start"]', 1);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 4000);
  expect((await report).end).toMatchObject({ kind: "returned", result: 1 });
  worker.stop();
});

test("an abort is heard while many sandboxes open, and the rest are never made", async () => {
  const controller = new AbortController();
  const options = { source: "return 1", filename: "one.js", signal: controller.signal };
  const opening = Promise.allSettled(Array.from({ length: 20 }, () => openSandbox(options)));
  await setImmediate();
  controller.abort();
  expect((await opening).at(-1)).toEqual({ status: "rejected", reason: controller.signal.reason });
});
