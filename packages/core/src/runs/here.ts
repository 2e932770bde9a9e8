// Starts and resumes runs on this machine, where a run can start others and be followed. A worker's cannot.
import { existsSync } from "node:fs";
import { isLocked } from "@workflows/store";
import { describeError } from "../base/errors.ts";
import { runPaths, runsDirOf } from "../base/paths.ts";
import { resultOf } from "../base/result.ts";
import { BUILT_IN } from "../catalog/find-files.ts";
import { readNote, writeNote } from "../changes/sequel.ts";
import { deadlineOf } from "../engine/deadline.ts";
import type { RunOutcome } from "../inspect/outcome.ts";
import { readRun } from "../journal/open.ts";
import { readEntries } from "../journal/read.ts";
import { readHeader, readSettings } from "../journal/saved-run.ts";
import { type ResumeOptions, resumeRun as resume } from "./resume.ts";
import { runOnWith } from "./run-on.ts";
import { createRun as create, type StartOptions, startRun as start } from "./start.ts";

/**
 * Runs a workflow, given by name or by path. It rejects only for a problem that is found before the run exists, and
 * then leaves nothing behind.
 */
export async function startRun(workflow: string, options: StartOptions = {}): Promise<RunOutcome> {
  return withFollower(await start(workflow, hosted(options)), options);
}

/** Checks and saves a run as `startRun` does, and leaves it to `resumeRun`. */
export function createRun(workflow: string, options: StartOptions = {}): Promise<{ runId: string }> {
  return create(workflow, hosted(options));
}

/**
 * Continues a run, given by its id, the last 8 characters of that, or a prefix. A finished run gives its outcome again,
 * unless `from`, `reload` or a higher limit reopens it. An `answer` for a run that another process holds is handed to
 * that process, whose outcome is then awaited.
 */
export async function resumeRun(id: string, options: ResumeOptions = {}): Promise<RunOutcome> {
  return withFollower(await resume(id, hosted(options)), options);
}

function hosted<Options extends StartOptions | ResumeOptions>(options: Options): Options {
  return { ...options, runOn: runOnWith(options) };
}

/** A run with `follow` hands its pull requests, and what is left of its limits, to a new run of `follow`. */
async function withFollower(outcome: RunOutcome, options: StartOptions | ResumeOptions): Promise<RunOutcome> {
  if (outcome.status !== "finished") return outcome;
  const runsDir = runsDirOf(options);
  // A result that is no object cannot name its pull request.
  const { pr = readNote(runsDir, outcome.runId, "pr"), items = [], runs = [] } = resultOf(outcome.result);
  const ids = pr ? [outcome.runId] : [...items, ...runs].flatMap((one) => (one.pr && one.runId) || []);
  if (ids.length === 0) return outcome;
  const known = readNote(runsDir, outcome.runId, "followed-by");
  if (known) {
    const { store, lock } = runPaths(runsDir, known);
    return existsSync(store) && !isLocked(lock) ? { ...outcome, follower: known } : outcome;
  }
  const inherited = readRun(runPaths(runsDir, outcome.runId), (store): StartOptions | undefined => {
    const { follow, budget, maxRequests, notify } = readSettings(store);
    if (!follow) return undefined;
    const requests = readEntries(store, "usage").filter(({ data }) => !data.refused).length;
    const end = deadlineOf(store)?.time;
    return {
      ...{ cwd: readHeader(store).cwd, notify, deadline: end && Math.max(end - (options.clock ?? Date).now(), 1) },
      budget: budget && Math.max(budget - outcome.usage.cost, Number.MIN_VALUE),
      maxRequests: maxRequests && Math.max(maxRequests - requests, 1),
    };
  });
  if (!inherited) return outcome;
  try {
    const { packages, scriptedModel } = options;
    const given = { ...inherited, runsDir, packages, scriptedModel, args: { runs: ids } };
    const { runId: follower } = await createRun(`${BUILT_IN}follow`, given);
    writeNote(runsDir, outcome.runId, "followed-by", follower);
    return { ...outcome, follower };
  } catch (error) {
    options.onEvent?.({ type: "warning", message: `no run of follow was started: ${describeError(error).message}` });
    return outcome;
  }
}
