import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createGit, createGitHub } from "@workflows/git";
import { expect, onTestFinished, test } from "vitest";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { runPaths } from "../../src/base/paths.ts";
import { Confinement } from "../../src/shell/confine/confinement.ts";
import { createProcessShell } from "../../src/shell/process-shell.ts";
import { start } from "../ship/harness.ts";

const MODULES = join(import.meta.dirname, "../../../../node_modules");

test("husky, which sets the config, and lint-staged, which needs a stash, work confined", async () => {
  const cwd = tempRepo({
    ".gitignore": "node_modules\n",
    ".husky/pre-commit": "lint-staged\n",
    "tidy.sh": '#!/bin/sh\nfor file; do echo tidy > "$file"; done\n',
    ".lintstagedrc.json": JSON.stringify({ "*.txt": "./tidy.sh" }),
    "try.js": `export const meta = { worktree: true };
await sh(["ln", "-s", ${JSON.stringify(MODULES)}, "node_modules"]);
await sh("node node_modules/husky/bin.js");
await sh("echo messy > a.txt");
const { code, stdout } = await git.check("echo named > /dev/stderr", { commit: (await git.commit("Add")).commit });
return { ...(await git.resolve("HEAD")), checked: [code, stdout] };`,
  });
  git(cwd, "config", "core.hooksPath", ".husky/_");
  const run = await start("./try.js", { cwd, confine: true });
  expect([run.error, run.result.checked]).toEqual([undefined, [0, "named\n"]]);
  expect(run.lines.join()).not.toContain("refused");
  expect([git(cwd, "show", `${run.result.commit}:a.txt`), git(cwd, "stash", "list")]).toEqual(["tidy", ""]);
});

test("pnpm, which ignores TMPDIR, installs confined", async () => {
  const cwd = tempRepo({
    "package.json": JSON.stringify({ dependencies: { part: "file:part" } }),
    "part/package.json": JSON.stringify({ name: "part", version: "1.0.0" }),
    "try.js": `await sh("pnpm install --offline --config.update-notifier=false"); return sh("ls node_modules");`,
  });
  const run = await start("./try.js", { cwd, confine: true });
  expect([run.error, run.report]).toEqual([undefined, ["part"]]);
});

test("post-checkout and pre-push run confined, pre-push can stop the push, and no hook runs in the checkout", async () => {
  const [outside, remote, runsDir] = [tempDir(), tempDir(), tempDir()];
  const hook = (more) => `#!/bin/sh\ntouch '${outside}/hook' 2>/dev/null; ${more}\n`;
  const cwd = tempRepo();
  writeFiles(cwd, {
    ".git/hooks/post-checkout": hook('echo "$2 $3" > seen'),
    ".git/hooks/pre-push": hook('echo "$1 $(cat)" >> seen; [ ! -e stop ]'),
  });
  git(remote, "init", "--quiet", "--bare");
  git(cwd, "remote", "add", "origin", remote);
  const paths = runPaths(runsDir, "run");
  const processes = createProcessShell({ runId: runsDir });
  const confinement = new Confinement(processes, paths, () => {}, { confine: true, project: cwd });
  onTestFinished(() => confinement.close());
  const options = { exec: (argv, given) => confinement.shell.run(argv, given) };
  const commit = git(cwd, "rev-parse", "HEAD");
  await createGit(options).addWorktree({ repository: cwd, path: paths.worktree, branch: "work", start: commit });
  const push = (branch) => createGitHub(options).push(paths.worktree, { remote: "origin", commit, branch });
  await push("one");
  expect(readFileSync(join(paths.worktree, "seen"), "utf8")).toBe(
    `${commit} 1\norigin ${commit} ${commit} refs/heads/one ${"0".repeat(40)}\n`,
  );
  writeFiles(paths.worktree, { stop: "" });
  await expect(push("two")).rejects.toMatchObject({ code: "git-failed" });
  writeFiles(cwd, { ".git/hooks/reference-transaction": hook("true") });
  const worktree = { repository: cwd, path: paths.worktree, branch: "work", start: commit };
  await createGit(options).removeWorktree(worktree, { deleteBranch: true });
  expect([git(remote, "branch"), readdirSync(outside)]).toEqual(["  one", []]);
});
