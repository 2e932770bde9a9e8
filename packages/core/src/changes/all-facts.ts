import { existsSync, statSync } from "node:fs";
import { describeError } from "../base/errors.ts";
import { type RunPaths, type RunsOptions, runsIn } from "../base/paths.ts";
import { type RunList, type RunSummary, readSummarized } from "../inspect/list.ts";
import { findRunOrChild } from "../journal/find.ts";
import { type RunFacts, readFacts } from "./facts.ts";
import { readNote } from "./sequel.ts";

/** By store. A finished run changes only with its store, so a caller that polls reads it once. */
const finished = new Map<string, { version: string; facts: RunFacts[] }>();

/** Of a run and its children. */
export function factsAt(paths: RunPaths): RunFacts[] {
  // A reader leaves an empty log beside the store, which is no change.
  const files = [paths.store, `${paths.store}-wal`].map((file) => statSync(file, { throwIfNoEntry: false }));
  const version = files.map((stats) => (stats?.size ? `${stats.size} ${stats.mtimeMs}` : "")).join();
  const known = finished.get(paths.store);
  if (known?.version === version) return known.facts;
  const pulled = readNote(paths.runsDir, paths.runId, "pulled");
  const facts = readSummarized(paths, (store, run) => readFacts(store, run, { ...paths, pulled }));
  if (facts[0]?.run.state === "finished") finished.set(paths.store, { version, facts });
  return facts;
}

/** The run with this id or child, if it is the copy of one in the queue. */
export function pulledCopy(id: string, options: RunsOptions = {}): RunSummary | undefined {
  const { paths } = findRunOrChild(id, options);
  return readNote(paths.runsDir, paths.runId, "pulled") === undefined ? undefined : factsAt(paths)[0]?.run;
}

export function readAllFacts(runsDir: string): { all: RunFacts[] } & Pick<RunList, "unreadable"> {
  for (const store of finished.keys()) if (!existsSync(store)) finished.delete(store);
  const unreadable: RunList["unreadable"] = [];
  const all = runsIn(runsDir).flatMap((paths) => {
    try {
      return factsAt(paths);
    } catch (error) {
      unreadable.push({ runId: paths.runId, problem: describeError(error).message });
      return [];
    }
  });
  return { all, unreadable };
}
