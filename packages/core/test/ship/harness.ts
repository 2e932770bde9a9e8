import { shipModel } from "../../../../test/support/ship-script.ts";
import { git, tempDir, tempRepo } from "../../../../test/support/temp.ts";
import { resumeRun, showRun, startRun } from "../../src/index.ts";

export const ITEM = "# Greet\n\nSay hello.";
export const ONE_ROUND = { verdict: "SHIP" };

/** Runs a built-in workflow on real Git, with the scripted conversation that `script` adjusts. */
export async function start(workflow, { cwd = tempRepo(), script = {}, ...options } = {}) {
  const runsDir = tempDir();
  const model = shipModel(script);
  const lines = [];
  function onEvent(event) {
    if (["phase", "log", "warning"].includes(event.type)) lines.push(event.title ?? event.text ?? event.message);
  }
  const shared = { runsDir, scriptedModel: model, onEvent };
  const outcome = await startRun(workflow, { cwd, ...shared, ...options });
  const { runId } = outcome;
  const branch = `${workflow}/${runId}`;
  return {
    ...outcome,
    cwd,
    branch,
    lines,
    dir: `${runsDir}/${runId}`,
    worktree: `${runsDir}/${runId}/worktree`,
    turns: model.turns,
    steps: () => model.turns.map(({ step }) => step),
    prompt: (step, index = 0) => model.turns.filter((turn) => turn.step === step)[index].prompt,
    resume: (more) => resumeRun(runId, { ...shared, ...more }),
    calls: () => showRun(runId, { runsDir }).calls,
    subjects: () => git(cwd, "log", "--reverse", "--format=%s", `main..${branch}`).split("\n"),
    message: () => git(cwd, "cat-file", "commit", branch).replace(/^.*?\n\n/s, ""),
    files: () => git(cwd, "ls-tree", "-r", "--name-only", branch).split("\n"),
    read: (file) => git(cwd, "show", `${branch}:${file}`),
  };
}

export function ship({ args, ...options } = {}) {
  return start("ship", { args: { item: ITEM, ...args }, ...options });
}
