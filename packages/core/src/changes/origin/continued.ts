import { type Checkout, openCheckout } from "@workflows/git";
import { WorkflowError } from "../../base/errors.ts";
import type { Json } from "../../base/json.ts";
import { runPaths } from "../../base/paths.ts";
import type { BranchWork } from "../../base/script-api/runs.ts";
import { badUsage } from "../../catalog/arguments.ts";
import { failFor, openGitHub, refuseMerged } from "../../workspace/github.ts";
import { withStoredGit } from "../../workspace/stored-git.ts";
import { isOpen } from "../change.ts";
import type { Found } from "../earlier-run.ts";
import { forkPoint } from "../fork-point.ts";
import { branchAndUpstream } from "../parts.ts";
import { reviseRefusal } from "../refusals.ts";
import { missingFrom, pushedTip } from "../remote-work.ts";
import { addToList } from "../sequel.ts";
import { type Origin, type OriginRequest, placeOf, titleOf } from "./origin.ts";

/** A worktree that starts where an earlier run's branch is now, with that run's settings. */
export async function continuedOrigin(name: string, found: Found, request: OriginRequest): Promise<Origin> {
  const { run, details: facts, change } = found;
  const { cwd, parent, runId } = change.current.run;
  if (request.base !== undefined) throw badUsage("a revision keeps the base of its run, so it takes no --base");
  const refusal = reviseRefusal(change);
  if (refusal) throw new WorkflowError(refusal.code, refusal.reason);
  const work = run.work as BranchWork & { head: string };
  if (!work.head)
    throw new WorkflowError("no-branch", `run ${runId} has no commit of its own; revise the run that has its change`);
  // Whom the project trusts is for its config to say, as that is now.
  const { replacedCheck: _, follow: _follow, trustBots: _bots, ...saved } = facts.settings;
  // A child's pull request may be its caller's, and whoever reads from one means to update it.
  const pr = request.args["from-pr"] === true || Boolean(change.pr) || (saved.pr && !parent) || undefined;
  const settings = request.settingsOf(cwd, { ...saved, check: run.check, dir: work.dir ?? ".", pr });

  const checkout = openCheckout({ path: work.repository }, request.git);
  const leftovers = await withStoredGit(runPaths(request.runsDir, parent?.runId ?? runId), (_, git) =>
    leftoversOf(checkout, found, { ...request, git: { ...request.git, ...git } }),
  );
  if (settings.pr) {
    const github = openGitHub(request.git);
    await refuseMerged(github, work.repository, work.branch, change.pr).catch((cause) => failFor("--pr", cause));
  }
  if (request.args["from-pr"] === true) await requirePullRequest(work, request);
  const pushed = settings.pr ? await pushedTip(work, request.git) : undefined;
  const ahead = pushed && (await checkout.mergeBase(work.head, pushed)) === work.head && pushed !== work.head;
  // The push will replace the remote's commits.
  const missing = pushed && !ahead ? await missingFrom(found, pushed, request.git) : [];
  if (missing.length > 0) {
    const remedy = `on that branch, take them over with: git cherry-pick ${missing.map((id) => id.slice(0, 12)).join(" ")}`;
    // Error branch-moved: Someone else pushed to the run's branch.
    throw new WorkflowError(
      "branch-moved",
      `the remote has commits on ${work.branch} that the branch here lacks; ${remedy}`,
    );
  }
  const start = ahead ? pushed : (leftovers ?? work.head);
  // GitHub's "Update branch" merges the base in.
  const others = [work.base, ...(work.baseBranch ? branchAndUpstream(work.baseBranch) : [])];
  const base = ahead ? ((await forkPoint(checkout, start, others)) ?? work.base) : work.base;

  // What it builds on may be revised meanwhile.
  const stamps = run.joining ? run.stamps : { [change.id]: run.stamps[change.id] };
  return {
    settings,
    args: { [name]: { ...run, work: { ...work, base }, pushed, leftovers, stamps } as unknown as Json },
    defaults: { rounds: facts.args.rounds },
    title: titleOf(found),
    place: {
      ...placeOf(work, facts.plan?.startedIn),
      start,
      base: change.lower && isOpen(change.lower) ? change.runs[0].work?.base : (work.baseBranch ?? facts.plan?.base),
    },
    notices: [{ type: "log", text: `continues run ${run.runId}: ${work.branch} at ${start.slice(0, 7)}` }],
    created(revision) {
      addToList(request.runsDir, revision, "revises", change.id);
      addToList(request.runsDir, change.id, "revisions", revision);
    },
  };
}

/** Refuses edits where the branch is checked out. The files of a last round that was sent back are the run's own. */
async function leftoversOf(
  checkout: Checkout,
  { run, details: facts }: Found,
  request: OriginRequest,
): Promise<string | undefined> {
  const { branch } = run.work as BranchWork;
  const path = (await checkout.findBranch(branch))?.checkedOutAt;
  if (!path) return undefined;
  const there = openCheckout({ path }, request.git);
  const { files } = await there.status();
  if (files.length === 0) return undefined;
  if (!run.succeeded && path.endsWith(runPaths("/", run.runId).worktree)) {
    const { commit, tree } = await there.resolve(await there.capture());
    if (tree === facts.left?.tree) return commit;
  }
  const problem = `${branch} is checked out in ${path} with uncommitted edits, such as ${files[0]}`;
  // Error dirty-checkout: Uncommitted files are in the way.
  throw new WorkflowError("dirty-checkout", `${problem}; commit them to have them built on, or stash them`);
}

async function requirePullRequest({ repository, branch }: BranchWork, request: OriginRequest): Promise<void> {
  const github = openGitHub(request.git);
  const known = await github
    .destination(repository)
    .then((to) => github.pullRequests(repository, to, branch))
    .catch((cause) => failFor("--pr", cause));
  if (known.some(({ state }) => state === "OPEN")) return;
  const remedy = "give a request in the place of --from-pr, and add --pr to open one";
  // Error no-pull-request: The branch has no open pull request.
  throw new WorkflowError("no-pull-request", `${branch} has no open pull request; ${remedy}`);
}
