// The methods of a script's `git` that work on the repository itself.
import { rmSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { LIMITS } from "../../base/limits.ts";
import type { Scope } from "../../engine/scope.ts";
import { hasRole } from "../../journal/call-kinds.ts";
import { reportsIn } from "../../proof/test-report.ts";
import { guardedCheckout } from "../../workspace/guarded-checkout.ts";
import { keepCommit, keptIn } from "../../workspace/kept.ts";
import { runGit } from "../../workspace/run-git.ts";
import { snapshotRef } from "../../workspace/worktree-plan.ts";
import { changesOf } from "../earlier-run.ts";
import { childWorktree } from "./checkout.ts";
import { onCheckout, operation } from "./operation.ts";

export const OPERATIONS = {
  head: onCheckout({}, async (checkout) => (await checkout.resolve("HEAD")).commit),
  resolve: onCheckout({ first: "revision" }, (checkout, { revision }) => checkout.resolve(revision)),
  status: onCheckout({}, (checkout) => checkout.status()),
  diff: onCheckout({ needs: ["from", "to"], may: ["file"] }, (checkout, { from, to, file }, { scope }) =>
    checkout.diff({ from, to, file: file && resolve(scope.runDir, file) }),
  ),
  changes: onCheckout({ needs: ["from", "to"], may: ["globs"] }, (checkout, given) => checkout.changes(given)),
  conflictMarkers: onCheckout({ needs: ["from", "to"] }, (checkout, given) => checkout.conflictMarkers(given)),
  read: onCheckout({ first: "path", may: ["commit"] }, (checkout, { path, commit = "HEAD" }) =>
    checkout.read(commit, path, LIMITS.scriptBytes),
  ),
  log: onCheckout({ may: ["from", "to", "max"] }, (checkout, { from, to = "HEAD", max = 100 }) =>
    checkout.log({ from, to, max }),
  ),
  ignored: onCheckout({}, (checkout, _, { scope }) => checkout.ignoredSince(firstTurnAt(scope))),
  pending: onCheckout({ needs: ["base"], may: ["own"], writes: false }, async (checkout, { base, own }, context) => {
    const { scope, call, path: top } = context;
    const { testReport } = scope.execution.settings;
    // An agent that runs the check gets its report too.
    const reports = testReport ? reportsIn({ top, cwd: scope.workspace.cwd }, testReport) : [];
    let onlyRead = false;
    try {
      for (const file of reports)
        if ((await checkout.read(base, relative(top, file), LIMITS.scriptBytes)) === null) rmSync(file);
      const found = await checkout.pending({
        base,
        own,
        keepIn: join(keptIn(scope.runDir), `repositories-${call.id}`),
      });
      onlyRead = reports.length + found.bySetUp.length + found.repositories.length === 0;
      return found;
    } finally {
      if (!onlyRead) scope.workspace.touch();
    }
  }),
  commit: onCheckout({ first: "message", may: ["since"], writes: true }, (checkout, given) => checkout.commit(given)),
  reset: onCheckout(
    { first: "commit", may: ["force"], resetsTo: "commit", writes: false },
    async (checkout, { commit, force }, { scope }) => {
      let wasThere = false;
      try {
        wasThere = await checkout.reset(commit, { force, ifChanged: true });
      } finally {
        // Most turns only read, and then the last snapshot still holds.
        if (!wasThere) scope.workspace.touch();
      }
    },
  ),
  preCommit: onCheckout({ needs: ["base", "head"], resetsTo: "head" }, (checkout, given) => checkout.preCommit(given)),
  squash: onCheckout(
    { needs: ["base", "head", "subject"], may: ["body", "trailers", "signoff", "hooks"], resetsTo: "head" },
    (checkout, given) => checkout.squash(given),
  ),
  overlay: onCheckout({ needs: ["onto", "from", "paths"], may: ["texts"] }, (checkout, all) => checkout.overlay(all)),
  mergeBase: onCheckout({ first: "commit", needs: ["with"] }, (checkout, given) =>
    checkout.mergeBase(given.commit, given.with),
  ),
  tip: onCheckout({ first: "name" }, async (checkout, { name }) => (await checkout.findBranch(name))?.tip),
  replay: onCheckout(
    { needs: ["from", "head", "onto"], may: ["check", "aside", "after", "at", "resolved"], resetsTo: "onto" },
    (checkout, given) => checkout.replay(given),
  ),
  amend: onCheckout(
    { first: "commit", needs: ["head"], may: ["check", "aside", "onlyRenames", "trailers"], resetsTo: "head" },
    (checkout, given) => checkout.amend(given),
  ),
  advance: onCheckout({ needs: ["branch", "from", "to"], may: ["dryRun", "saved"], writes: true }, (checkout, given) =>
    checkout.advance(given),
  ),
  keep: onCheckout({ first: "commit" }, async (checkout, { commit }, { scope, signal, path }) => {
    const git = runGit(scope.execution.host.shell, signal, scope.execution.settings);
    return keepCommit(git, path, scope.runId, (await checkout.resolve(commit)).commit);
  }),
  compare: operation({ needs: ["from", "to"] }, (given, { scope, signal }) =>
    guardedCheckout(scope, { path: scope.runDir }, signal).compareFolders(given),
  ),
  discard: operation({ first: "run", may: ["keepBranch"] }, async ({ run, keepBranch }, { scope, signal }) => {
    const git = runGit(scope.execution.host.shell, signal, scope.execution.settings);
    const worktree = childWorktree(scope, run);
    if (worktree.source) {
      for (const folder of [worktree.path, worktree.repository]) await git.removeFolder(folder);
      return;
    }
    await git.clearLocks(worktree, snapshotRef(run));
    await git.removeWorktree(worktree, { deleteBranch: !keepBranch });
    await git.deleteSnapshots(worktree.repository, snapshotRef(run));
  }),
  keepVersion: onCheckout({ needs: ["from", "head", "onto", "made"] }, (checkout, given) =>
    checkout.keepVersion(given, { from: given.onto, head: given.made }),
  ),
  holds: onCheckout({ needs: ["from", "head", "onto"] }, (checkout, given) => checkout.holds(given.onto, given)),
  droppedLines: onCheckout({ needs: ["from", "head", "onto", "made"] }, (checkout, given) =>
    checkout.droppedLines(given, { from: given.onto, head: given.made }),
  ),
  missing: onCheckout({ needs: ["head", "other"] }, (checkout, { head, other }) =>
    checkout.missingCommits(head, other, []),
  ),
  remoteWork: operation({ first: "id" }, ({ id }, { scope, signal }) => changesOf(scope, signal).remoteWork(id)),
  settle: operation({ first: "id", needs: ["from", "head"] }, ({ id, from, head }, { scope, signal }) =>
    changesOf(scope, signal).settle(id, { from, head }),
  ),
  drop: operation({ first: "id", may: ["because", "with", "undo"] }, (given, { scope, signal }) =>
    changesOf(scope, signal).drop(
      given.id,
      { because: scope.execution.journal.secrets.mask(given.because), with: given.with },
      given.undo,
    ),
  ),
  landed: operation({ first: "id", needs: ["onto", "commit", "head"], may: ["from"] }, (given, { scope, signal }) =>
    changesOf(scope, signal).landed(given.id, {
      branch: given.onto,
      commit: given.commit,
      from: given.from,
      head: given.head,
    }),
  ),
  merged: operation({ first: "id", needs: ["into"] }, ({ id, into }, { scope, signal }) =>
    changesOf(scope, signal).merged(id, into),
  ),
  // The run's end does the work, since a pull request may still need the worktree.
  leave: operation({ may: ["keepBranch"] }, async () => null),
};

/** No agent of this script has written anything before this time. */
function firstTurnAt({ execution: { journal }, id }: Scope): number {
  const first = journal.read("call-started").find(({ data }) => data.parent === id && hasRole(data, "turn"));
  // File times come from a coarser clock than ours.
  return first ? first.at - 10 : Infinity;
}
