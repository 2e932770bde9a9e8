import { statSync } from "node:fs";
import { describeError } from "../../base/errors.ts";
import { type RunPaths, runsIn } from "../../base/paths.ts";
import { type RunList, readSummarized } from "../list.ts";
import { type Ended, readEnded } from "./ended.ts";

/** By runs directory and run. A finished run changes only with its store, so a caller that polls reads it once. */
const finished = new Map<string, Map<string, { version: string; ended: Ended[] }>>();

export function readEndings(runsDir: string): { all: Ended[] } & Pick<RunList, "unreadable"> {
  const known = finished.get(runsDir);
  const kept: typeof known = new Map();
  const all: Ended[] = [];
  const unreadable: RunList["unreadable"] = [];
  for (const paths of runsIn(runsDir)) {
    try {
      const version = versionOf(paths);
      const before = known?.get(paths.runId);
      const ended =
        before?.version === version
          ? before.ended
          : readSummarized(paths, (store, run) => readEnded(store, run, paths.clone));
      if (ended[0]?.run.state === "finished") kept.set(paths.runId, { version, ended });
      all.push(...ended);
    } catch (error) {
      unreadable.push({ runId: paths.runId, problem: describeError(error).message });
    }
  }
  finished.set(runsDir, kept);
  return { all, unreadable };
}

/** A reader leaves an empty log beside the store, which is no change. */
function versionOf({ store }: RunPaths): string {
  const files = [store, `${store}-wal`].map((file) => statSync(file, { throwIfNoEntry: false }));
  return files.map((stats) => (stats?.size ? `${stats.size} ${stats.mtimeMs}` : "")).join();
}
