import { existsSync } from "node:fs";
import type { ShownRun } from "@workflows/core";
import { plain, shellWord } from "../output/print.ts";
import { programName } from "../output/program-name.ts";
import { isDoubtful } from "../output/result.ts";
import { shortId } from "./figures.ts";
import { colors, printStyled } from "./style.ts";

/** What a command is for, and its words. */
export type Step = readonly [purpose: string, command: string];

/** Each command has a line of its own, which the terminal wraps, so that it can be copied whole. */
export function printSteps(steps: readonly Step[]): void {
  if (steps.length === 0) return;
  printStyled(["", ...steps.flatMap(([purpose, command]) => [colors.dim(`${purpose}:`), `  ${plain(command)}`])]);
}

function ours(command: string, runId: string, ...flags: string[]): string {
  return [programName(), command, shortId(runId), ...flags].join(" ");
}

export function runningSteps(runId: string): Step[] {
  return [
    ["Watch it", ours("log", runId, "--follow")],
    ["Wait for its outcome", ours("wait", runId)],
    ["Stop it", ours("stop", runId)],
  ];
}

/** The steps besides resuming or answering, which the outcome's own lines give. */
export function nextSteps(run: ShownRun): Step[] {
  const log: Step = ["Read what was said and run", ours("log", run.runId)];
  // A child run is stopped, resumed and pruned with its caller.
  if (run.parent) return [log, ["See the run that started it", ours("show", run.parent.runId)]];
  if (run.state === "running") return runningSteps(run.runId);
  return run.state === "finished"
    ? [log, ...branchSteps(run), ...roundSteps(run)]
    : run.state === "failed"
      ? [log]
      : [];
}

function roundSteps({ runId, workflow, status, result, worktree, queue }: ShownRun): Step[] {
  const rounds = (result as { rounds?: unknown } | null)?.rounds;
  if (workflow !== "ship" || status !== "stopped" || typeof rounds !== "number") return [];
  if (!queue && !(worktree && existsSync(worktree.path))) return [];
  return [["Give it two more rounds", ours("resume", runId, `--rounds ${rounds + 2}`)]];
}

function branchSteps({ runId, worktree, runDir, exitCode, result, queue }: ShownRun): Step[] {
  if (queue) return [["Bring its branch here", ours("pull", runId)]];
  if (!worktree) return [];
  const { repository, start } = worktree;
  const branch = shellWord(worktree.branch);
  const git = repository === process.cwd() ? "git" : `git -C ${shellWord(repository)}`;
  const see: Step = ["See the change", `${git} diff ${start.slice(0, 12)} ${branch}`];
  if (exitCode !== 0) return [see];
  const isReady = !isDoubtful(result) && !(result as { pr?: string } | null)?.pr;
  if (repository.startsWith(`${runDir}/`)) return isReady ? [see, ["Push it", `${git} push origin ${branch}`]] : [see];
  const merge: Step = ["Merge it into your branch", `${git} merge ${branch}`];
  const prune: Step = [
    "Before you git switch to the branch, remove the worktree that holds it",
    ours("prune", runId, "--yes"),
  ];
  return [see, ...(isReady ? [merge] : []), ...(existsSync(worktree.path) ? [prune] : [])];
}
