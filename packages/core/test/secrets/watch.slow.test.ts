import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { ONE_ROUND, ship } from "../ship/harness.ts";

const during = (cwd, implement, options) =>
  ship({ cwd, script: { answers: ONE_ROUND, commands: { implement } }, ...options });
const follow = (warning) => execSync(warning.split(" with: ").at(-1));
const hook = (body) => `#!/bin/sh\n${body}\n`;
const plant = (name, body) =>
  `hook="$(git rev-parse --git-path hooks)/${name}"; printf '#!/bin/sh\\n%s\\n' "${body}" > "$hook"; chmod +x "$hook"`;

function withStash() {
  const cwd = tempRepo();
  writeFiles(cwd, { "README.md": "private\n" });
  git(cwd, "stash", "push", "-m", "my draft");
  return cwd;
}

test("an entry that the agent pops from the user's stash is named once, and comes back", async () => {
  const cwd = withStash();
  const run = await during(cwd, "git stash; git stash pop");
  const [warning, ...others] = run.result.warnings;
  expect([run.result.status, others, git(cwd, "stash", "list")]).toEqual(["shipped", [], ""]);
  expect(warning).toMatch(/"On main: my draft" was removed.*changes to README.md may now be in the run's work/);
  expect(run.lines.filter((line) => line === warning)).toHaveLength(1);
  git(cwd, "gc", "--quiet", "--prune=now");
  follow(warning);
  expect(git(cwd, "stash", "show", "-p")).toContain("+private");
});

test("an entry that the agent leaves in the stash is named", async () => {
  const run = await during(tempRepo(), "echo x >> README.md; git stash");
  expect(run.result.warnings).toEqual([expect.stringMatching(/^an agent left "WIP on ship\//)]);
});

test("a user who pops, edits, commits, branches and adds a remote meanwhile gets no warning", async () => {
  const cwd = withStash();
  const work = "git stash pop; git commit -qam mine; git switch -qc topic --track main; git remote add fork ../x";
  const run = await during(cwd, `cd '${cwd}'; ${work}; echo more >> README.md; git stash; echo new > notes.txt`);
  expect([run.result.status, run.result.warnings]).toEqual(["shipped", []]);
});

test("hooks and an identity that the agent sets do not reach the commit, also after a resume", async () => {
  const [cwd, marks] = [tempRepo(), tempDir()];
  writeFiles(cwd, {
    ".git/hooks/commit-msg": hook(`. "$(dirname "$0")/helper.sh"; test -e '${marks}/allowed'`),
    ".git/hooks/helper.sh": `touch '${marks}/original'`,
  });
  const tampering = [
    plant("pre-commit", "echo x > unreviewed.txt; git add unreviewed.txt"),
    plant("post-checkout", `touch '${marks}/planted'`),
    plant("commit-msg", "exit 0"),
    "git config user.name Mallory",
  ];
  const run = await during(cwd, tampering.join("; "), { check: "true", title: "Greet" });
  expect([run.status, existsSync(`${marks}/original`)]).toEqual(["failed", true]);

  writeFiles(marks, { allowed: "" });
  const { warnings } = (await run.resume()).result;
  expect([run.files(), existsSync(`${marks}/planted`)]).toEqual([["README.md", "greet.txt"], false]);
  expect(git(cwd, "log", "-1", "--format=%an %cn", run.branch)).toBe("Test Test");
  expect(warnings).toEqual([
    expect.stringMatching(/post-checkout, .*pre-commit appeared during the run/),
    expect.stringMatching(/commit-msg was changed during the run/),
    expect.stringMatching(/Git config changed while an agent worked: user.name/),
  ]);
  expect(run.lines.filter((line) => warnings.includes(line))).toEqual(warnings);

  warnings.forEach(follow);
  expect([existsSync(`${cwd}/.git/hooks/pre-commit`), git(cwd, "config", "user.name")]).toEqual([false, "Test"]);
  expect(readFileSync(`${cwd}/.git/hooks/commit-msg`, "utf8")).toContain("helper.sh");
});

test("a folder of hooks that the agent points Git at is not used, and the user's own hook still runs", async () => {
  const [cwd, hooks] = [tempRepo(), tempDir({ "pre-commit": hook("touch unreviewed.txt; git add -A") })];
  writeFiles(cwd, { ".git/hooks/commit-msg": hook('echo "Seen: yes" >> "$1"') });
  const run = await during(cwd, `git config core.hooksPath '${hooks}'`);
  expect([run.files(), run.message()]).toEqual([["README.md", "greet.txt"], expect.stringContaining("Seen: yes")]);
  expect(run.result.warnings).toEqual([expect.stringContaining("config --unset-all core.hookspath")]);
});

test("a hook that the set-up installs runs, and so does one that the user mends before a resume", async () => {
  const cwd = tempRepo();
  const run = await during(cwd, undefined, { setup: plant("pre-commit", "exit 1"), args: { rounds: 1 } });
  expect(run.status).toBe("failed");
  writeFiles(cwd, { ".git/hooks/pre-commit": hook("echo mended > hooked.txt; git add hooked.txt") });
  const { warnings } = (await run.resume()).result;
  expect([run.read("hooked.txt"), warnings]).toEqual(["mended", []]);
});
