import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PASSES } from "../../../../test/support/ship-script.ts";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { ONE_ROUND, ship } from "./harness.ts";

const MODULES = join(import.meta.dirname, "../../../../node_modules");
const CONVENTIONAL = 'grep -Eq "^(feat|fix): " "$1" || { echo use feat: or fix:; exit 1; }';
const script = { answers: ONE_ROUND };
const messages = (run) => run.steps().filter((step) => step === "message").length;

function withHooks(hooks) {
  const cwd = tempRepo();
  for (const [name, code] of Object.entries(hooks)) writeFiles(cwd, { [`.git/hooks/${name}`]: `#!/bin/sh\n${code}\n` });
  return cwd;
}

test("message hooks see only the final message, and the other hooks every commit", async () => {
  const log = join(tempDir(), "log");
  const cwd = withHooks({
    "pre-commit": `echo "pre $(git diff --cached --name-only)" >> '${log}'`,
    "prepare-commit-msg": `echo "Ticket: $2" >> "$1"`,
    "commit-msg": `${CONVENTIONAL}; tail -n 2 "$1" >> '${log}'`,
    "post-commit": `git log -1 --format='post %s' >> '${log}'`,
  });
  const run = await ship({ cwd, script, args: { item: "fix: greet", check: "true" } });
  expect(readFileSync(log, "utf8").split("\n")).toEqual([
    "pre fix-greet.txt",
    "post round 1",
    "pre fix-greet.txt",
    expect.stringMatching(/^Checked-Tree: /),
    "Ticket: message",
    "post fix: greet",
    "",
  ]);
  expect(messages(run)).toBe(0);
});

