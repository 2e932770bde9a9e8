import { execSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cli } from "../../../../test/support/cli.ts";
import { startModelServer } from "../../../../test/support/model-server.ts";
import { tempDir, tempRepo } from "../../../../test/support/temp.ts";

const GIT = execSync("command -v git", { encoding: "utf8" }).trim();

/** A PATH with only a Git that claims this version, and a `gh` that exits with this code. */
function programs(version, ghCode) {
  const git = `#!/bin/sh\nfor last; do :; done\ncase $last in version|--version) echo "git version ${version}";; *) exec "${GIT}" "$@";; esac\n`;
  return tempDir({ git, ...(ghCode !== undefined && { gh: `#!/bin/sh\nexit ${ghCode}\n` }) });
}

test("doctor passes a machine at the minimum, without a model request or a run", async () => {
  const server = await startModelServer({ text: "unused" });
  onTestFinished(server.close);
  const user = cli(tempRepo(), { server, env: { PATH: programs("2.39.0", 0) } });
  const { code, lines } = await user.run(["doctor"]);
  const names = ["node", "sqlite", "runs", "git", "identity", "config", "model", undefined, "gh"];
  expect(lines.map((line) => /^ok +(\w+):/.exec(line)?.[1])).toEqual(names);
  expect(lines.at(-2)).toMatch(/^warning confine: .*can change any of your files.*apt-get install bubblewrap/);
  expect([code, server.requests, user.runDirs()]).toEqual([0, [], []]);

  const withoutGh = await user.run(["doctor", "--json"], { env: { PATH: programs("2.100.1") } });
  expect([withoutGh.code, withoutGh.json.ok]).toEqual([0, true]);
  expect(withoutGh.json.checks.at(-1)).toMatchObject({
    status: "warning",
    message: expect.stringContaining("install it"),
  });
});

test("doctor names every problem at once, each with its remedy", async () => {
  const files = tempDir({
    gitconfig: "[user]\nuseConfigOnly = true\n",
    "old.cjs": 'process.report.getReport = () => ({ header: { glibcVersionRuntime: "2.31" } });',
  });
  const env = {
    PATH: programs("2.9.5", 1),
    GIT_CONFIG_GLOBAL: join(files, "gitconfig"),
    XDG_STATE_HOME: join(files, "gitconfig"),
    NODE_OPTIONS: `--require "${join(files, "old.cjs")}"`,
  };
  const { code, lines } = await cli(tempRepo({ ".workflows/config.json": '{ "minscore": 1 }' }), { env }).run([
    "doctor",
  ]);
  expect(code).toBe(1);
  expect(lines.slice(1)).toEqual(
    [
      /^failed +sqlite: glibc 2\.34 or later .* 2\.31; use a newer system/,
      /^failed +runs: cannot write .*XDG_STATE_HOME/,
      /^failed +git: .*2\.39 or later.* 2\.9\.5; install/,
      /^failed +identity: .*git config --global user\.name/,
      /^failed +config: .*write it as "minScore"/,
      /^failed +model: no credentials .*\/login/,
      /^warning confine: .*lacks bwrap/,
      /^warning gh: .*gh auth login/,
    ].map((line) => expect.stringMatching(line)),
  );
});

test("init leaves confinement off in the home folder, where no confined run starts, and doctor says why", async () => {
  const HOME = tempDir({ "package.json": '{ "scripts": { "test": "node --test test/*.js" } }' });
  const user = cli(HOME, { env: { HOME } });
  const { stderr } = await user.run(["init"]);
  expect(stderr).toContain('left "confine" off');
  expect(stderr).toContain('left "testReport" out');
  expect((await user.run(["doctor"])).stdout).toMatch(/^ok +confine: .*start in a project's folder/m);
});
