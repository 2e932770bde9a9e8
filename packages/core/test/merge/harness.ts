import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { startGitHub } from "../../../../test/support/github-server.ts";
import { PASSES } from "../../../../test/support/ship-script.ts";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { resumeRun, startRun } from "../../src/index.ts";
import { scriptedModel } from "../../src/testing/index.ts";

const noted = (text) => ({ text, notes: [text] });
const ANSWERS = {
  planner: "A plan.",
  handoff: noted("Do as planned."),
  implement: noted("Implemented."),
  resolve: noted("Resolved."),
  review: "A review.",
  verdict: "SHIP",
  quick: { text: "A review.", verdict: "SHIP" },
  findings: { findings: [{ file: "./b.txt", line: 1, message: "It is wrong,\n@octocat." }] },
  judge: { answers: PASSES, findings: [] },
};

function stepOf({ profile, prompts, schema }) {
  if (profile === "implementer") return prompts[0].includes("\n## conflicts\n") ? "resolve" : "implement";
  if (profile === "judge") return "judge";
  if (schema?.properties?.verdict) return "quick";
  if (!schema) return profile === "planner" ? "planner" : "review";
  return schema.enum ? "verdict" : schema.properties.findings ? "findings" : "handoff";
}

/**
 * A repository with a runs directory. In `run(workflow, args, { agents, ...options })`, each of `agents` is named for a
 * step and gives `{ files?, sh?, answer? }`, or a list of those for one turn after another, or a function that does.
 */
export function project(files = { "a.txt": "one\n" }, runsDir = tempDir()) {
  const cwd = tempRepo(files);

  async function drive(begin, { agents = {}, ...options } = {}) {
    const turns = [];
    const lines = [];
    const model = scriptedModel((request) => {
      const step = stepOf(request);
      const count = turns.filter((turn) => turn.step === step).length;
      turns.push({ step, prompt: request.prompts.at(-1) });
      const given = [typeof agents[step] === "function" ? agents[step](request, count) : agents[step]].flat();
      const { files = {}, sh, answer = ANSWERS[step] } = given[Math.min(count, given.length - 1)] ?? {};
      writeFiles(request.cwd, files);
      if (sh) execSync(sh, { cwd: request.cwd, stdio: "pipe" });
      return answer;
    });
    function onEvent(event) {
      if (["log", "warning"].includes(event.type)) lines.push(event.text ?? event.message);
      options.onEvent?.(event);
    }
    const outcome = await begin({ runsDir, scriptedModel: model, ...options, onEvent });
    const prompt = (step, index = 0) => turns.filter((turn) => turn.step === step)[index].prompt;
    return { ...outcome, lines, prompt, steps: turns.map(({ step }) => step) };
  }
  const run = (workflow, args, options) => drive((shared) => startRun(workflow, { cwd, args, ...shared }), options);

  return {
    cwd,
    runsDir,
    run,
    resume: (runId, options) => drive((shared) => resumeRun(runId, shared), options),
    git: (...args) => git(cwd, ...args),
    read: (file) => readFileSync(join(cwd, file), "utf8"),
    branches: () => git(cwd, "for-each-ref", "--format=%(refname:short)", "refs/heads").split("\n"),
    subjects: (range = "main") => git(cwd, "log", "--reverse", "--format=%s", range).split("\n"),
    commit(message, changed, folder = cwd) {
      writeFiles(folder, changed);
      git(folder, "add", "--all");
      git(folder, "commit", "--quiet", "--message", message);
      return git(folder, "rev-parse", "HEAD");
    },
    async ship(item, files, { args, agents, ...options } = {}) {
      const all = { agents: { implement: { files }, ...agents }, evidence: false, ...options };
      const shipped = await run("ship", { item, ...args }, all);
      return { ...shipped, branch: `ship/${shipped.runId}`, worktree: join(runsDir, shipped.runId, "worktree") };
    },
  };
}

/** Makes the project a checkout of me/app, for the real gh. Gives the bare repository and its pull requests. */
export async function onGitHub(p, settings) {
  const github = await startGitHub();
  for (const [name, value] of Object.entries(github.env)) vi.stubEnv(name, value);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    github.close();
  });
  const bare = github.repository("me/app", settings);
  p.git("remote", "add", "origin", "git@github.com:me/app.git");
  p.git("push", "--quiet", "origin", "main");
  return { ...github, bare };
}

/** Gives a project the remote `origin`, to which a teammate pushes. */
export function withRemote({ cwd }) {
  const [bare, theirs] = [tempDir(), tempDir()];
  git(cwd, "clone", "--quiet", "--bare", ".", bare);
  git(cwd, "remote", "add", "origin", bare);
  git(cwd, "push", "--quiet", "--set-upstream", "origin", "main");
  git(cwd, "clone", "--quiet", bare, theirs);
  return {
    bare,
    git: (...args) => git(bare, ...args),
    subjects: () => git(bare, "log", "--reverse", "--format=%s", "main").split("\n"),
    push(message, files, branch = "main") {
      git(theirs, "fetch", "--quiet");
      git(theirs, "checkout", "--quiet", "--detach", `origin/${branch}`);
      writeFiles(theirs, files);
      git(theirs, "add", "--all");
      git(theirs, "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", message);
      git(theirs, "push", "--quiet", "origin", `HEAD:${branch}`);
    },
  };
}