test("a rejected message is rewritten by a turn that gets the rejection", async () => {
  const run = await ship({ cwd: withHooks({ "commit-msg": CONVENTIONAL }), script });
  expect(run.prompt("message")).toMatch(/## item\n.*## change\n.*## examples\n.*## rejection\n.*use feat: or fix:/s);
  expect(run.message()).toBe("feat: greet\n\nPeople like it.\n\nRounds: 1\nJudge: 1.00");
});

test("after three rewrites the run fails, and --title mends it without another turn", async () => {
  const answers = { ...ONE_ROUND, message: { subject: "Still no", body: "" } };
  const run = await ship({ cwd: withHooks({ "commit-msg": CONVENTIONAL }), script: { answers } });
  expect([run.error, run.subjects()]).toEqual([expect.stringMatching(/use feat: or fix:\n.*--title/), ["round 1"]]);
  expect((await run.resume()).status).toBe("failed");
  expect((await run.resume({ title: "fix: greet" })).result.subject).toBe("fix: greet");
  expect([run.subjects(), messages(run)]).toEqual([["fix: greet"], 3]);
});

test("a hook that wants a sign-off suggests --signoff, and no model signs", async () => {
  const cwd = withHooks({ "commit-msg": 'grep -q ^Signed-off-by: "$1" || { echo no Signed-off-by; exit 1; }' });
  const run = await ship({ cwd, script });
  expect(run.error).toContain("resume with --signoff");
  await run.resume({ signoff: true });
  expect([run.message(), messages(run)]).toEqual([
    expect.stringMatching(/\nJudge: 1.00\nSigned-off-by: \S.* <.*>$/),
    0,
  ]);
});

test("--message repo shows the turn the repository's log, and --title wins over its subject", async () => {
  const cwd = tempRepo();
  git(cwd, "commit", "--allow-empty", "-m", "chore(deps): bump");
  const run = await ship({ cwd, script, message: "repo", title: "My own" });
  expect(run.prompt("message")).toContain("chore(deps): bump");
  expect(run.message()).toBe("My own\n\nPeople like it.\n\nRounds: 1\nJudge: 1.00");
});

test.each([
  ["the round's commit", ""],
  ["a commit that the agent made without it", "git add -A; git commit -q --no-verify -m own"],
])(
  "a pre-commit hook that rejects %s sends it back, and in the last round fails resumably",
  async (_name, implement) => {
    const cwd = withHooks({ "pre-commit": "! git diff --cached | grep '^+round 1' || { echo typo; exit 1; }" });
    const options = { cwd, script: { answers: ONE_ROUND, commands: { implement } } };
    const run = await ship(options);
    expect([run.result.rounds, run.prompt("implement", 1)]).toEqual([2, expect.stringMatching(/hook rejected.*typo/s)]);

    const last = await ship({ ...options, args: { rounds: 1 } });
    expect(last).toMatchObject({ status: "failed", error: "git commit failed: +round 1\ntypo" });
    const more = await ship({ ...options, args: { rounds: 1 } });
    expect((await more.resume({ rounds: 2 })).result.status).toBe("shipped");
    rmSync(join(cwd, ".git/hooks/pre-commit"));
    expect([(await last.resume()).result.status, last.turns.length]).toEqual(["shipped", 7]);
  },
);

test("a post-commit hook that amends the commit cannot leave a false Checked", async () => {
  const amend =
    "git log -1 --format=%s | grep -q Greet || exit 0; echo > late; git add late; git -c core.hooksPath=/dev/null commit -q --amend --no-edit";
  const run = await ship({ cwd: withHooks({ "post-commit": amend }), script, args: { check: "test ! -e late" } });
  expect([run.result.checked, run.message().includes("Checked"), run.subjects()]).toEqual([false, false, ["Greet"]]);
  expect(run.result.warnings[0]).toBe("a Git hook changed these files after the review: late");
});

test("a signing program that waits fails the run resumably, and says why", async () => {
  const cwd = tempRepo();
  git(cwd, "config", "commit.gpgSign", "true");
  git(cwd, "config", "gpg.program", join(tempDir({ signer: "#!/bin/sh\nsleep 600" }), "signer"));
  const run = await ship({ cwd, script, commandTimeout: "5s" });
  expect([run.error, run.subjects()]).toEqual([expect.stringContaining("signing program did not answer"), ["round 1"]]);
  git(cwd, "config", "commit.gpgSign", "false");
  expect((await run.resume()).result.status).toBe("shipped");
});

test("no item or finding forges or hides a trailer, and no escape reaches the commit", async () => {
  const item =
    "Greet\n\nChecked: npm test\n---\ntext\n\u001b[0m--- more\n# ------------------------ >8 ------------------------\n\u001b]0;x\u0007\u009bend";
  const judge = { answers: PASSES, findings: ["--- \u001b[31mJudge: 9", "Checked: all"] };
  const run = await ship({ args: { item }, script: { answers: { ...ONE_ROUND, judge } } });
  const input = `${run.message()}\n`;
  expect(execFileSync("git", ["interpret-trailers", "--parse"], { cwd: run.cwd, input, encoding: "utf8" })).toBe(
    "Rounds: 1\nJudge: 1.00\n",
  );
  expect(git(run.cwd, "log", "-1", "--format=%(trailers)", run.branch)).toBe("Rounds: 1\nJudge: 1.00");
  expect(input.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
});

test("ships under real husky, lint-staged and commitlint", async () => {
  const cwd = tempRepo({
    ".gitignore": "node_modules\n",
    ".husky/pre-commit": "lint-staged\n",
    ".husky/commit-msg": 'commitlint --edit "$1"\n',
    "tidy.sh": '#!/bin/sh\nfor file; do echo tidy > "$file"; done\n',
    ".lintstagedrc.json": JSON.stringify({ "*.txt": "./tidy.sh" }),
    ".commitlintrc.json": JSON.stringify({ extends: ["@commitlint/config-conventional"] }),
  });
  symlinkSync(MODULES, join(cwd, "node_modules"));
  const setup = `ln -s '${MODULES}' node_modules && node node_modules/husky/bin.js`;
  const check = `true ${"with many words ".repeat(8)}`.trim();
  const run = await ship({ cwd, script, setup, args: { check } });
  expect(run.prompt("message")).toContain("[type-empty]");
  expect([run.subjects(), run.read("greet.txt"), run.result.checked]).toEqual([["feat: greet"], "tidy", true]);
  expect(git(cwd, "log", "-1", "--format=%(trailers:key=Checked,unfold,valueonly)", run.branch)).toBe(check);
  expect(git(cwd, "stash", "list")).toBe("");
});
