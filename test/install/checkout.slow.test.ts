import { spawnSync } from "node:child_process";
import { realpathSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { tempDir } from "../support/temp.ts";
import { copyOfRepository, expectShips, newUser, outsideEnv, ROOT, run } from "./support.ts";

const which = (name) => spawnSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" }).stdout.trim();

/** A folder for the PATH with `programs`, and a Node 20 that fails if it is asked for more than its version. */
function oldMachine(programs) {
  const bin = tempDir({
    node: '#!/bin/sh\n[ "$1" = --version ] && echo v20.20.2 && exit\necho "Node 20 was used" >&2; exit 1\n',
    npm: '#!/bin/sh\necho "the npm of Node 20 was used" >&2; exit 1\n',
  });
  for (const name of programs) symlinkSync(realpathSync(which(name)), join(bin, name));
  return bin;
}

test.skipIf(!which("micromamba"))(
  "scripts/workflows sets up a fresh clone on Node 20, and keeps stdout clean",
  async () => {
    const clone = copyOfRepository();
    const PATH = [oldMachine(["micromamba", "git"]), "/usr/bin", "/bin"].join(delimiter);
    // This checkout has just built the same sources, so turbo can restore that build.
    const TURBO_CACHE_DIR = join(ROOT, ".turbo/cache");
    const user = await newUser({ env: { PATH, TURBO_CACHE_DIR, WORKFLOWS_TOOLS: tempDir() } });
    const launcher = join(tempDir(), "workflows");
    symlinkSync(join(clone, "scripts/workflows"), launcher);
    const list = () => run([launcher, "list", "--json"], { cwd: user.cwd, env: user.env });

    const first = await list();

    expect(first.stdout).toBe("[]\n");
    expect(first.stderr).toContain("Installing Node.js 24");
    expect(await list()).toEqual({ stdout: "[]\n", stderr: "" });
    await expectShips([launcher], user);
  },
);

test("with neither a newer Node nor micromamba, it says what to install", () => {
  const env = outsideEnv({ PATH: oldMachine(["dirname"]), WORKFLOWS_TOOLS: tempDir() });
  const result = spawnSync(join(ROOT, "scripts/with-node"), ["true"], { env, encoding: "utf8" });

  expect(result).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("needs Node.js 22.19+") });
});
