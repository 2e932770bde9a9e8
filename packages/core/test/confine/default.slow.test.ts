// What holds without any setting. Each guard is aimed only at files and servers that these tests make.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { loopbackServer } from "../../../../test/support/confinement.ts";
import { agentDir, startModelServer } from "../../../../test/support/model-server.ts";
import { newestGit, useEnv, useProgram } from "../../../../test/support/programs.ts";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { startRun } from "../../src/index.ts";
import { ONE_ROUND, ship } from "../ship/harness.ts";

/** One turn of a real Pi session, which makes each of these tool calls. A text is a command. */
async function agent(calls, { cwd = tempRepo(), worktree = true, after = "", ...options } = {}) {
  const tools = Object.values(calls).map((call) => (call.name ? call : { name: "bash", input: { command: call } }));
  const server = await startModelServer(({ toolResults }) => (toolResults.length > 0 ? { text: "Done." } : { tools }));
  onTestFinished(() => server.close());
  useEnv({ PI_CODING_AGENT_DIR: agentDir(server) });
  const script = `export const meta = { worktree: ${worktree} };\nawait agent("Go");\n${after}`;
  const warnings = [];
  const onEvent = (event) => event.type === "warning" && warnings.push(event.message);
  const runsDir = tempDir();
  const outcome = await startRun(join(tempDir({ "try.js": script }), "try.js"), { cwd, runsDir, onEvent, ...options });
  expect(outcome.error).toBeUndefined();
  const results = server.requests.at(-1).toolResults;
  const said = Object.fromEntries(Object.keys(calls).map((name, index) => [name, results[index].text.trim()]));
  return { ...outcome, said, warnings, branch: `try/${outcome.runId}`, dir: join(runsDir, outcome.runId) };
}

const write = (path) => ({ name: "write", input: { path, content: "changed\n" } });

function withDraft() {
  const cwd = tempRepo({ "README.md": "# Sample\n", ".gitignore": "data\n" });
  writeFiles(cwd, { "README.md": "private draft\n" });
  git(cwd, "stash", "--quiet");
  writeFiles(cwd, { "data/only.db": "mine\n", ".git/hooks/pre-commit": "#!/bin/sh\necho hooked >&2\n" });
  const state = () => [
    git(cwd, "rev-parse", "main", "refs/stash"),
    git(cwd, "config", "--local", "--list"),
    git(cwd, "status", "--porcelain", "--ignored"),
    readFileSync(join(cwd, ".git/hooks/pre-commit"), "utf8"),
  ];
  return { cwd, state, before: state() };
}

