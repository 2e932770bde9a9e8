import type { NewEntry } from "@workflows/store";
import type { WorktreePlan } from "../journal/entries.ts";
import { readArgs, readEnding, readHeader, readInputs, readSettings } from "../journal/saved-run.ts";
import { readTotals } from "../journal/totals.ts";
import { type AnswerOptions, answerEntry } from "./answer.ts";
import { Attempt, type AttemptOptions } from "./attempt.ts";
import { holdRun } from "./open.ts";
import { outcomeOf, type RunOutcome } from "./outcome.ts";
import { findRun, type RunsOptions } from "./paths.ts";
import { type SettingOptions, withOverrides } from "./settings.ts";

export interface ResumeOptions extends RunsOptions, SettingOptions, AttemptOptions, AnswerOptions {}

/** Continues a run, given by its id, the last 8 characters of that, or a prefix. A finished run gives its outcome again. */
export async function resumeRun(id: string, options: ResumeOptions = {}): Promise<RunOutcome> {
  const paths = findRun(id, options);
  return holdRun(paths, async (store) => {
    const header = readHeader(store);
    const answer = answerEntry(store, options);
    const settings = withOverrides(readSettings(store), options);
    const ending = readEnding(store);
    if (ending?.status === "finished") {
      const { runId, workflow, title } = header;
      options.onEvent?.({ type: "run-started", runId, workflow, title, runDir: paths.dir, resumed: true });
      return outcomeOf(header, ending, readTotals(store));
    }

    const attempt = new Attempt(paths, header, options);
    try {
      const plan = store.last({ types: ["worktree"], call: 0 })?.data as WorktreePlan | undefined;
      await attempt.launch({ inputs: readInputs(store), args: readArgs(store), settings, checkout: plan?.checkout });
      const changes: NewEntry[] = [{ type: "settings", data: settings }, ...(answer ? [answer] : [])];
      store.append(changes, { sync: true });
      return await attempt.run(store);
    } finally {
      await attempt.close();
    }
  });
}
