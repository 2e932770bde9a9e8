import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { BIN } from "../../../../test/support/cli.ts";
import { tempDir } from "../../../../test/support/temp.ts";

const LIST_AT_EXIT = `data:text/javascript,process.on("exit", () => console.error(process.moduleLoadList.join("\\n")))`;

test.each([["list"], ["short.js"]])("%s loads none of Node's heavy modules", (command) => {
  const cwd = tempDir({ "short.js": "return 1;" });
  const env = { ...process.env, XDG_STATE_HOME: tempDir() };
  const { status, stderr } = spawnSync(process.execPath, ["--import", LIST_AT_EXIT, BIN, command], { cwd, env });
  const loaded = String(stderr).split("\n");
  expect([status, loaded.includes("NativeModule fs")]).toEqual([0, true]);
  expect(loaded.filter((name) => /^NativeModule (crypto|worker_threads|dgram)$/.test(name))).toEqual([]);
});
