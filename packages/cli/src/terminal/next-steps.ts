import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { itemsWanted, type ShownRun, sequelOf, showRun } from "@workflows/core";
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
  if (run.parent) {
    const { worktree, runId } = run;
    const own = run.state === "finished" && !run.queue && worktree?.branch.endsWith(runId) && worktree;
    const later = own && !isInCallersHands(run) ? laterSteps(run, own.repository) : [];
    return [log, ...later, ["See the run that started it", ours("show", run.parent.runId)]];
  }
  if (run.state === "running") return runningSteps(run.runId);
  if (run.state !== "finished") return [...(run.state === "failed" ? [log] : []), ...soFarSteps(run)];
  return [log, ...branchSteps(run), ...roundSteps(run), ...refusedSteps(run), ...inboxSteps(run)];
}

function gitIn(repository: string): string {
  return repository === process.cwd() ? "git" : `git -C ${shellWord(repository)}`;
}

/** The branch of a backlog is sound at every moment, so it is of use without a resume. */
function soFarSteps({ workflow, worktree, queue, calls }: ShownRun): Step[] {
  // With --separate, only a child replays commits, and nothing lands.
  const lands = calls.some(({ kind, label }) => kind === "git" && label === "replay");
  if (workflow !== "backlog" || !worktree || queue || !lands) return [];
  const { repository, start, branch } = worktree;
  return [["See what has landed so far", `${gitIn(repository)} log ${shellWord(`${start.slice(0, 12)}..${branch}`)}`]];
}

/** A backlog lands its items itself, and leaves only the others to the user. */
export function isInCallersHands({ parent, runId, queue, runDir }: ShownRun): boolean {
  if (!parent || queue) return false;
  const caller = showRun(parent.runId, { runsDir: dirname(runDir), details: false });
  const { items } = resultOf(caller);
  const hasLanded = Array.isArray(items) && items.some((item) => item?.runId === runId && item.status === "landed");
  return caller.state !== "finished" || hasLanded;
}

/** What the built-in workflows' results may have. */
interface Result {
  reason?: unknown;
  rounds?: unknown;
  memory?: unknown;
  items?: unknown;
  pr?: string;
  branch?: string;
  attempt?: string;
  previous?: string;
  fixed?: unknown;
  runs?: unknown;
}

function resultOf({ result }: ShownRun): Result {
  return typeof result === "object" && result !== null ? (result as Result) : {};
}

function landedSome({ items }: Result): boolean {
  return Array.isArray(items) && items.some((item) => item?.status === "landed");
}

function inboxSteps(run: ShownRun): Step[] {
  const left = run.status === "partial" || (run.workflow === "backlog" && resultOf(run).branch === null);
  // The inbox has the items of this machine's runs only.
  return left && !run.queue ? [["See what each item needs", `${programName()} inbox`]] : [];
}

/** The way on depends on the run that was refused, whose own steps have it. */
function refusedSteps(run: ShownRun): Step[] {
  const { runs } = resultOf(run);
  if (run.workflow !== "land" || !Array.isArray(runs)) return [];
  const refused = runs.filter((one) => one?.status === "stopped" && typeof one.runId === "string");
  return refused.map(({ runId }) => ["See the run that did not land, and its next steps", ours("show", runId)]);
}

function roundSteps(run: ShownRun): Step[] {
  const { runId, workflow, status, worktree, queue } = run;
  const { rounds, attempt } = resultOf(run);
  const items = workflow === "campaign" && itemsWanted(resultOf(run).reason);
  if (items) return [["Ship the rest", ours("resume", runId, `--max-items ${items}`)]];
  if (!(attempt || (workflow === "ship" && status === "stopped")) || typeof rounds !== "number") return [];
  if (!queue && !(worktree && existsSync(worktree.path))) return [];
  return [["Give it two more rounds", ours("resume", runId, `--rounds ${rounds + 2}`)]];
}

function branchSteps(run: ShownRun): Step[] {
  const { runId, workflow, worktree, runDir, exitCode, queue } = run;
  if (queue) return [["Bring its branch here", ours("pull", runId)]];
  if (!worktree) return [];
  const { repository, start } = worktree;
  const git = gitIn(repository);
  const { revisions, landed } = sequelOf(dirname(runDir), runId);
  if (landed) return [["See it where it landed", `${git} show ${landed.commit.slice(0, 12)}`]];
  const latest = revisions.at(-1) ?? runId;
  if (latest !== runId) return [["See its latest revision", ours("show", latest)]];

  const result = resultOf(run);
  if (workflow === "backlog" && Array.isArray(result.items) && !landedSome(result)) return [];
  const branch = shellWord(result.attempt ?? result.branch ?? worktree.branch);
  if (revisions.length > 0 && !result.attempt) {
    const since: Step[] = result.previous
      ? [["See what it changed", `${git} diff ${result.previous.slice(0, 12)} ${branch}`]]
      : [];
    return [...since, ...laterSteps(run, repository)];
  }
  // These two remove their own branch, unless it has fixes.
  if (["land", "review"].includes(workflow) && !existsSync(worktree.path) && !result.fixed) return [];
  const see: Step = ["See the change", `${git} diff ${start.slice(0, 12)} ${branch}`];
  const later = laterSteps(run, repository);
  if (exitCode !== 0) return [see, ...later];
  const isReady = !isDoubtful(run.result) && !result.pr;
  const push: Step = ["Push it", `${git} push origin ${branch}`];
  if (isClone(run, repository)) return [see, ...later, ...(isReady ? [push] : [])];
  const merge: Step = ["Merge it into your branch", `${git} merge ${branch}`];
  const prune: Step = [
    "Before you git switch to the branch, remove the worktree that holds it",
    ours("prune", runId, "--yes"),
  ];
  return [see, ...later, ...(isReady ? [merge] : []), ...(existsSync(worktree.path) ? [prune] : [])];
}

function isClone({ runDir }: ShownRun, repository: string): boolean {
  return repository.startsWith(`${dirname(runDir)}/`);
}

/** For work that went through the stages of `ship`. */
function laterSteps(run: ShownRun, repository: string): Step[] {
  const { runId, status, exitCode } = run;
  const { memory, items, fixed, pr } = resultOf(run);
  if (![memory, items, fixed].some(Array.isArray)) return [];
  // A branch with a commit for each item, or with a review's fixes on top of the user's commits, can only be landed.
  const landsOnly = Boolean(items || fixed);
  const builtIn = (name: string, ...flags: string[]): string => {
    const isTaken = [".js", ".workflow.ts"].some((ending) =>
      existsSync(join(repository, ".workflows/workflows", name + ending)),
    );
    return ours(isTaken ? `builtin:${name}` : name, runId, ...flags);
  };
  const purpose = status === "blocked" ? "Answer it" : "Ask for a change";
  const steps: Step[] = landsOnly ? [] : [[purpose, builtIn("revise", '"<request>"')]];
  if (pr && landsOnly) return steps;
  if (pr) steps.push(["Act on the pull request's comments and checks", builtIn("revise", "--from-pr")]);
  else if (
    (exitCode === 0 || (status === "partial" && landedSome({ items }))) &&
    !isDoubtful(run.result) &&
    !isClone(run, repository)
  ) {
    steps.push(["Check it on its base, and land it there", builtIn("land")]);
  }
  return steps;
}
