import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { setUp } from "./harness.ts";

// For a stopped process, timers run on as they do through a sleep on macOS.
test("a check outlasts a suspension that is longer than its limit, and no round is spent", async () => {
  const folder = tempDir();
  const pid = join(folder, "pid");
  const user = await setUp();
  const suspend = `sleep 0.3; kill -STOP $(cat "${pid}"); sleep 6; kill -CONT $(cat "${pid}"); sleep 0.3`;
  const check = `if [ -e greet.txt ] && mkdir "${folder}/once"; then ${suspend}; fi`;

  const started = user.start(["ship", "Greet", "--check", check, "--command-timeout", "5s", "--json"]);
  writeFiles(folder, { pid: String(started.child.pid) });
  const { json } = await started.done;

  expect(existsSync(join(folder, "once")), "it was suspended").toBe(true);
  expect(json.result).toMatchObject({ status: "shipped", rounds: 1 });
});
