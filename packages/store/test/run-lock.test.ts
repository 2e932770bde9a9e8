import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempDir } from "../../../test/support/temp.ts";
import { acquireLock, isLocked } from "../src/index.ts";

const source = JSON.stringify(new URL("../src/index.ts", import.meta.url).href);

test("one holder at a time, also within a process", () => {
  const path = join(tempDir(), "lock.sqlite");
  expect(isLocked(path)).toBe(false);
  const lock = acquireLock(path);
  expect(isLocked(path)).toBe(true);
  expect(acquireLock(path)).toBeUndefined();
  lock.release();
  expect(isLocked(path)).toBe(false);
  expect(acquireLock(path)).toBeDefined();
});

test("the lock outlasts garbage collection and the holder's own probe, and ends with SIGKILL", async () => {
  const path = join(tempDir(), "lock.sqlite");
  const program = `const { acquireLock, isLocked } = await import(${source});
    acquireLock(process.argv[1]);
    isLocked(process.argv[1]);
    setTimeout(() => { gc(); setTimeout(() => console.log("held")); });
    process.stdin.resume();`;
  const holder = spawn(process.execPath, ["--expose-gc", "--input-type=module", "-e", program, path]);
  await once(holder.stdout, "data");
  expect(isLocked(path)).toBe(true);
  expect(acquireLock(path)).toBeUndefined();
  holder.kill("SIGKILL");
  await once(holder, "exit");
  expect(acquireLock(path)).toBeDefined();
});
