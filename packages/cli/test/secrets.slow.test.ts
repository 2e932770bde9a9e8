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
  expect([result.status, result.rounds, result.findings[0]]).toEqual([
    "shipped",
    2,
    "port 3000 and [masked BILLING] are in .env",
  ]);
  expect(shipped.stderr).toContain("a.txt:1 (DEPLOY_TOKEN), b.txt:2 (BILLING), c.txt:1 (github token)");

  const reads = [
    ["log", runId, "--full"],
    ["log", runId, "--json"],
    ["show", runId],
    ["show", runId, "--json"],
    ["list"],
    ["wait", runId, "--json"],
  ];
  const shown = await Promise.all(
    [...reads, ["show", runId, "--html", `${out}/run.html`]].map((args) => user.run(args)),
  );
  const [{ title, body }] = gh.pullRequests();
  const pushed = git(origin, "log", "--all", "--patch");
  const files = ["notices", "run.html"].map((file) => readFileSync(join(out, file), "utf8"));
  const texts = [
    shipped.stdout + shipped.stderr,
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

test("a script gets the value, a pipe only with --raw, and a branch with it in any commit is not pushed", async () => {
  const script = `export const meta = { description: "Leaks.", worktree: true };
    const token = await sh("echo $DEPLOY_TOKEN");
    await sh("echo $DEPLOY_TOKEN > a.txt; git add -A; git commit -qm add; echo x > a.txt; git commit -qam mend");
    return { report: [token, String(token.length)] };`;
  const { origin, user } = await project(() => ({}), { "leak.js": script });
  const env = { DEPLOY_TOKEN: TOKEN };
  const { lines, runId } = await user.run(["./leak.js"], { env });
  expect(lines.slice(1)).toEqual(["[masked DEPLOY_TOKEN]", String(TOKEN.length)]);
  expect((await user.run(["./leak.js", "--raw"], { env })).lines[1]).toBe(TOKEN);
  expect((await user.run(["wait", runId, "--json", "--raw"])).stdout).toContain(TOKEN);

  const refused = await user.run(["./leak.js", "--pr"], { env });
  expect(refused.stderr).toContain("was not pushed, because its commits hold a secret: a.txt:1 (DEPLOY_TOKEN)");
  const again = await user.run(["resume", refused.runId, "--json"]);
  expect([again.json.code, git(origin, "branch")]).toEqual(["secret-in-commit", "* main"]);

  execSync("git reset -q --soft main && git commit -qm clean", { cwd: join(user.runsDir, refused.runId, "worktree") });
  expect((await user.run(["resume", refused.runId])).stdout).toContain("pull request https://");
});

test("a blocked run does not print the token that its agent quotes", async () => {
  const { user } = await project(() => ({ files: {}, answers: { implement: { text: `No: ${TOKEN}`, notes: [] } } }));
  const { code, stdout } = await user.run(["ship", "Greet"], { env: { DEPLOY_TOKEN: TOKEN } });
  expect([code, ANY.exec(stdout), stdout.includes("No: [masked DEPLOY_TOKEN]")]).toEqual([1, null, true]);
});

test("after a kill in a turn, the agent's commit is taken over, and its stash and hook never were the user's", async () => {
  const mark = join(tempDir(), "done");
  const careless = `git stash drop; echo own > own.txt; git add -A; git commit -qm own; ${plant("pre-commit")}`;
  const implement = `test -e '${mark}' || { ${careless}; touch '${mark}'; sleep 60; }`;
  const { cwd, user } = await project(() => ({ answers: { verdict: "SHIP" }, commands: { implement } }));
  writeFiles(cwd, { "notes.md": "draft\n" });
  git(cwd, "stash");
  const started = user.start(["ship", "Greet"]);
  await until(() => existsSync(mark));
  started.child.kill("SIGKILL");
  const { result, runId } = (await user.run(["resume", (await started.done).runId, "--json"])).json;
  expect([result.status, result.warnings]).toEqual(["shipped", []]);
  expect([git(cwd, "show", `ship/${runId}:own.txt`), git(cwd, "show", "stash:notes.md")]).toEqual(["own", "draft"]);
});
