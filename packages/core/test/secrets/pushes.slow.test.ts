import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { findProgram, useEnv, useProgram } from "../../../../test/support/programs.ts";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { ONE_ROUND, ship, start } from "../ship/harness.ts";

const TOKEN = "tok-4f9a1c77e2b05d38";
beforeEach(() => useEnv({ DEPLOY_TOKEN: TOKEN }));

function withRemote(files) {
  const [cwd, remote] = [tempRepo(files), tempDir()];
  git(remote, "init", "--quiet", "--bare");
  git(cwd, "remote", "add", "origin", remote);
  git(cwd, "push", "--quiet", "origin", "main");
  return { cwd, remote, branches: () => git(remote, "branch", "--format=%(refname:short)").split("\n") };
}

test.each([true, false])("a script's own push is searched, however it is written (worktree: %s)", async (worktree) => {
  const lines = {
    clean: "git commit -q --allow-empty -m Clean && git push -q origin HEAD:refs/heads/clean",
    unverified: "git push -q --no-verify origin HEAD:refs/heads/unverified",
    file: 'echo "$DEPLOY_TOKEN" > a.txt && git add a.txt && git commit -qm Add && git push -q origin HEAD:refs/heads/file',
    removed:
      "git rm -q a.txt && git commit -qm Remove && git -C . -c a.b=c push -q --no-verify origin HEAD:refs/heads/removed",
    inner: "sh push.sh",
    login: "bash -lc 'git push -q origin HEAD:refs/heads/login'",
    alias: "git config alias.up '!git push -q' && git up origin HEAD:refs/heads/alias",
    tag: 'git tag -am "$DEPLOY_TOKEN" v1 origin/main && git push -q origin v1',
    clone:
      'url=$(git remote get-url origin) && cd "$(mktemp -d)" && git clone -q -b main "$url" . && git commit -q --allow-empty -m "$DEPLOY_TOKEN" && git push -q origin HEAD:refs/heads/clone',
    apart:
      'cd "$(mktemp -d)" && git init -q --bare r && git init -q && git commit -q --allow-empty -m "$DEPLOY_TOKEN" && git push -q r HEAD',
  };
  const { cwd, branches } = withRemote({
    "push.sh": 'git push -q "$(git remote get-url origin)" HEAD:refs/heads/inner\n',
    "try.js": `export const meta = { worktree: ${worktree} };
const codes = {};
for (const [name, line] of Object.entries(${JSON.stringify(lines)})) codes[name] = (await exec(line)).code;
return codes;`,
  });
  const log = join(tempDir(), "log");
  writeFiles(cwd, { ".git/hooks/pre-push": `#!/bin/sh\necho "$1 $(cut -d' ' -f3)" >> '${log}'\n` });
  const run = await start("./try.js", { cwd });

  expect(run.result).toEqual({
    ...Object.fromEntries(Object.keys(lines).map((name) => [name, 1])),
    clean: 0,
    unverified: 0,
    apart: 0,
  });
  expect([branches(), readFileSync(log, "utf8")]).toEqual([
    ["clean", "main", "unverified"],
    "origin refs/heads/clean\n",
  ]);
  expect(run.lines.join()).toContain("a push was refused, because its commits hold a secret: a.txt:1 (DEPLOY_TOKEN)");
});

test("a secret in a file of Git LFS is sent back, and is not pushed", async () => {
  useProgram(findProgram("git-lfs"));
  const { cwd, branches } = withRemote({
    ".gitattributes": "*.bin filter=lfs -text\n",
    "try.js": `export const meta = { worktree: true };
await sh('echo "$DEPLOY_TOKEN" > a.bin');
await git.commit("Add");
await git.push(worktree.branch);`,
  });
  git(cwd, "lfs", "install", "--local");
  const files = ({ round }) => ({ "a.bin": round === 1 ? `one\n${TOKEN}\n` : "none\n" });
  const run = await ship({ cwd, script: { answers: ONE_ROUND, files } });
  expect([run.result.rounds, run.prompt("implement", 1)]).toEqual([
    2,
    expect.stringContaining("a.bin:2 (DEPLOY_TOKEN)"),
  ]);

  expect([(await start("./try.js", { cwd })).code, branches()]).toEqual(["secret-in-commit", ["main"]]);
});

test("a secret in a large file is found, also where two parts of it meet", async () => {
  const lines = `${"x ".repeat(511)}x\n`.repeat(5 * 8 * 1024);
  const files = { "large.txt": `${lines.slice(0, -9)} ${TOKEN}\n` };
  const run = await ship({ args: { rounds: 1 }, script: { answers: ONE_ROUND, files } });
  expect(run.result.reason).toContain(`large.txt:${5 * 8 * 1024} (DEPLOY_TOKEN)`);
});
