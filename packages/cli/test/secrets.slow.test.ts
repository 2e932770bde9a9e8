import { execSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cli } from "../../../test/support/cli.ts";
import { fakeGh } from "../../../test/support/fake-gh.ts";
import { startModelServer } from "../../../test/support/model-server.ts";
import { until } from "../../../test/support/processes.ts";
import { PASSES, shipHandler } from "../../../test/support/ship-script.ts";
import { git, tempDir, tempRepo, writeFiles } from "../../../test/support/temp.ts";

const [TOKEN, COPIED, PASSWORD, UNSEEN] = ["dpl-7Hq2mZx9Lw4", "b1ll-8Kd3nVq7Ts", "hunter2-horse", "n3ver-5Rt8yUi2"];
// Put together here, so that no scanner takes this file for a leak.
const GITHUB = `ghp_${"a1B2c3".repeat(6)}`;
const ANY = new RegExp([TOKEN, COPIED, PASSWORD, GITHUB].map((value) => value.slice(0, 8)).join("|"));

/** The command that installs a hook which refuses everything. */
const plant = (name: string): string =>
  `hook="$(git rev-parse --git-path hooks)/${name}"; printf '#!/bin/sh\\nexit 1\\n' > "$hook"; chmod +x "$hook"`;

async function project(script, files = {}) {
  const cwd = tempRepo({ "README.md": "# Sample\n", "notes.md": "old\n", ...files });
  const [origin, gh] = [tempDir(), fakeGh()];
  git(origin, "init", "--quiet", "--bare");
  git(cwd, "remote", "add", "origin", origin);
  git(cwd, "push", "--quiet", "origin", "main");
  const server = await startModelServer(shipHandler(script(cwd)));
  onTestFinished(() => server.close());
  return { cwd, origin, gh, user: cli(cwd, { server, env: { PATH: gh.PATH } }) };
}

test("no secret is shown or published, also by a shell that never had it", async () => {
  const leak = `echo $DEPLOY_TOKEN; cat .env; echo "$DEPLOY_TOKEN" > a.txt; cp .env b.txt; echo ${GITHUB} > c.txt`;
  const rounds = [
    `${leak}; git add -A; git commit -qm "use $DEPLOY_TOKEN"`,
    `git rm -q a.txt b.txt c.txt; echo 3000 > port.txt; ${plant("pre-push")}`,
  ];
  const { cwd, origin, gh, user } = await project(
    () => ({
      commands: { implement: ({ round }) => rounds[round - 1] },
      answers: { verdict: "SHIP", judge: { answers: PASSES, findings: [`port 3000 and ${COPIED} are in .env`] } },
    }),
    { ".gitignore": ".env\n", ".worktreeinclude": ".env\n" },
  );
  writeFiles(cwd, { ".env": `PORT=3000\nBILLING=${COPIED}\n` });
  const out = tempDir();
  const check = `true ${"x".repeat(53)}; DB_PASSWORD=${PASSWORD} true`;
  const shipped = await user.run(
    [
      "ship",
      `Greet with ${TOKEN} ${COPIED}`,
      "--pr",
      "--check",
      check,
      "--notify",
      `cat >> '${out}/notices'`,
      "--json",
    ],
    {
      env: { DEPLOY_TOKEN: TOKEN, OTHER_TOKEN: UNSEEN },
    },
  );
  const { runId, result } = shipped.json;
  expect([result.status, result.rounds, result.findings[0]]).toEqual(["shipped", 2, expect.stringContaining(COPIED)]);
  expect(shipped.stderr).toContain("a.txt:1 (DEPLOY_TOKEN), b.txt:2 (BILLING), c.txt:1 (github token)");
  expect(shipped.stderr).toContain("pre-push appeared during the run");

  const reads = [
    ["log", runId, "--full"],
    ["log", runId, "--json"],
    ["show", runId],
    ["show", runId, "--json"],
    ["list"],
  ];
  const shown = await Promise.all(
    [...reads, ["show", runId, "--html", `${out}/run.html`]].map((args) => user.run(args)),
  );
  const [{ title, body }] = gh.pullRequests();
  const pushed = git(origin, "log", "--all", "--patch");
  const files = ["notices", "run.html"].map((file) => readFileSync(join(out, file), "utf8"));
  const texts = [
    shipped.stderr,
    ...shown.slice(0, -1).map(({ stdout, stderr }) => stdout + stderr),
    title + body,
    pushed,
    ...files,
  ];
  for (const text of texts) expect([ANY.exec(text), text.includes("[masked ")]).toEqual([null, true]);
  expect(pushed).toMatch(/port 3000 and \[masked BILLING\].*Checked: .* DB_PASSWORD=\[masked DB_PASSWORD\] true/s);
  expect((await user.run(["log", runId, "--raw"])).stdout).toMatch(
    new RegExp(`${TOKEN}\\s+PORT=3000\\s+BILLING=${COPIED}`),
  );

  const dir = join(user.runsDir, runId);
  const stored = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(stored.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes(UNSEEN))).toEqual([]);
});

