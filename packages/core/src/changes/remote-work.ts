// What others have pushed to the branch of a change.
import { type GitOptions, openCheckout, type Version } from "@workflows/git";
import { resultOf } from "../base/result.ts";
import type { BranchWork } from "../base/script-api/runs.ts";
import { failFor, openGitHub } from "../workspace/github.ts";
import type { Found } from "./earlier-run.ts";
import { continuedIn } from "./facts.ts";
import { branchAndUpstream } from "./parts.ts";

/** Where the remote has the branch. It fetches that, and the base, which may have been merged into it there. */
export async function pushedTip(
  { repository, branch, head, baseBranch }: BranchWork,
  options: GitOptions,
): Promise<string | undefined> {
  const github = openGitHub(options);
  try {
    const tip = (await github.upstream(repository, branch, { fetch: true }))?.tip ?? undefined;
    if (tip && tip !== head && baseBranch) await github.upstream(repository, baseBranch, { fetch: true });
    return tip;
  } catch (cause) {
    return failFor("--pr", cause);
  }
}

/** The commits of `pushed`, oldest first, that are in neither the work nor a version that it has replaced. */
export async function missingFrom(
  { run, change, all, commits }: Found,
  pushed: string,
  options: GitOptions,
): Promise<string[]> {
  const work = run.work as BranchWork;
  const made = all.flatMap(({ result, args, plan }) => {
    const { status, head } = resultOf(result);
    return [head, status === "shipped" && continuedIn(args) && plan?.start];
  });
  const ofItems = change.members.flatMap(({ runs }) => runs.flatMap(({ item, result }) => [item?.head, result.head]));
  const versions = await commits.versions(work);
  const ours = [...made, ...ofItems, work.head].filter((one) => typeof one === "string");
  const families = new Set(versions.filter(({ head }) => ours.some((one) => head.startsWith(one))).map(({ of }) => of));
  const known = [
    ...ours,
    ...versions.flatMap(({ of, head }) => (families.has(of) ? head : [])),
    // What has landed on the local base may still have to land elsewhere.
    ...(work.baseBranch ? branchAndUpstream(work.baseBranch).slice(change.landed ? 1 : 0) : []),
  ];
  return openCheckout({ path: work.repository }, options).missingCommits(work.head as string, pushed, known);
}

/** It asks the remote only about a branch that is known to have been pushed. */
export async function addedOnRemote(found: Found & { work: BranchWork }, options: GitOptions): Promise<Version[]> {
  const { work, change } = found;
  const isPushed = change.pr || (await openGitHub(options).upstream(work.repository, work.branch))?.tip;
  const pushed = work.head && isPushed ? await pushedTip(work, options) : undefined;
  const missing = pushed ? await missingFrom(found, pushed, options) : [];
  return missing.map((head) => ({ from: `${head}^`, head }));
}
