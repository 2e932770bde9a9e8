import type { Remedy } from "../base/errors.ts";
import type { Json } from "../base/json.ts";
import { type RunPaths, type RunsOptions, runPaths } from "../base/paths.ts";
import { editedScripts } from "../catalog/edited.ts";
import { reportOf } from "../engine/report.ts";
import type { Question, Repeated } from "../journal/entries.ts";
import { findRunOrChild } from "../journal/find.ts";
import { History } from "../journal/history.ts";
import { readRun } from "../journal/open.ts";
import { readEntries } from "../journal/read.ts";
import { readEnding, readHeader, readInputs, readWorktreePlan } from "../journal/saved-run.ts";
import { readSecrets } from "../journal/secret-marks.ts";
import { worktreeOf } from "../workspace/worktree-plan.ts";
import { callTree, type ShownCall } from "./call-tree.ts";
import { type Child, readChild } from "./child.ts";
import { type RunSummary, readSummarized } from "./list.ts";
import { publicEnding } from "./outcome.ts";
import { liveQuestions } from "./questions.ts";
import { readQueueMark } from "./queue-mark.ts";
import { readRecords, type ShownRecord } from "./records.ts";

export { callTree, type ShownCall } from "./call-tree.ts";

export interface ShownRun extends RunSummary {
  /** As in a list, but `failed` for a failed run. */
  status: string;
  result?: Json;
  report?: string[];
  exitCode?: number;
  error?: string;
  code?: string;
  location?: string;
  remedies?: Remedy[];
  repeated?: Repeated;
  /** Of a failed run: its scripts that have been edited since it saved them. Only a reload takes those up. */
  edited?: string[];
  /** The first of `questions`, which a running run can have too. */
  question?: Question;
  questions?: Question[];
  /** Each time that it was resumed, with the end of the attempt before, unless that was killed. */
  resumes?: { at: string; after?: string }[];
  runDir: string;
  worktree?: { repository: string; path: string; branch: string; start: string };
  calls: ShownCall[];
  /** With `details`: what the script saved with `record`, if anything. */
  records?: ShownRecord[];
}

export interface ShowOptions extends RunsOptions {
  /**
   * `false` leaves out the records, and the calls' arguments and results, which can be large.
   * `"brief"` leaves out only a turn's arguments and a long reply, which the log has too.
   */
  details?: boolean | "brief";
  /** Gives the stored text, in which no secret is masked. */
  raw?: boolean;
}

type ShownEnding = Pick<
  ShownRun,
  "result" | "report" | "exitCode" | "error" | "code" | "location" | "question" | "questions"
>;

/** A run or a child run, with the latest attempt of each call. Loads no model, and holds up no run. */
export function showRun(id: string, options: ShowOptions = {}): ShownRun {
  const { paths, child: call } = findRunOrChild(id, options);
  const { details = true, raw } = options;
  return readSummarized(paths, (store, run) => {
    const child = call === undefined ? undefined : readChild(store, call, run);
    const history = child?.history ?? new History(store);
    const summary = child?.summary ?? run;
    const ending = endingOf(history, run);
    // A queued run is read from a copy, but works in the directories of its workers.
    const runsDir = readQueueMark(paths)?.runsDir ?? paths.runsDir;
    const records = details ? readRecords(history).get(call ?? 0) : undefined;
    const edited = summary.state === "failed" ? editedScripts(readHeader(store), readInputs(store)) : [];
    const time = (at: number): string => new Date(at).toISOString();
    const resumes = readEntries(store, ["attempt", "outcome"]).flatMap(({ type, at }, index, all) => {
      const before = all[index - 1];
      return type === "attempt" && before
        ? { at: time(at), ...(before.type === "outcome" && { after: time(before.at) }) }
        : [];
    });
    const texts = {
      ...summary,
      ...(edited.length > 0 && { edited }),
      status: summary.state === "failed" ? "failed" : summary.status,
      ...(child ? childEnding(child, ending) : ending),
      calls: callTree(history, details, call),
      ...(resumes.length > 0 && { resumes }),
      ...(records && { records }),
    };
    return {
      ...(raw ? texts : readSecrets(store).mask(texts)),
      // A program goes to these places, so they stay as they are.
      cwd: summary.cwd,
      runDir: runPaths(runsDir, summary.runId).dir,
      worktree: worktreeAt(history, call ?? 0, runPaths(runsDir, run.runId)),
    };
  });
}

/**
 * Gives the function that masks a run's secrets in a text or a JSON value, as `showRun` and `readLog` do. It is for what
 * they do not give, such as a patch or an outcome. It knows the secrets that the run has come across so far.
 * Without an `id`, it knows those of this process's variables, and those that show by their shape.
 */
export function secretMask(id?: string, options: RunsOptions = {}): <T>(value: T) => T {
  const secrets =
    id === undefined ? readSecrets() : readRun(findRunOrChild(id, options).paths, (store) => readSecrets(store));
  return (value) => secrets.mask(value);
}

function endingOf(history: History, { state }: RunSummary): ShownEnding {
  if (state === "running") return asking(liveQuestions(history));
  const saved = readEnding(history.store);
  const shown = saved && publicEnding(saved);
  if (!shown || shown.status === "interrupted") return {};
  const { status: _, ...ending } = shown;
  return ending;
}

function asking(questions: Question[] = []): ShownEnding {
  return questions[0] ? { question: questions[0], questions } : {};
}

function childEnding({ call, members, summary, result }: Child, caller: ShownEnding): ShownEnding {
  if (result !== undefined) return { result, report: reportOf(result) };
  if (call.error) return { error: call.error.message, code: call.error.code, location: call.error.location };
  if (summary.state === "failed") return caller;
  return asking(caller.questions?.filter(({ id }) => members.has(id)));
}

/** A child without a worktree of its own works in its caller's. */
function worktreeAt(history: History, call: number, run: RunPaths): ShownRun["worktree"] {
  const plan = readWorktreePlan(history.store, call);
  const child = history.calls.get(call);
  if (plan) return worktreeOf(runPaths(run.runsDir, child?.runId ?? run.runId), plan);
  return child && worktreeAt(history, child.parent, run);
}
