import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { createGit, type Snapshot } from "@workflows/git";
import { type RunPaths, runPaths } from "../../base/paths.ts";
import { badUsage } from "../../catalog/arguments.ts";
import type { RunHeader, Settings } from "../../journal/entries.ts";
import { readArgs, readEnding, readHeader, readInputs, readSettings } from "../../journal/saved-run.ts";
import type { Version } from "../../redo/dry-run.ts";
import { redoEntries } from "../../redo/redo.ts";
import { answerEntry } from "../../runs/answer.ts";
import { Attempt } from "../../runs/attempt.ts";
import type { ResumeOptions } from "../../runs/resume.ts";
import { withChanges } from "../../runs/settings.ts";
import { nextVersion } from "../../runs/version.ts";
import { readDisk } from "../replica/checkpoints.ts";
import type { Query } from "../replica/query.ts";
import { poolDir } from "../replica/worker-dirs.ts";
import { amend, running } from "./amend.ts";
import type { Database } from "./database.ts";
import { answerQueued } from "./messages.ts";
import type { RunRow } from "./rows.ts";
import { workersModel } from "./workers-model.ts";

export type RequeueOptions = Omit<ResumeOptions, "runsDir" | "scriptedModel"> & {
  /** Where a reload finds the scripts, prompts and profiles. */
  cwd?: string;
};

export interface Requeued {
  runId: string;
  /** False for a finished run that the options do not reopen. */
  queued: boolean;
  /** Of a run that was running: the `id` of the question that got the answer. */
  answered?: number;
}

/** A run that has a job takes nothing but an answer. */
export async function resumeQueued(database: Database, row: RunRow, options: RequeueOptions): Promise<Requeued> {
  if (!row.live) return { runId: row.id, queued: await requeue(database, row, options) };
  const { answer, question, from, reload, rounds, maxItems } = options;
  // Pi names its default model on every resume.
  const settings = Object.values(withChanges({}, { ...options, defaultModel: undefined }));
  const changes = reload || [from, rounds, maxItems, ...settings].some((value) => value !== undefined);
  if (answer === undefined || changes) throw running(row.id);
  return { runId: row.id, queued: true, answered: await answerQueued(database, row, { answer, question }) };
}

/** Saves the answer, the settings or the redo, and queues the run again. False for a finished run that stays so. */
function requeue(database: Database, row: RunRow, options: RequeueOptions): Promise<boolean> {
  return amend(database, row, async (store) => {
    const answer = answerEntry(store, options);
    const settings = withChanges(readSettings(store), options);
    const saved = { inputs: readInputs(store), args: readArgs(store) };
    const queuedFrom = readHeader(store).cwd;
    const header = { ...readHeader(store), cwd: resolve(options.cwd ?? ".") };
    const next = await nextVersion(header, options.reload ? moved(saved, queuedFrom, header.cwd) : saved, options);
    // The next reload may come from a third machine, which can place only the paths of the first.
    next.inputs.origin = saved.inputs.origin;
    const paths = runPaths((await poolDir(database.query)) ?? "/", row.id);
    if (options.reload || options.model !== undefined) await checkModels(paths, header, { ...next, settings }, options);
    if (next !== saved || options.from !== undefined) {
      if (answer) throw badUsage("a redo may take back the question, so give --answer in a resume of its own");
      const elsewhere = await savedWorktrees(database.query, row, paths.runsDir);
      store.append(await redoEntries({ store, paths, git: createGit(), elsewhere, saved, next }, options));
    } else if (readEnding(store)?.status === "finished") {
      if (options.check !== undefined) {
        throw badUsage(
          "the run has finished, so --check would check nothing; add --from <call> to redo it from a check on",
        );
      }
      if (!settings.pr || readSettings(store).pr) return false;
      throw badUsage("the run has finished; add --reload to reopen it for the pull request");
    }
    store.append([{ type: "settings", data: settings }, ...(answer ? [answer] : [])]);
    return true;
  });
}

/** On another machine, a script or a prompts folder that was given by its path is at the same place in another clone. */
function moved({ inputs, args }: Version, from: string, to: string): Version {
  const here = (path: string): string => (existsSync(path) ? path : resolve(to, relative(from, path)));
  const { path, prompts } = inputs.origin;
  return { inputs: { ...inputs, origin: { path: here(path), prompts: prompts && here(prompts) } }, args };
}

/** A misspelt model would otherwise be saved, and keep every worker from starting the run. */
async function checkModels(
  paths: RunPaths,
  header: RunHeader,
  next: Version & { settings: Settings },
  { onEvent }: RequeueOptions,
): Promise<void> {
  const scriptedModel = workersModel(header.cwd, (message) => onEvent?.({ type: "warning", message }));
  const attempt = new Attempt(paths, header, { onEvent, scriptedModel, runsElsewhere: true });
  await attempt.launch({ ...next, settings: { ...next.settings, pr: false } }).finally(() => attempt.close());
}

/** A run that rests has no worktree on any disk. Its checkpoints have each, by its path on the workers. */
async function savedWorktrees(
  query: Query,
  { id, checkpoint }: RunRow,
  runsDir: string,
): Promise<Map<string, Snapshot>> {
  const snapshots = new Map<string, Snapshot>();
  for await (const { worktrees } of readDisk(query, id, checkpoint)) {
    for (const [name, saved] of Object.entries(worktrees))
      if (saved) snapshots.set(join(runsDir, name), saved.snapshot);
  }
  return snapshots;
}
