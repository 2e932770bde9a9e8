import type { NewEntry, Store } from "@workflows/store";
import { optionsFrom, type SettingOptions } from "../base/options/table.ts";
import type { RunPaths, RunsOptions } from "../base/paths.ts";
import { badUsage } from "../catalog/arguments.ts";
import { readConfig } from "../catalog/config.ts";
import { editedScripts } from "../catalog/edited.ts";
import { outcomeOf, type RunOutcome } from "../inspect/outcome.ts";
import { waitForRun } from "../inspect/wait.ts";
import { findWholeRun } from "../journal/find.ts";
import { toEntry } from "../journal/read.ts";
import { readArgs, readEnding, readHeader, readInputs, readSettings, readWorktreePlan } from "../journal/saved-run.ts";
import { readTotals } from "../journal/totals.ts";
import { redoEntries } from "../redo/redo.ts";
import { finishRedo } from "../redo/worktrees.ts";
import { checkJournal } from "../workspace/lost-worktree.ts";
import { type AnswerOptions, answerEntry } from "./answer.ts";
import { answerRun } from "./answer-live.ts";
import { Attempt, type AttemptOptions } from "./attempt.ts";
import { holdRun } from "./open.ts";
import { withChanges } from "./settings.ts";
import { nextVersion, type VersionOptions } from "./version.ts";

export interface ResumeOptions extends RunsOptions, SettingOptions, AttemptOptions, AnswerOptions, VersionOptions {}

export async function resumeRun(id: string, options: ResumeOptions = {}): Promise<RunOutcome> {
  const paths = findWholeRun(id, options);
  if (onlyAnswers(options) && (await answerRun(paths.runId, options))) return waitForRun(paths.runId, options);
  let attempt: Attempt | undefined;
  try {
    return await holdRun(paths, (store) => {
      attempt = new Attempt(paths, readHeader(store), options);
      return resumeHeld(attempt, store, paths, options);
    });
  } finally {
    await attempt?.notified();
  }
}

/** Any other change needs the run's lock. */
function onlyAnswers(options: ResumeOptions): boolean {
  const { answer, from, reload, rounds, maxItems } = options;
  const changes = [from, reload || undefined, rounds, maxItems, ...Object.values(withChanges({}, options))];
  return answer !== undefined && changes.every((change) => change === undefined);
}

async function resumeHeld(
  attempt: Attempt,
  store: Store,
  paths: RunPaths,
  options: ResumeOptions,
): Promise<RunOutcome> {
  const header = readHeader(store);
  const answer = answerEntry(store, options);
  const settings = withChanges(readSettings(store), options);
  const saved = { inputs: readInputs(store), args: readArgs(store) };
  const next = await nextVersion(header, saved, options);
  // Only the user's own word brings in rules that were changed after the start.
  if (options.confine === true)
    settings.confine = readConfig(header.cwd, Object.keys(saved.inputs.profiles)).confine || settings.confine;
  const redoes = next !== saved || options.from !== undefined;
  if (redoes && answer) throw badUsage("a redo may take back the question, so give --answer in a resume of its own");

  checkJournal(store, paths, { accept: redoes });

  const ending = readEnding(store);
  if (ending?.status === "finished" && !redoes) {
    if (settings.pr && !readSettings(store).pr) {
      throw badUsage("the run has finished; add --reload to reopen it for the pull request");
    }
    const idle = optionsFrom("resume").find(
      ({ name, needs }) =>
        (needs === "stages" || name === "check") && options[name as keyof SettingOptions] !== undefined,
    );
    if (idle) {
      const remedy = "add --from <call> to redo it from there; workflows show numbers the calls";
      throw badUsage(`the run has finished, so --${idle.flag} would change nothing; ${remedy}`);
    }
    const { runId, workflow, title } = header;
    options.onEvent?.({ type: "run-started", runId, workflow, title, runDir: paths.dir, resumed: true });
    return outcomeOf(header, ending, readTotals(store));
  }

  try {
    const git = attempt.git();
    const plan = readWorktreePlan(store);
    await attempt.launch({ ...next, settings, checkout: plan?.checkout });
    for (const file of editedScripts(header, next.inputs)) {
      attempt.warn(
        `${file} has been edited, but the run goes on with the text that it saved; to take the edit, resume with --reload`,
      );
    }
    const changes: NewEntry[] = redoes ? await redoEntries({ store, paths, git, saved, next }, options) : [];
    store.append([...changes, toEntry({ type: "settings", data: settings }), ...(answer ? [answer] : [])], {
      sync: true,
    });
    await finishRedo(git, store, paths);
    return await attempt.run(store);
  } catch (error) {
    attempt.throwIfInterrupted();
    throw error;
  } finally {
    await attempt.close();
  }
}
