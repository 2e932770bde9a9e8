import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { PASSES } from "../../../../test/support/ship-script.ts";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { raw, throws } from "../../src/testing/index.ts";
import { ITEM, ONE_ROUND, ship, start } from "./harness.ts";

const sections = (prompt) => [...prompt.matchAll(/^## (.*)/gm)].map((match) => match[1]);

test("ships one commit through a FIX round, and briefs each session with what it needs", async () => {
  const finding = "4 FAIL a.txt:3 is not needed";
  const judge = { answers: PASSES.with(3, "FAIL"), findings: [finding.replace(" is", "\n  is"), " "] };
  const plan = { text: "Write it.", notes: [" One\n file. ", ""] };
  const run = await ship({ script: { answers: { judge, "plan handoff": plan } } });

  const head = git(run.cwd, "rev-parse", "--short=7", run.branch);
  const memory = [
    "#1 planner 0: One file.",
    "#2 implementer 1: Tried round 1.",
    "#3 reviewer 1: Kept the finding.",
    "#4 implementer 2: Tried round 2.",
  ];
  expect(run.result).toMatchObject({ status: "shipped", rounds: 2, head, score: 5 / 6, findings: [finding], memory });
  expect([run.report, run.exitCode]).toEqual([[`shipped Greet in 2 rounds, judge 0.83, ${head}`], 0]);
  expect([run.subjects(), run.read("greet.txt")]).toEqual([["Greet"], "round 2"]);
  expect(run.message()).toBe(`Greet\n\n${ITEM}\n\n${finding}\n\nRounds: 2\nJudge: 0.83`);

  expect(run.turns.map(({ profile, prompt }) => [profile, ...sections(prompt)].join(" "))).toEqual([
    "planner item",
    "planner",
    "planner",
    "implementer memory item plan",
    "reviewer memory item plan change reply",
    "reviewer",
    "reviewer",
    "implementer memory item plan",
    "reviewer memory item plan change reply",
    "reviewer",
    "judge item base head change",
  ]);
  expect(run.prompt("review", 1).startsWith(`## memory\n${memory.join("\n")}\n\n`)).toBe(true);
  expect(run.prompt("implement", 1)).toContain("## plan\nFix round 1.");
  expect(run.turns.filter(({ prompt }) => prompt.includes("reverses #k")).map(({ step }) => step)).toEqual([
    "verdict",
    "verdict",
  ]);
  for (const { prompt } of run.turns) expect(prompt).not.toMatch(/^---$|description:|\$@/m);

  const patch = (name) => readFileSync(join(run.dir, `${name}.patch`), "utf8");
  expect(patch("round-1")).toContain("@@\n+round 1\n");
  expect(patch("round-2")).toContain("@@\n+round 2\n");
  expect(patch("round-2-fix")).toContain("-round 1\n+round 2\n");
  expect(run.prompt("review", 1)).toContain(patch("round-2-fix"));
  expect(existsSync(join(run.dir, "round-1-fix.patch"))).toBe(false);
});

test("is blocked when the implementer changes nothing", async () => {
  const run = await ship({ script: { files: {}, answers: { implement: { text: "Done already.", notes: [] } } } });
  expect(run.result).toMatchObject({ status: "blocked", rounds: 1, reply: "Done already." });
  expect([run.report, run.exitCode]).toEqual([[`blocked Greet after 1 rounds: ${run.worktree}`, "Done already."], 1]);
  expect(run.steps()).not.toContain("review");
});

test("stops after its rounds, keeps all commits, and reviews a round without new changes", async () => {
  const commands = { implement: ({ round }) => round === 1 && "git add -A; git commit -m own; echo x > more.txt" };
  const run = await ship({
    args: { rounds: 2 },
    script: { files: { "a.txt": "a" }, commands, answers: { verdict: "FIX" } },
  });
  expect([run.report, run.exitCode]).toEqual([[`stopped Greet after 2 rounds: ${run.worktree}`], 1]);
  expect(run.subjects()).toEqual(["own", "round 1"]);
  expect(run.steps().slice(-3)).toEqual(["implement", "review", "verdict"]);

  const paid = run.turns.length;
  expect(await run.resume()).toMatchObject({ result: run.result, exitCode: 1 });
  expect(run.turns).toHaveLength(paid);
});

test("a higher round limit makes the calls of a stopped run first, and then more", async () => {
  const cwd = tempRepo();
  const callsWith = async (rounds) => {
    const run = await ship({ cwd, args: { rounds }, script: { answers: { verdict: "FIX" } } });
    const text = JSON.stringify(run.calls().map(({ kind, args }) => ({ kind, args })));
    const neutral = text.replaceAll(run.dir, "<dir>").replaceAll(run.runId, "<id>");
    return JSON.parse(neutral.replace(/[0-9a-f]{40}/g, "<commit>"));
  };
  const [fewer, more] = await Promise.all([callsWith(1), callsWith(2)]);
  expect(more.length).toBeGreaterThan(fewer.length);
  expect(more.slice(0, fewer.length)).toEqual(fewer);
});

test.each([
  ["throws", throws("no route"), "the provider failed: no route"],
  ["never answers", raw("Fine."), "the answer did not call respond"],
])("ships without a score when the judge %s", async (_name, judge, judgeError) => {
  const run = await ship({ script: { answers: { ...ONE_ROUND, judge } } });
  expect(run.result).toMatchObject({ status: "shipped", judgeError });
  expect(run.report[0]).toContain("in 1 rounds, judge failed, ");
  expect(run.lines).toContain(`judge failed on Greet: ${judgeError}`);
  expect(run.message()).toBe(`Greet\n\n${ITEM}\n\nRounds: 1`);
});

test("with require-judge, a failed judge fails the run, and a resume asks only the judge", async () => {
  const answers = { ...ONE_ROUND, judge: throws("no route") };
  const run = await ship({ args: { "require-judge": true }, script: { answers } });
  expect(run.status).toBe("failed");
  delete answers.judge;
  expect((await run.resume()).result.score).toBe(1);
  expect(run.steps().slice(-3)).toEqual(["verdict", "judge", "judge"]);
});

test("discards what the reviewer and the judge edit or commit, and leaves a dirty checkout as it was", async () => {
  const cwd = tempRepo();
  writeFiles(cwd, { "README.md": "edited", "staged.txt": "s", "untracked.txt": "u" });
  git(cwd, "add", "staged.txt");
  const state = () => [git(cwd, "status", "--porcelain", "--branch"), git(cwd, "diff", "HEAD")];
  const before = state();
  const meddle = "echo x >> greet.txt; echo x > mine.txt; git add -A; git commit -m mine; echo x > scratch.txt";
  const commands = {
    review: meddle,
    "fix handoff": meddle,
    judge: `test ! -e mine.txt && git checkout --detach && ${meddle}`,
  };
  const run = await ship({ cwd, script: { commands } });

  expect([run.subjects(), run.files(), run.read("greet.txt")]).toEqual([
    ["Greet"],
    ["README.md", "greet.txt"],
    "round 2",
  ]);
  expect([run.result.score, git(run.worktree, "status", "--porcelain")]).toEqual([1, ""]);
  expect([run.read("README.md"), state()]).toEqual(["# Sample", before]);
});

test.each([
  ["the round commit", undefined],
  ["the squash", "git add -A; git commit --no-verify -m own"],
])("a hook that fixes files and rejects %s does not stop the run", async (_name, implement) => {
  const cwd = tempRepo();
  const hook = "#!/bin/sh\ngrep -q tidy greet.txt || { echo tidy >> greet.txt; exit 1; }";
  writeFiles(cwd, { ".git/hooks/pre-commit": hook });
  const run = await ship({ cwd, script: { answers: ONE_ROUND, commands: { implement } } });
  expect([run.subjects(), run.read("greet.txt")]).toEqual([["Greet"], "round 1\ntidy"]);
});

test("the work that an agent commits on a branch of its own ships on the run's branch", async () => {
  const implement = "git switch -qc mine; git add -A; git commit -qm own";
  const run = await ship({ script: { answers: ONE_ROUND, commands: { implement } } });
  expect([run.result.status, run.read("greet.txt")]).toEqual(["shipped", "round 1"]);
  expect(git(run.cwd, "branch", "--list", "mine")).toBe("");
});
test("the user's Git settings and an inherited GIT_DIR change no result", async () => {
  const cwd = tempRepo();
  const other = tempRepo();
  const settings = `[color]\nui = always\n[diff]\nexternal = false\nnoprefix = true\n[core]\ncommentChar = S\nabbrev = 20
    [commit]\ncleanup = strip\nverbose = true\n[i18n]\ncommitEncoding = ISO-8859-1\nlogOutputEncoding = UTF-16
    [status]\nshowUntrackedFiles = no\n[user]\nname = Test\nemail = test@example.invalid\n`;
  const item = `# Grüße\n\nSay it.  \n\n\nS ${"-".repeat(24)} >8 ${"-".repeat(24)}\n$(touch x) \`id\` %s \\n 日本語`;
  vi.stubEnv("GIT_CONFIG_GLOBAL", join(tempDir({ config: settings }), "config"));
  vi.stubEnv("GIT_DIR", join(other, ".git"));
  vi.stubEnv("GIT_INDEX_FILE", join(other, ".git/index"));
  onTestFinished(() => vi.unstubAllEnvs());
  const run = await ship({ cwd, args: { item, check: "true" }, script: { answers: ONE_ROUND } });
  vi.unstubAllEnvs();

  expect(git(cwd, "log", "--format=%B", `main..${run.branch}`)).toBe(
    `Grüße\n\n${item.replace("\nS -", "\n S -")}\n\nRounds: 1\nJudge: 1.00\nChecked: true\nChecked-Tree: ${git(cwd, "rev-parse", `${run.branch}^{tree}`)}`,
  );
  expect(run.result.head).toHaveLength(7);
  expect(readFileSync(join(run.dir, "round-1.patch"), "utf8")).toMatch(/^diff --git a\/gr-e.txt b\/gr-e.txt\n/);
  expect([git(other, "for-each-ref", "--format=%(refname)"), git(other, "status", "-s")]).toEqual([
    "refs/heads/main",
    "",
  ]);
});

test("signs the squash alone, when the user's settings ask for signatures", async () => {
  const cwd = tempRepo();
  const signer = `#!/bin/sh\ngrep -e ^round -e ^Greet >> "$0.log"\nprintf '\\n[GNUPG:] SIG_CREATED \\n' >&2\necho signature`;
  const tools = tempDir({ signer });
  git(cwd, "config", "commit.gpgSign", "true");
  git(cwd, "config", "gpg.program", join(tools, "signer"));
  const run = await ship({ cwd, script: { answers: ONE_ROUND } });
  expect(git(cwd, "cat-file", "commit", run.branch)).toContain("\ngpgsig signature");
  expect(readFileSync(join(tools, "signer.log"), "utf8")).toBe("Greet\n");
});

test("a replaced template cannot remove the answer rules", async () => {
  const prompts = tempDir({ "challenge.md": "\uFEFF---\r\ndescription: x\r\n---\r\nThink again.\r\n$@\r\n" });
  const run = await ship({ prompts, script: { answers: ONE_ROUND } });
  expect(run.prompt("plan challenge")).toBe("Think again.");
  expect(run.prompt("verdict")).toMatch(/Think again\.\n\n.*reverses #k.*through respond/s);
});

test("refuses to run as a child without a start commit", async () => {
  const cwd = tempRepo({ ".workflows/workflows/outer.js": 'return await run("ship", { item: "x" });' });
  const run = await start("outer", { cwd });
  expect(run.error).toContain("ship runs only through workflows ship or workflows campaign");
  expect([run.turns, readdirSync(cwd).sort()]).toEqual([[], [".git", ".workflows"]]);
});