test("agents write only their worktree, temporary folders and caches, and all else works as before", async () => {
  const [home, venv, granted, { host }] = [
    tempDir({ "notes.txt": "plain\n" }),
    tempDir(),
    tempDir(),
    await loopbackServer(),
  ];
  const { cwd, state, before } = withDraft();
  useEnv({ HOME: home, XDG_CACHE_HOME: "", VIRTUAL_ENV: venv, DEPLOY_TOKEN: "plain-to-see" });
  const { said, warnings, branch, dir, result } = await agent(
    {
      remove: `rm -r '${cwd}/data'`,
      home: "echo x >> ~/notes.txt",
      venv: 'touch "$VIRTUAL_ENV/new"',
      tool: write(join(home, "notes.txt")),
      link: "echo gitdir: elsewhere > .git",
      allowed: `touch ~/.cache/a "$(mktemp)" ~/granted/a '${granted}/a' && echo written`,
      toolAllowed: write(join(granted, "b")),
      reads: `cat ~/notes.txt '${cwd}/data/only.db'; echo $DEPLOY_TOKEN; curl -s --noproxy '*' http://${host}/`,
      start: "sleep 600 >/dev/null 2>&1 & echo $! > pid",
      stillRuns: 'kill -0 "$(cat pid)" && rm pid && echo alive',
      commit: "echo new > new.txt && git add -A && git commit -qm Mine",
    },
    { cwd, allowWrite: "~/granted", after: 'return sh("echo by script > ~/script.txt; git log -1 --format=%s");' },
  );

  for (const name of ["remove", "home", "venv", "link"])
    expect(said[name]).toMatch(/Read-only.*\[This run is confined/s);
  expect(said.tool).toContain(`refused a write to ${home}/notes.txt`);
  expect(said).toMatchObject({
    allowed: "written",
    reads: "plain\nmine\nplain-to-see\nreached",
    stillRuns: "alive",
    commit: "hooked",
  });
  expect([state(), readdirSync(venv), readdirSync(granted)]).toEqual([before, [], ["a", "b"]]);
  expect(warnings).toContain(
    `confinement refused a write to ${home}/notes.txt; to allow it, add its folder to allowWrite in .workflows/config.json`,
  );
  expect([result, git(cwd, "log", "-1", "--format=%s", branch), existsSync(join(home, "script.txt"))]).toEqual([
    "Mine",
    "Mine",
    true,
  ]);
  expect(git(join(dir, "worktree"), "rev-parse", "--git-common-dir")).toBe(join(cwd, ".git"));
});

test("pnpm uses the user's store, as the set-up did", async () => {
  useEnv({ HOME: tempDir(), XDG_CACHE_HOME: "" });
  const part = (name) => JSON.stringify({ name, version: "1.0.0" });
  const manifest = JSON.stringify({ dependencies: { a: "file:a" } });
  const cwd = tempRepo({
    ".gitignore": "node_modules\n",
    "package.json": manifest,
    "a/package.json": part("a"),
    "b/package.json": part("b"),
  });
  const flags = "--offline --config.update-notifier=false";
  const add = `pnpm add ${flags} file:b >/dev/null && ls node_modules && git status --porcelain`;
  const { said } = await agent({ add }, { cwd, setup: `pnpm install ${flags}` });
  expect(said.add).toBe("a\nb\n M package.json\n?? pnpm-lock.yaml");
});

test("without a worktree, agents write the project and not the home folder", async () => {
  const [home, cwd] = [tempDir(), tempRepo({ "sub/a.txt": "a\n" })];
  useEnv({ HOME: home });
  const calls = { commit: "touch ../new.txt && git add -A .. && git commit -qm Mine && echo done", home: "touch ~/a" };
  const { said } = await agent(calls, { cwd: join(cwd, "sub"), worktree: false });
  expect([said.commit, git(cwd, "log", "-1", "--format=%s")]).toEqual(["done", "Mine"]);
  expect(said.home).toContain("Read-only");
});

test("--no-confine lets agents write anywhere, and their Git directory is still their own", async () => {
  const home = tempDir();
  const { cwd, state, before } = withDraft();
  useEnv({ HOME: home });
  git(cwd, "config", "http.https://example.invalid/.extraheader", "AUTHORIZATION: basic c2VjcmV0LXRva2Vu");
  before[1] = state()[1];
  const { said, warnings } = await agent(
    {
      home: "touch ~/a && echo written",
      tool: write(join(home, "b")),
      stash: "git stash -q; git stash pop; cat README.md",
      config: "git config --list | grep -c extraheader; git config user.name Other",
      hook: 'echo exit 1 > "$(git rev-parse --git-path hooks)/pre-commit"',
      side: "git switch -qc side && git commit -qn --allow-empty -m Aside && git switch -q - && git branch -f main side",
      ownRepository: 'cd "$(mktemp -d)" && git init -q && git commit -q --allow-empty -m Apart && git log --format=%s',
    },
    { cwd, confine: false },
  );
  expect([said.home, existsSync(join(home, "b")), said.ownRepository]).toEqual(["written", true, "Apart"]);
  expect([said.stash, said.config]).toEqual(["No stash entries found.\n# Sample", expect.stringMatching(/^0\n/)]);
  expect(state()).toEqual(before);
  const kept = /refs\/heads\/side; its commit is saved as (\S+)/.exec(warnings.join("\n"))[1];
  expect(git(cwd, "log", "-1", "--format=%s", kept)).toBe("Aside");
});

test("a machine that cannot confine says so once, and the file tools still keep to the rules", async () => {
  const [home, programs] = [tempDir(), tempDir()];
  for (const name of ["git", "sh", "bash", "sed", "cat"])
    symlinkSync(execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim(), join(programs, name));
  useEnv({ HOME: home, PATH: [programs].join(delimiter) });
  const { said, warnings } = await agent({ one: "echo 1", two: "echo 2", tool: write(join(home, "a")) });
  expect([said.one, said.two, existsSync(join(home, "a"))]).toEqual(["1", "2", false]);
  expect(warnings.filter((text) => text.includes("bwrap"))).toEqual([
    "the agents' commands can change any of your files, in your checkout too: the PATH lacks bwrap; install it (sudo apt-get install bubblewrap), or pass --no-confine to accept that",
  ]);
});

const inRound1 = (command) => ({ answers: ONE_ROUND, commands: { implement: ({ round }) => command[round - 1] } });

test.each([
  ["pops the stash", "git stash -q; git stash pop || true"],
  ["commits on a branch of its own", "git switch -qc mine && git add -A && git commit -qm Mine"],
  [
    "pushes its commit, which gives that another name",
    "git add -A && git commit -qm Mine && git push -q origin HEAD:refs/heads/backup",
  ],
])("a ship whose agent %s has only its own work", async (_, command) => {
  const { cwd, state } = withDraft();
  const remote = tempDir();
  git(remote, "init", "--quiet", "--bare");
  git(cwd, "remote", "add", "origin", remote);
  const before = state();
  const run = await ship({ cwd, script: inRound1([command]) });
  expect([run.result?.rounds, git(cwd, "diff", "--name-only", "main", run.branch), run.subjects(), state()]).toEqual([
    1,
    "greet.txt",
    ["Greet"],
    before,
  ]);
});

test("what an agent fetches and merges becomes the base, and is not its work", async () => {
  const [remote, cwd] = [tempRepo(), tempDir()];
  git(cwd, "clone", "--quiet", remote, ".");
  writeFiles(remote, { "theirs.txt": "theirs\n" });
  git(remote, "add", "--all");
  git(remote, "commit", "--quiet", "--message", "Theirs");
  const run = await ship({ cwd, script: inRound1(["git fetch -q && git merge -q origin/main"]) });
  expect([run.subjects(), git(cwd, "show", "--name-only", "--format=", run.branch)]).toEqual([
    ["Theirs", "Greet"],
    "greet.txt",
  ]);
});

test.each([
  [
    "a link to the user's files",
    (cwd) => [`ln -s '${cwd}/data' linked`, "rm linked"],
    /leads out of the repository.*linked -> \//,
  ],
  [
    "a link that leaves by way of another",
    () => ["ln -s . here && ln -s here/.. up", "rm up here"],
    /: up -> here\/\.\.\. Delete/,
  ],
  [
    "another branch of the user's",
    () => ["git switch -q draft", "git switch -q -"],
    /You left the branch ship\/\S+ for draft/,
  ],
])("the gate sends back %s", async (_, commands, reason) => {
  const cwd = tempRepo();
  git(cwd, "switch", "--quiet", "--create", "draft");
  writeFiles(cwd, { "draft.txt": "private\n" });
  git(cwd, "add", "--all");
  git(cwd, "commit", "--quiet", "--message", "Draft");
  git(cwd, "switch", "--quiet", "main");
  const run = await ship({ cwd, script: inRound1(commands(cwd)) });
  expect(run.prompt("implement", 1)).toMatch(reason);
  expect([run.result.rounds, run.files()]).toEqual([2, ["README.md", "greet.txt"]]);
});

test("a link inside the repository ships, also with reftable", async () => {
  useProgram(newestGit());
  const cwd = tempRepo();
  git(cwd, "refs", "migrate", "--ref-format=reftable");
  const run = await ship({
    cwd,
    script: inRound1(["mkdir docs && ln -s ../README.md docs/index.md && git add -A && git commit -qm Mine"]),
  });
  expect([run.result.rounds, run.subjects(), run.read("docs/index.md")]).toEqual([1, ["Greet"], "../README.md"]);
});
