// What a script may do to a change.
import { createGit, type GitOptions, openCheckout, shellCommand } from "@workflows/git";
import { WorkflowError } from "../base/errors.ts";
import { runPaths } from "../base/paths.ts";
import type { BranchWork } from "../base/script-api/runs.ts";
import type { ChangesPort } from "../calls/earlier-run.ts";
import { unsavedWork } from "../workspace/belongings.ts";
import { keepCommit } from "../workspace/kept.ts";
import { snapshotRef } from "../workspace/worktree-plan.ts";
import { readCorrections } from "./corrections.ts";
import { type Found, readEarlierRun } from "./earlier-run.ts";
import { noteFollower } from "./follower.ts";
import { addedOnRemote } from "./remote-work.ts";
import { addToList, writeNote } from "./sequel.ts";

export function changesPort(runsDir: string, options: GitOptions): ChangesPort {
  const git = createGit(options);
  const checkoutOf = ({ repository }: BranchWork) => openCheckout({ path: repository }, options);

  async function withWork(id: string): Promise<Found & { work: BranchWork }> {
    const found = await readEarlierRun(runsDir, id, options);
    if (found.run.work) return { ...found, work: found.run.work };
    throw new WorkflowError("bad-call", `run ${found.run.runId} has no branch of its own`);
  }

  /** Removes a change's worktree and branch. A run that may go on keeps both. */
  async function free({ change, work }: Found & { work: BranchWork }, keepsBranch = false): Promise<string[]> {
    if (change.runs[0].run.state !== "finished") return [];
    const { repository, branch } = work;
    const worktree = { repository, branch, path: runPaths(runsDir, change.id).worktree, start: work.base };
    const unsaved = await unsavedWork(git, worktree);
    if (unsaved) return [`${branch} and its worktree stay, as ${worktree.path} ${unsaved}`];

    await git.removeWorktree(worktree, { deleteBranch: !keepsBranch });
    for (const { run } of change.runs)
      if (run.state === "finished") await git.deleteSnapshots(repository, snapshotRef(run.runId));
    const { checkedOutAt } = (await checkoutOf(work).findBranch(branch)) ?? {};
    if (!checkedOutAt || keepsBranch) return [];
    const remedy = `switch to another branch there, and then run: ${shellCommand("git", "branch", "-D", branch)}`;
    return [`${branch} stays, as ${checkedOutAt} has it checked out; ${remedy}`];
  }

  return {
    async read(id) {
      const { run, all } = await readEarlierRun(runsDir, id, options);
      return { run, secrets: all.flatMap(({ secrets }) => secrets) };
    },
    corrections: (cwd, last) => readCorrections(runsDir, cwd, last),
    async merged(id, into) {
      const { work } = await withWork(id);
      return !work.head || checkoutOf(work).holds(`refs/heads/${into}`, { from: work.base, head: work.head });
    },
    remoteWork: async (id) => addedOnRemote(await withWork(id), options),
    follow: (id, runId, told) => noteFollower(runsDir, id, { runId, ...told }),
    async settle(id, { from, head }) {
      const { work, change } = await withWork(id);
      addToList(runsDir, change.id, "bases", from);
      await checkoutOf(work).addBranch(work.branch, head);
    },
    async landed(id, landing) {
      const found = await withWork(id);
      const { work, change } = found;
      writeNote(runsDir, change.id, "landed", landing);
      // A later landing on another base needs these commits, and no branch will have them.
      const version = { from: landing.from ?? work.base, head: landing.head };
      await checkoutOf(work).keepVersion(version, version);
      const hasGained = work.head && !work.isBranchless && work.head !== landing.head;
      return hasGained
        ? [`${work.branch} stays, as it has gained commits that did not land`]
        : free(found, work.branch === landing.branch);
    },
    async drop(id, drop, undo) {
      const found = await withWork(id);
      const { work, change } = found;
      const { repository, head, base: from } = work;
      if (undo) {
        if (change.dropped?.from) addToList(runsDir, change.id, "bases", change.dropped.from);
        const isOnItsStack =
          work.isBranchless &&
          change.stack &&
          (await found.commits.layersOf(change.stack)).some(({ member }) => member === change);
        if (head && !isOnItsStack) await checkoutOf(work).addBranch(work.branch, head);
        writeNote(runsDir, change.id, "dropped", undefined);
        return [];
      }
      const kept = head && head !== from ? await keepCommit(git, repository, change.id, head) : undefined;
      writeNote(runsDir, change.id, "dropped", {
        ...change.dropped,
        from,
        head: head ?? undefined,
        kept,
        ...JSON.parse(JSON.stringify(drop)),
      });
      return free(found);
    },
  };
}
