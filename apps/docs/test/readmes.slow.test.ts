import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempDir, tempRepo } from "../../../test/support/temp.ts";
import { ROOT } from "./source.ts";

// The other packages' own tests run their READMEs.
test.each(["git", "optimize", "store"])("the example in the README of %s prints what it says", (name) => {
  const folder = join(ROOT, "packages", name);
  const [, code, output] = /```js\n(.*?)```\s+```text\n(.*?)```/s.exec(readFileSync(join(folder, "README.md"), "utf8"));
  const cwd = tempRepo({ "example.mjs": code });
  mkdirSync(join(cwd, "node_modules/@workflows"), { recursive: true });
  symlinkSync(folder, join(cwd, "node_modules/@workflows", name));
  const env = { ...process.env, TMPDIR: tempDir() };
  expect(execFileSync(process.execPath, ["example.mjs"], { cwd, env, encoding: "utf8" })).toBe(output);
});
