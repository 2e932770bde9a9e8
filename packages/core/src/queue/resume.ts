import { join, resolve } from "node:path";
import { createGit, type Git, type Snapshot } from "@workflows/git";
import { badUsage } from "../catalog/arguments.ts";
import { readArgs, readEnding, readHeader, readInputs, readSettings } from "../journal/saved-run.ts";
import { redoEntries } from "../redo/redo.ts";
import { nextVersion } from "../redo/version.ts";
import { answerEntry } from "../runs/answer.ts";
import { runPaths } from "../runs/paths.ts";
import type { ResumeOptions } from "../runs/resume.ts";
import { withOverrides } from "../runs/settings.ts";
import { amend } from "./amend.ts";
import { readDisk } from "./checkpoints.ts";
import type { Database, Query } from "./database.ts";
import type { RunRow } from "./rows.ts";
import { poolDir } from "./worker-dirs.ts";

export type RequeueOptions = Omit<ResumeOptions, "runsDir" | "scriptedModel"> & {
  /** Where a reload finds the scripts, prompts and profiles. */
  cwd?: string;
};

/** Saves the answer, the settings or the redo, and queues the run again. False for a finished run that stays so. */
export function requeue(database: Database, row: RunRow, options: RequeueOptions): Promise<boolean> {
  return amend(database, row, async (store) => {
    const answer = answerEntry(store, options);
    const settings = withOverrides(readSettings(store), options);
    const saved = { inputs: readInputs(store), args: readArgs(store) };
    const next = await nextVersion({ ...readHeader(store), cwd: resolve(options.cwd ?? ".") }, saved, options);
    if (next !== saved || options.from !== undefined) {
      if (answer) throw badUsage("a redo may take back the question, so give --answer in a resume of its own");
      const paths = runPaths((await poolDir(database.query)) ?? "/", row.id);
      const git = await checkpointedGit(database.query, row, paths.runsDir);
      store.append(await redoEntries({ store, paths, git, saved, next }, options));
    } else if (readEnding(store)?.status === "finished") return false;
    store.append([{ type: "settings", data: settings }, ...(answer ? [answer] : [])]);
    return true;
  });
}

/** A redo first saves each worktree as it is. A run that rests has none, and its last checkpoint has done just that. */
async function checkpointedGit(query: Query, { id, checkpoint }: RunRow, runsDir: string): Promise<Git> {
  const snapshots = new Map<string, Snapshot>();
  for await (const { worktrees } of readDisk(query, id, checkpoint)) {
    for (const [name, saved] of Object.entries(worktrees))
      if (saved) snapshots.set(join(runsDir, name), saved.snapshot);
  }
  return {
    ...createGit(),
    resolveBase: async (_repository, commit) => commit as string,
    checkWorktree: async () => {},
    clearLocks: async () => {},
    snapshot: async (path) => snapshots.get(path) as Snapshot,
  };
}
