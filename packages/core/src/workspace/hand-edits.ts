// What a person changes in a worktree between two attempts is saved before a step of the run can discard it.

import { lstatSync, readdirSync } from "node:fs";
import { cp } from "node:fs/promises";
import { basename, join } from "node:path";
import { type Snapshot, shellCommand } from "@workflows/git";
import { listed } from "../base/text.ts";
import { lastEntry, readEntries, saveEntries } from "../journal/read.ts";
import { keepCommit, keptFolder } from "./kept.ts";
import { callsAt, knownState, type Site } from "./site.ts";
import { snapshotRef } from "./worktree-plan.ts";

const ACTIVITY = ["call-started", "call-running", "call-succeeded", "call-failed", "transcript"] as const;

/** Compares the worktree with the state in which the run last saw it. No call may have run in it since. */
export async function saveHandEdits(site: Site): Promise<void> {
  const { git, history, worktree, call, runId } = site;
  const known = knownState(history.store, call);
  const ready = lastEntry(history.store, "worktree-ready", { call });
  // A worktree that was just made again, as a worker does, holds only what we put there.
  if (known && ready && ready.seq > known.seq) return;
  const own = new Set(callsAt(site).map(({ id }) => id));
  const lastActive = readEntries(history.store, ACTIVITY, { after: known?.seq ?? 0 }).findLast((e) => own.has(e.call));
  if (known?.type === "rewind" && !lastActive) return;
  const quietSince = (lastActive ?? known ?? ready)?.at ?? 0;

  await copyInnerWork(site, quietSince);
  const since = known?.snapshot ?? { commit: worktree.start, head: worktree.start };
  const found = await git.snapshot(worktree.path, { ref: snapshotRef(runId), previous: known?.snapshot });
  if (found === since) return;
  const files = await git.changedFiles(worktree.path, since.commit, found.commit);

  if (known?.type === "worktree-left" && !lastActive) {
    const commits = await git.countCommits(worktree.path, since.head, found.head);
    if (commits === 0 && files.length === 0) return;
    const what = [...(commits > 0 ? [`${commits} commit${commits === 1 ? "" : "s"}`] : []), ...files];
    const problem = `the worktree was changed by hand since the run stopped (${listed(what)})`;
    await keepWork(site, found, `${problem}, and a step of the run may discard that`);
  } else if (files.some((file) => changedAfter(join(worktree.path, file), quietSince))) {
    // After a kill, these may as well be the interrupted call's. So nothing is said unless they are discarded.
    saveEntries(history.store, [{ type: "worktree-found", call, data: { found, since: since.commit } }]);
  }
}

/** Gives the function that each new snapshot is shown to, which keeps what a kill left in doubt once it is discarded. */
export function watchDoubtfulEdits(site: Site): (now: Snapshot) => Promise<void> {
  const { git, history, worktree, call } = site;
  const kept = new Set(readEntries(history.store, "worktree-kept", { call }).map(({ data }) => data.commit));
  const doubtful = readEntries(history.store, "worktree-found", { call }).map(({ data }) => data);
  return async (now) => {
    const changed = async (from: string, to: string): Promise<Set<string>> =>
      new Set(await git.changedFiles(worktree.path, from, to));
    for (const { found, since } of doubtful.filter(({ found }) => !kept.has(found.commit))) {
      const moved = await changed(found.commit, now.commit);
      const files = moved.size === 0 ? [] : [...(await changed(since, found.commit))].filter((file) => moved.has(file));
      if (files.length === 0) continue;
      // A file that an agent has edited further is not discarded. One that is back at an earlier state is.
      const earlier = [await changed(since, now.commit), await changed(found.head, now.commit)];
      const discarded = files.filter((file) => earlier.some((differing) => !differing.has(file)));
      if (discarded.length === 0) continue;
      kept.add(found.commit);
      const what = `changes that were made by hand, or by the call that was killed (${listed(discarded)})`;
      await keepWork(site, found, `the run has discarded ${what}`);
    }
  };
}

/** Saves a state of the worktree for good, and warns with the name of its ref. */
export async function keepWork(site: Site, state: Snapshot, problem: string): Promise<void> {
  const { git, history, worktree, call, runId, warn } = site;
  const ref = await keepCommit(git, worktree.repository, runId, state);
  const look = shellCommand(
    "git",
    "-C",
    worktree.repository,
    "log",
    "--patch",
    `${worktree.start.slice(0, 12)}..${ref}`,
  );
  warn(`${problem}. It is saved as ${ref}, which prune keeps; see it with: ${look}`);
  saveEntries(history.store, [{ type: "worktree-kept", call, data: { ref, commit: state.commit } }]);
}

/** No commit can hold the files of a repository inside the worktree, so they are copied. */
async function copyInnerWork({ git, worktree, runDir, warn }: Site, quietSince: number): Promise<void> {
  for (const name of await git.innerWork(worktree.path)) {
    const path = join(worktree.path, name);
    if (!changedAfter(path, quietSince)) continue;
    const copy = keptFolder(runDir, join(`after-${new Date(quietSince).toISOString().replace(/\W/g, "")}`, name));
    // A socket, such as that of Git's file monitor, cannot be copied.
    const filter = (file: string): boolean => !lstatSync(file).isSocket() && !lstatSync(file).isFIFO();
    await cp(path, copy, { recursive: true, verbatimSymlinks: true, filter });
    const problem = `the repository ${name} inside the worktree was changed since the run stopped`;
    warn(`${problem}, and a step of the run may discard that. It is copied to ${copy}, which prune keeps`);
  }
}

/** Whether the file, or one in the folder, was written after that time. Even `git status` writes an index. */
function changedAfter(path: string, time: number): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats !== undefined && Math.floor(stats.ctimeMs) > time;
  const names = readdirSync(path).filter((name) => name !== "index" || basename(path) !== ".git");
  return names.some((name) => changedAfter(join(path, name), time));
}
