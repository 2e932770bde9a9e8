// The methods of `git` that move commits from one branch to another.
import { type Advance, type Amendment, type Replay, shellCommand } from "@workflows/git";
import { runPaths } from "../../base/paths.ts";
import { noteLanding, sequelOf } from "../../journal/sequel.ts";
import { unsavedWork } from "../../workspace/belongings.ts";
import { readEarlierRun } from "../../workspace/earlier-run.ts";
import { scopeGitHub } from "../../workspace/github.ts";
import { keepCommit } from "../../workspace/kept.ts";
import { runGit } from "../../workspace/run-git.ts";
import { snapshotRef, worktreeOf } from "../../workspace/worktree-plan.ts";
import { badCall } from "../arguments.ts";
import { checkoutAt, findPlace, gitOptions } from "./checkout.ts";
import { type Context, type Operation, onCheckout } from "./operations.ts";

interface Landed {
  id: string;
  onto: string;
  commit: string;
  head: string;
}

export const BRANCHES = {
  mergeBase: onCheckout<{ commit: string; with: string }>(
    { first: "commit", types: { commit: "string", with: "string" }, required: ["commit", "with"] },
    (checkout, given) => checkout.mergeBase(given.commit, given.with),
  ),
  tip: onCheckout<{ name: string }>(
    { first: "name", types: { name: "string" }, required: ["name"] },
    async (checkout, { name }) => (await checkout.findBranch(name))?.tip,
  ),
  replay: onCheckout<Replay>(
    {
      types: {
        ...{ from: "string", head: "string", onto: "string", check: "string", aside: "boolean" },
        ...{ after: "string", at: "string", resolved: "string" },
      },
      required: ["from", "head", "onto"],
      writes: true,
      resetsTo: "onto",
    },
    (checkout, given) => checkout.replay(given),
  ),
  amend: onCheckout<Amendment>(
    {
      first: "commit",
      types: { commit: "string", head: "string", check: "string" },
      required: ["commit", "head"],
      writes: true,
      resetsTo: "head",
    },
    (checkout, given) => checkout.amend(given),
  ),
  advance: onCheckout<Advance>(
    {
      types: { branch: "string", from: "string", to: "string", dryRun: "boolean", saved: "string" },
      required: ["branch", "from", "to"],
      writes: true,
    },
    (checkout, given) => checkout.advance(given),
  ),
  keep: {
    first: "commit",
    types: { commit: "string" },
    required: ["commit"],
    async run(given, { scope, signal }) {
      const place = await findPlace(scope, given, signal);
      const { commit } = await checkoutAt(scope, place, signal).resolve(given.commit);
      return keepCommit(
        runGit(scope.execution.host.shell, signal, scope.execution.settings),
        place.path,
        scope.runId,
        commit,
      );
    },
  } satisfies Operation<{ commit: string }>,
  push: {
    first: "name",
    types: { name: "string" },
    required: ["name"],
    async run(given, { scope, signal }) {
      const { name: branch } = given;
      const { path } = await findPlace(scope, given, signal);
      const github = scopeGitHub(scope, signal);
      const { remote } = await github.destination(path);
      await github.push(path, { remote, branch, commit: await github.branchHead(path, branch) });
      return remote;
    },
  } satisfies Operation<{ name: string }>,
  landed: {
    first: "id",
    types: { id: "string", onto: "string", commit: "string", head: "string" },
    required: ["id", "onto", "commit", "head"],
    run: landed,
  } satisfies Operation<Landed>,
  merged: {
    first: "id",
    types: { id: "string", into: "string" },
    required: ["id", "into"],
    run: merged,
  } satisfies Operation<{ id: string; into: string }>,
  // The run's end does the work, since a pull request may still need the worktree.
  leave: { types: { keepBranch: "boolean" }, required: [], run: async () => null } satisfies Operation<{
    keepBranch?: boolean;
  }>,
};

async function merged({ id, into }: { id: string; into: string }, { scope, signal }: Context): Promise<boolean> {
  const { host, settings } = scope.execution;
  const { run, all } = await readEarlierRun(host.runsDir, id, gitOptions(scope, signal));
  const { work, landed } = run;
  if (!work) throw badCall(`run ${run.runId} has no branch of its own`);
  if (work.branch === into || landed?.branch === into) return true;
  const branch = { branch: work.branch, start: all[0]?.plan?.start ?? work.base, head: landed?.commit };
  const others = { test: (ref: string): boolean => ref !== `refs/heads/${into}` };
  const [fate] = await runGit(host.shell, signal, settings).branchFates(work.repository, [branch], others);
  return fate !== "open";
}

/** Notes that a run has landed, and frees its worktree and its branch. Gives what had to stay, and why. */
async function landed({ id, onto, commit, head }: Landed, { scope, signal }: Context): Promise<string[]> {
  const { host, settings } = scope.execution;
  const { run, all } = await readEarlierRun(host.runsDir, id, gitOptions(scope, signal));
  if (!run.work) throw badCall(`run ${run.runId} has no branch of its own`);
  noteLanding(host.runsDir, sequelOf(host.runsDir, run.runId).first, { branch: onto, commit, head });

  const git = runGit(host.shell, signal, settings);
  const { repository, branch } = run.work;
  const owner = all.find(({ plan }) => plan?.branch === branch) ?? (all[0] as (typeof all)[number]);
  const worktree = { ...worktreeOf(runPaths(host.runsDir, owner.runId), owner.plan as never), repository, branch };
  if (run.work.head && run.work.head !== head) return [`${branch} stays, as it has gained commits that did not land`];
  const work = await unsavedWork(git, worktree);
  if (work) return [`${branch} and its worktree stay, as ${worktree.path} ${work}`];
  await git.removeWorktree(worktree, { deleteBranch: branch !== onto });
  for (const { runId, state } of all)
    if (state === "finished") await git.deleteSnapshots(repository, snapshotRef(runId));

  const { checkedOutAt } = (await checkoutAt(scope, { path: repository }, signal).findBranch(branch)) ?? {};
  if (!checkedOutAt || branch === onto) return [];
  const remedy = `switch to another branch there, and then run: ${shellCommand("git", "branch", "-D", branch)}`;
  return [`${branch} stays, as ${checkedOutAt} has it checked out; ${remedy}`];
}
