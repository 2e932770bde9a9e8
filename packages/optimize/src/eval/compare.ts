import { OptimizeError } from "../errors.ts";
import { measureAll } from "../search/problem.ts";
import { compareSolved } from "../search/solved.ts";
import { type Standing, standingOf, type Trial } from "../ship/standings.ts";
import { filesIn, type Item } from "../workflow/items.ts";
import { program } from "../workflow/shell.ts";
import { hiddenCheck, shipItem } from "../workflow/ship-item.ts";
import type { Contender } from "./candidates.ts";
import type { Arguments } from "./meta.ts";
import { counted, limitsOf, type Pair, pairLines, standingLines } from "./words.ts";

declare const args: Arguments;

export interface Compared {
  candidates: Standing[];
  comparisons: Pair[];
  /** The tasks that no candidate solved. */
  unsolved: string[];
  trials: Trial[];
  limits: string[];
  report: string[];
}

export interface Prepared extends Contender {
  /** The argument in which its workflow takes the text of a task. */
  item: string;
}

/** The stages look for it there, since a team's own workflow need not pass its arguments on. */
const IMPOSED = "workflows:options";

/** Fails, before anything is spent, if a candidate cannot run. Gives it the texts of its prompts. */
export async function prepare(contender: Contender): Promise<Prepared> {
  const { name, workflow, model, prompts: folder, options } = contender;
  const files = folder === undefined ? [] : await filesIn(folder);
  if (!files) throw new OptimizeError("bad-option", `--candidate ${name}: there is no prompts folder ${folder}`);
  const prompts: Record<string, string> = {};
  for (const file of files) prompts[file.slice(0, -3)] = await sh(program('cat < "$1"', `${folder}/${file}`));
  const { item = "item" } = await run(workflow, { prompts }, { model, sealed: true, dryRun: true });
  const given = { check: args.check, ...options, [IMPOSED]: options, ...(files.length > 0 && { prompts }) };
  return { ...contender, item, options: given };
}

export async function compare(contenders: readonly Prepared[], tasks: readonly Item[]): Promise<Compared> {
  const names = contenders.map(({ name }) => name);
  const runs = tasks.length * names.length;
  const plan = `${counted(tasks.length, "task")} with ${counted(names.length, "candidate")}: ${counted(runs, "run")}`;
  log(plan);
  const { confined } = await budgetFor(plan, runs);
  record("eval", { candidates: names, tasks: tasks.map(({ name, text }) => ({ name, subject: text.split("\n")[0] })) });

  const measured = await measureAll({ evaluate: tryTask, parallel: args.parallel }, contenders, tasks);
  const rows = measured.map(({ evaluations }) => evaluations.map(({ trial }) => trial));
  const solved = rows.map((row) => row.map((trial) => trial.solved));
  const comparisons = names.flatMap((candidate, at) =>
    names
      .slice(0, at)
      .map((baseline, before) => ({ baseline, candidate, ...compareSolved(solved[before] ?? [], solved[at] ?? []) })),
  );
  const candidates = names.map((name) => standingOf(name, rows.flat()));
  const unsolved = tasks.filter((_, index) => !solved.some((row) => row[index])).map(({ name }) => name);
  const exposed = measured.some(({ evaluations }) => evaluations.some((one) => one.exposed));
  const limits = limitsOf({ exposed, confined });
  const report = [
    ...candidates.flatMap(standingLines),
    ...comparisons.flatMap(pairLines),
    ...(unsolved.length > 0
      ? ["no candidate solved these, whose tests may need a name that the text never gave:"]
      : []),
    ...unsolved.map((name) => `  ${name}`),
    ...limits.map((limit) => `note: ${limit}`),
  ];
  return { candidates, comparisons, unsolved, trials: rows.flat(), limits, report };
}

/** Holds the run until it has a limit. */
async function budgetFor(plan: string, runs: number): Promise<Settings> {
  for (;;) {
    const now = await settings();
    if ((now.budget ?? now.maxRequests) !== undefined) return now;
    const remedy = "resume with --budget <usd>, or with --max-requests <n> for a model without a price";
    const remedies = [{ purpose: "start them, and stop at a dollar for each", flags: { budget: runs } }];
    await hold(`eval needs a budget for ${plan}, and has spent nothing yet; ${remedy}`, {
      // Error needs-budget: `eval` needs --budget or --max-requests.
      code: "needs-budget",
      remedies,
    });
  }
}

async function tryTask(contender: Prepared, task: Item): Promise<{ score: number; trial: Trial; exposed?: boolean }> {
  const { name, workflow, model, item, options } = contender;
  phase(`${name}: ${task.name}`);
  const result = await shipItem(
    workflow,
    task,
    { [item]: task.text, ...options },
    { model, label: name, settle: true },
  );
  const { runId, status = "done", succeeded, branch, doubts, cost, ms, exposed } = result;
  const checked = succeeded ? await hiddenCheck(task, runId) : undefined;
  const [solved, ready] = [checked?.passed ?? false, succeeded && doubts.length === 0];
  const trial = { candidate: name, task: task.name, runId, status, solved, ready, cost, seconds: ms / 1000 };
  record("eval-trial", trial);
  // A run that failed before its worktree was ready has nothing to discard.
  if (branch !== undefined) await git.discard(runId);
  const outcome = solved ? "solved" : checked ? `the hidden tests fail: ${checked.logFile}` : status;
  if (status === "failed") warn(`${name} failed on ${task.name}: ${result.reason}`);
  else log(`${name} on ${task.name}: ${outcome}`);
  return { score: Number(solved), trial, exposed };
}