test("a script and a pipe get the value, and a branch with it in any commit is not pushed", async () => {
  const script = `export const meta = { description: "Leaks.", worktree: true };
    const token = await sh("echo $DEPLOY_TOKEN");
    await sh("echo $DEPLOY_TOKEN > a.txt; git add -A; git commit -qm add; echo x > a.txt; git commit -qam mend");
    return { report: [token, String(token.length)] };`;
  const { origin, user } = await project(() => ({}), { "leak.js": script });
  const env = { DEPLOY_TOKEN: TOKEN };
  expect((await user.run(["./leak.js"], { env })).lines.slice(1)).toEqual([TOKEN, String(TOKEN.length)]);

  const refused = await user.run(["./leak.js", "--pr"], { env });
  expect(refused.stderr).toContain("was not pushed, because its commits hold a secret: a.txt:1 (DEPLOY_TOKEN)");
  const again = await user.run(["resume", refused.runId, "--json"]);
  expect([again.json.code, git(origin, "branch")]).toEqual(["secret-in-commit", "* main"]);

  execSync("git reset -q --soft main && git commit -qm clean", { cwd: join(user.runsDir, refused.runId, "worktree") });
  expect((await user.run(["resume", refused.runId])).stdout).toContain("pull request https://");
});

test("what the agent does in the checkout is named with its remedy, and what the user does there is not", async () => {
  const { cwd, user } = await project((cwd) => ({
    answers: { verdict: "SHIP" },
    commands: {
      plan: `cat '${cwd}/README.md'`,
      implement: `cd '${cwd}' && echo x >> README.md && echo y > 'new file.txt' && git checkout notes.md`,
      review: `cd '${cwd}' && git commit -q --allow-empty -m Stray`,
    },
    files() {
      writeFiles(cwd, { "mine.txt": "the user's\n" });
      return { "greet.txt": "hello\n" };
    },
  }));
  writeFiles(cwd, { "notes.md": "draft\n" });
  const { code, json } = await user.run(["ship", "Greet", "--json"]);
  const [warning, moved, ...others] = json.result.warnings;
  expect([code, others]).toEqual([0, []]);
  expect(warning).toContain(`an agent changed notes.md, README.md, new file.txt in your checkout ${cwd}`);
  for (const [, remedy] of `${warning}; ${moved}`.matchAll(/ with: ([^;]*)/g)) execSync(remedy);
  expect(git(cwd, "log", "--format=%s")).toBe("Start");
  expect([git(cwd, "status", "--short"), readFileSync(`${cwd}/notes.md`, "utf8")]).toEqual([
    " M notes.md\n?? mine.txt",
    "draft\n",
  ]);
});

test("what a turn did before a kill is noticed by the resume", async () => {
  const mark = join(tempDir(), "done");
  const implement = `test -e '${mark}' || { git stash drop; ${plant("pre-commit")}; touch '${mark}'; sleep 60; }`;
  const { cwd, user } = await project(() => ({ answers: { verdict: "SHIP" }, commands: { implement } }));
  writeFiles(cwd, { "notes.md": "draft\n" });
  git(cwd, "stash");
  const started = user.start(["ship", "Greet"]);
  await until(() => existsSync(mark));
  started.child.kill("SIGKILL");
  const { result } = (await user.run(["resume", (await started.done).runId, "--json"])).json;
  expect([result.status, ...result.warnings]).toEqual([
    "shipped",
    expect.stringContaining("pre-commit appeared during the run"),
    expect.stringContaining("your stash entry"),
  ]);
});
