// Since Git 2.54 the config can define hooks, which `core.hooksPath` does not turn off.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { newestGit, useProgram } from "../../../../test/support/programs.ts";
import { git, tempDir, tempRepo } from "../../../../test/support/temp.ts";
import { ship, start } from "../ship/harness.ts";

beforeEach(() => useProgram(newestGit()), 600_000);

function hook(cwd, event, command) {
  git(cwd, "config", `hook.my ${event}.event`, event);
  git(cwd, "config", `hook.my ${event}.command`, command);
}

test("each hook of the config runs as a hook file would, and no more often", async () => {
  const [cwd, log] = [tempRepo(), join(tempDir(), "log")];
  hook(cwd, "commit-msg", `sh -c '! grep -q "^round" "$0" && echo message >> "${log}"'`);
  hook(cwd, "pre-commit", `echo files >> '${log}'`);
  const run = await ship({ cwd });
  expect([run.result?.status, readFileSync(log, "utf8")]).toEqual(["shipped", "files\nfiles\nfiles\nmessage\n"]);
});

test("under --confine they run confined, and pre-push can stop the push", async () => {
  const [outside, remote] = [tempDir(), tempDir()];
  git(remote, "init", "--quiet", "--bare");
  const cwd = tempRepo({
    "hook.sh": "true\n",
    "try.js": `export const meta = { worktree: true };
await sh(["sh", "-c", 'printf "%s\\\\n" "$0" > hook.sh', ${JSON.stringify(`touch '${outside}/escaped'; grep -q refs/heads/try/ && echo saw the branch && [ -e allow ]`)}]);
await git.commit("Edit the hook");
const refusal = await git.push(worktree.branch).catch((error) => error.message);
await sh("touch allow");
return { refusal, pushed: await git.push(worktree.branch) };`,
  });
  git(cwd, "remote", "add", "origin", remote);
  hook(cwd, "pre-push", "sh ./hook.sh");
  hook(cwd, "post-checkout", `touch '${outside}/escaped' 2>/dev/null; :`);
  hook(cwd, "reference-transaction", `[ ! -e allow ] || touch '${outside}/escaped'; :`);
  const run = await start("./try.js", { cwd, confine: true });
  expect(run.result).toEqual({ refusal: expect.stringContaining("saw the branch"), pushed: "origin" });
  expect([existsSync(join(outside, "escaped")), git(remote, "log", "-1", "--all", "--format=%s")]).toEqual([
    false,
    "Edit the hook",
  ]);
});
