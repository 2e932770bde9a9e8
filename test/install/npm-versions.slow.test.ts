// A real install builds for a minute, so git.slow.test.ts makes only one. Here a small package that also has to be built
// stands in for ours, and every command is tried with each npm.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { git, tempDir, tempRepo } from "../support/temp.ts";
import { globally, intoProject } from "./git-commands.ts";
import { NPM_VERSIONS, withNpm } from "./npm.ts";
import { run } from "./support.ts";

const STAND_IN = {
  "package.json": JSON.stringify({
    name: "workflows",
    version: "1.0.0",
    bin: { workflows: "dist/bin" },
    files: ["dist"],
    scripts: { prepare: "mkdir -p dist && cp source dist/bin" },
  }),
  source: "#!/bin/sh\necho built\n",
};

test.each(NPM_VERSIONS)("the manual's and the recipes' installs from a Git URL work with npm %s", async (version) => {
  const { env, prefix } = withNpm(version);
  const repository = tempRepo(STAND_IN);
  const SOURCE = `git+${pathToFileURL(repository)}#${git(repository, "rev-parse", "HEAD")}`;
  const sh = async (lines, cwd) => (await run(["sh", "-ec", lines], { cwd, env: { ...env, SOURCE } })).stdout;
  expect(await sh("npm --version", prefix)).toBe(`${version}\n`);

  const project = tempDir({ "package.json": "{}", ".npmrc": "save-exact=true" });
  await sh(intoProject(), project);
  expect(await sh("node_modules/.bin/workflows", project)).toBe("built\n");
  await sh("npm ci", project);
  expect(await sh("node_modules/.bin/workflows", project), "for a teammate").toBe("built\n");

  for (const lines of globally()) {
    await sh(lines, tempDir());
    expect(await sh("bin/workflows", prefix), lines).toBe("built\n");
    rmSync(join(prefix, "bin"), { recursive: true });
  }
});
