import { execSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fakeGh } from "../../../../test/support/fake-gh.ts";
import { git, tempDir, tempRepo } from "../../../../test/support/temp.ts";
import { setUp } from "./harness.ts";

function emptyRepo() {
  const cwd = tempDir();
  git(cwd, "init");
  return { cwd };
}

function onlyGit() {
  const PATH = tempDir();
  symlinkSync(execSync("command -v git", { encoding: "utf8" }).trim(), join(PATH, "git"));
  return { env: { PATH } };
}

function anonymous() {
  return { env: { GIT_CONFIG_GLOBAL: join(tempDir({ config: "[user]\nuseConfigOnly = true\n" }), "config") } };
}

function oldNode() {
  const dir = tempDir({ "old.cjs": 'Object.defineProperty(process.versions, "node", { value: "20.19.0" });' });
  return { env: { NODE_OPTIONS: `--require "${join(dir, "old.cjs")}"` } };
}

const noCredentials = () => ({ env: { PI_CODING_AGENT_DIR: tempDir() } });
const unknownRepo = () => ({ env: { PATH: fakeGh().PATH } });
const misspelt = () => ({ cwd: tempRepo({ ".workflows/config.json": '{ "budjet": 5 }' }) });

test.each([
  ["no item", ["ship"], 2, /missing work item/],
  ["an empty item", ["ship", " \n"], 2, /the work item is empty/],
  ["an empty goal", ["campaign", ""], 2, /the goal is empty/],
  ["a missing file", ["ship", "plan.md"], 1, /plan\.md/],
  ["zero rounds", ["ship", "x", "--rounds", "0"], 2, /--rounds must be a positive integer/],
  ["a missing prompts folder", ["ship", "x", "--prompts", "none"], 1, /no prompts folder/],
  ["no repository", ["ship", "x"], 1, /is not in a Git repository; .*--repo/, () => ({ cwd: tempDir() })],
  ["no commits", ["ship", "x"], 1, /has no commits; make a first commit/, emptyRepo],
  ["an unknown base", ["ship", "x", "--base", "none"], 1, /unknown base "none".*branch --all/],
  ["no gh", ["ship", "x", "--repo", "owner/name"], 1, /needs gh.*install it/, onlyGit],
  ["a failed clone", ["ship", "x", "--repo", "owner/name"], 1, /could not clone.*gh auth status/, unknownRepo],
  ["no Git identity", ["ship", "x"], 1, /no identity.*git config --global user\.name/, anonymous],
  ["no credentials", ["campaign", "x"], 1, /credentials.*\/login/, noCredentials],
  ["an unknown model", ["ship", "x", "--model", "anthropic/none"], 1, /unknown model.*anthropic\/none/],
  ["a misspelt config key", ["ship", "x"], 1, /config\.json: unknown key "budjet"/, misspelt],
  ["too old a Node", ["ship", "x"], 1, /needs Node\.js 22\.19 or later, and this is 20\.19\.0/, oldNode],
])("%s gets one line before any request, and leaves nothing", async (_name, args, code, message, options) => {
  const user = await setUp();
  const result = await user.run(args, options?.());
  const errors = result.errorLines.filter((line) => !line.startsWith("usage: "));
  expect(errors).toEqual([expect.stringMatching(message)]);
  expect([result.code, result.stdout, user.server.requests, user.runDirs()]).toEqual([code, "", [], []]);
  expect(git(user.cwd, "for-each-ref", "--format=%(refname)")).toBe("refs/heads/main");
});
