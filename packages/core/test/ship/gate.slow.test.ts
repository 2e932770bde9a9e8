import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { git, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { ONE_ROUND, ship, start } from "./harness.ts";

/** The reviewer approves everything, and the implementer runs one command in each round. */
function careless(rounds, options = {}) {
  const implement = ({ round }) => rounds[round - 1];
  return ship({ args: { rounds: rounds.length }, script: { answers: ONE_ROUND, commands: { implement } }, ...options });
}

/** While the planner works, a teammate commits a file to main. */
function behindMain(file, rounds) {
  const cwd = tempRepo();
  const plan = `echo theirs > '${cwd}/${file}' && git -C '${cwd}' add -A && git -C '${cwd}' commit -qm teammate`;
  const script = { answers: ONE_ROUND, commands: { plan, implement: ({ round }) => rounds[round - 1] } };
  return careless(rounds, { cwd, script });
}

const INNER = "git init -q web && echo app > web/app.js && git -C web add -A && git -C web commit -qm inner";

test.each([
  ["with a commit", INNER, ["web/app.js"]],
  ["that the agent committed as a pointer", `${INNER} && git add -A && git commit -m own`, ["web/app.js"]],
  ["without a commit, around another", "git init 'web' && git init 'web/a b' && echo x > 'web/a b/c'", ["web/a b/c"]],
])("a nested repository %s ships as files, and its history is kept", async (_name, command, files) => {
  const run = await careless([command]);
  expect(run.files()).toEqual(["README.md", "greet.txt", ...files]);
  const history = /^web was a Git repository .* kept in (.*)/m.exec(run.result.warnings.join("\n"))[1];
  expect(existsSync(`${history}/HEAD`)).toBe(true);
});

test("Git itself can remove the worktree of a ship", async () => {
  const { cwd } = await careless(["echo app > app.js"]);
  const [, worktree] = git(cwd, "worktree", "list", "--porcelain").match(/(?<=^worktree ).*/gm);
  git(cwd, "worktree", "remove", worktree);
  expect(existsSync(worktree)).toBe(false);
});

test("a submodule that the agent adds stays one", async () => {
  const run = await careless([`git -c protocol.file.allow=always submodule add '${tempRepo()}' lib`]);
  expect([git(run.cwd, "ls-tree", run.branch, "lib"), run.result.warnings]).toEqual([
    expect.stringMatching(/^160000/),
    [],
  ]);
});

test.each([
  ["merge", "git merge main || true", "echo both > README.md", "Conflict markers are left in README.md"],
  ["committed merge", "git merge main || git commit -qam done", "echo both > README.md", "Conflict markers"],
  [
    "rebase",
    "git rebase main || true",
    "echo both > README.md; git add -A; GIT_EDITOR=true git rebase --continue",
    "A rebase is unfinished",
  ],
])(
  "a %s that is left in conflict is sent back, and the mended one sits on main",
  async (_name, clash, mend, reason) => {
    const run = await behindMain("README.md", [`echo ours > README.md; git commit -qam own; ${clash}`, mend]);
    const { cwd } = run;
    expect(run.prompt("implement", 1)).toContain(reason);
    expect(run.steps().filter((step) => step === "review")).toHaveLength(1);
    expect([run.read("README.md"), git(cwd, "rev-parse", `${run.branch}^`)]).toEqual([
      "both",
      git(cwd, "rev-parse", "main"),
    ]);
  },
);

test.each([
  ["edited files", "echo mended > lib/state"],
  ["a commit that no remote has", "echo mended > lib/state; git -C lib commit -qam own"],
])("a submodule with %s is sent back, and the advice mends it", async (_name, command) => {
  const cwd = tempRepo();
  git(cwd, "-c", "protocol.file.allow=always", "submodule", "add", tempRepo({ state: "broken" }), "lib");
  git(cwd, "commit", "-m", "Add lib");
  const run = await careless([command, "git submodule update --force"], { cwd });
  expect(run.prompt("implement", 1)).toContain("a commit of it that no remote has: lib");
  expect([run.result.status, git(cwd, "diff", "--name-only", "main", run.branch)]).toEqual(["shipped", "greet.txt"]);
});

test("a conflict that has no markers is sent back too", async () => {
  const run = await behindMain("README.md", ["git rm -q README.md; git commit -qm own; git merge main || true"]);
  expect(run.result).toMatchObject({
    status: "stopped",
    stoppedBy: "gate",
    reason: expect.stringContaining("unresolved in README.md"),
  });
});

test("markers that the base had are fine, also in a file that is renamed, and so is a file with its own marker size", async () => {
  const markers = "<<<<<<< a\r\n1\r\n=======\r\n2\r\n>>>>>>> b\r\n";
  const cwd = tempRepo({
    "a.txt": markers,
    "b.txt": markers + "text\n".repeat(20),
    ".gitattributes": "c.txt conflict-marker-size=20\n",
  });
  const run = await careless(["echo more >> a.txt; git mv b.txt moved.txt; cp a.txt c.txt"], { cwd });
  expect(run.result.status).toBe("shipped");
});

test("a file over 100 MB is sent back before it is committed, and one over 10 MB gets a warning", async () => {
  const run = await careless([
    "truncate -s 105M core.dump",
    "git ls-files core.dump | grep . && exit 1; truncate -s 11M core.dump",
  ]);
  expect(run.prompt("implement", 1)).toContain("cannot be pushed: core.dump (105 MB)");
  expect(run.result).toMatchObject({
    status: "shipped",
    warnings: ["the change adds files over 10 MB: core.dump (11 MB)"],
  });
});

test("a file that a filter such as LFS stores as a pointer is fine", async () => {
  const cwd = tempRepo({ ".gitattributes": "*.bin filter=pointer\n" });
  git(cwd, "config", "filter.pointer.clean", "wc -c");
  expect((await careless(["truncate -s 105M model.bin"], { cwd })).result).toMatchObject({
    status: "shipped",
    warnings: [],
  });
});

test.each([
  ["a fast-forward", "git merge -q main"],
  ["a merge after its own commit", "git add -A; git commit -qm own; git branch backup; git merge -q main"],
  ["a rebase", "git add -A; git commit -qm own; git rebase -q main; git tag mine"],
  ["a merge that it leaves uncommitted", "git add -A; git commit -qm own; git merge -q --no-commit main"],
])("after %s of a main that has moved, the commit holds only the item's change", async (_name, command) => {
  const run = await behindMain("theirs.txt", [command]);
  const { cwd } = run;
  expect(git(cwd, "rev-parse", `${run.branch}^@`)).toBe(git(cwd, "rev-parse", "main"));
  expect(git(cwd, "show", "--format=", "--name-only", run.branch)).toBe("greet.txt");
  expect(run.prompt("judge")).toContain(`## base\n${git(cwd, "rev-parse", "main")}`);
});

test("the agent's own side branch is its own work", async () => {
  const run = await careless([
    "git switch -qc side; git add -A; git commit -qm own; git switch -q -; git merge -q side",
  ]);
  expect([run.result.status, run.subjects()]).toEqual(["shipped", ["Greet"]]);
});

test("a merge of a branch that does not build on the start is sent back", async () => {
  const cwd = tempRepo();
  git(cwd, "branch", "other", git(cwd, "commit-tree", "-p", "main", "-m", "other", "main^{tree}"));
  git(cwd, "commit", "--allow-empty", "-m", "newer");
  const run = await careless(["git merge -q other"], { cwd });
  expect(run.result.reason).toContain("do not build on");
});

test.each([
  ["*.lock", "echo x > sub/yarn.lock", true],
  ["sub", "rm sub/file", true],
  ["./sub/", "git mv sub/file moved", true],
  ["**/*.{yml,yaml}", "mkdir .github; echo x > .github/ci.yaml", true],
  ["sub/**", "chmod +x sub/file", true],
  ["/file", "echo x >> sub/file", false],
])("with %s protected, `%s` is sent back: %s", async (glob, command, sentBack) => {
  const run = await careless([command], { cwd: tempRepo({ "sub/file": "x" }), protect: [glob] });
  expect(run.result.reason.includes("protected these paths")).toBe(sentBack);
  expect(run.result.status).toBe(sentBack ? "stopped" : "shipped");
});

test("a round that undoes the first leaves the branch at the start", async () => {
  const files = ({ round }) => (round === 1 ? { "a.txt": "a" } : {});
  const run = await ship({ script: { files, commands: { implement: ({ round }) => round === 2 && "rm a.txt" } } });
  expect(run.result).toMatchObject({ status: "blocked", rounds: 2, reason: expect.stringContaining("Wrote round 2.") });
  expect(git(run.cwd, "rev-parse", run.branch)).toBe(git(run.cwd, "rev-parse", "main"));
});

test("a reply that is only white space misses its schema", async () => {
  const run = await ship({ script: { answers: { implement: { text: " \n", notes: [] } } } });
  expect(run).toMatchObject({ status: "failed", code: "answer-invalid" });
});

test("a new file outside a sparse checkout's cone ships, and the check sees it", async () => {
  const cwd = tempRepo({ "in/a": "a", "out/b": "b" });
  git(cwd, "sparse-checkout", "set", "in");
  const script = { answers: ONE_ROUND, files: { "elsewhere/new.txt": "new" } };
  const run = await ship({ cwd, args: { check: "cat elsewhere/new.txt" }, script });
  expect([run.result.checked, run.files()]).toEqual([true, ["elsewhere/new.txt", "in/a", "out/b"]]);
});

test("without a worktree, ship refuses a checkout that has uncommitted files, until they are gone", async () => {
  const outer = 'return await run("ship", { item: "Greet", start: await git.head() });';
  const cwd = tempRepo({ ".workflows/workflows/outer.js": outer });
  writeFiles(cwd, { "draft.txt": "mine" });
  const run = await start("outer", { cwd, script: { answers: ONE_ROUND } });
  expect([run.error, run.turns, readdirSync(cwd)]).toEqual([
    expect.stringContaining("uncommitted files, such as draft.txt"),
    [],
    expect.arrayContaining(["draft.txt"]),
  ]);

  git(cwd, "stash", "--include-untracked");
  expect((await run.resume()).result.status).toBe("shipped");
  expect(git(cwd, "show", "--format=%s", "--name-only", "main")).toBe("Greet\n\ngreet.txt");
});
