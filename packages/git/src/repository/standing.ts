import type { Runner } from "../base/runner.ts";
import { currentBranch } from "./repository.ts";

/** How a base relates to the checkout and to its upstream, as last fetched. */
export interface Standing {
  /** The first line of the base commit's message. */
  subject: string;
  /** Set when the base is a branch, local or remote, that has been fetched with further commits. */
  behind?: { upstream: string; commits: number };
  /** Set when the base is a branch, and the checkout is elsewhere with further commits. No `branch` if it is detached. */
  elsewhere?: { branch?: string; commits: number };
}

export async function standing(run: Runner, repository: string, base: string, commit: string): Promise<Standing> {
  const subject = await run.git(repository, ["rev-list", "-1", "--no-commit-header", "--format=%s", commit, "--"]);
  const format = "--format=%(refname) %(upstream) %(upstream:short)";
  const refs = (await run.git(repository, ["for-each-ref", format, "refs/heads", "refs/remotes"]))
    .split("\n")
    .map((line) => line.split(" "));
  const names = [`refs/heads/${base}`, `refs/remotes/${base}`, base];
  const [ref, upstreamRef, upstream] = refs.find(([name = ""]) => names.includes(name)) ?? [];
  if (!ref) return { subject };

  const lacking = async (revision = ""): Promise<number> => {
    const [tip] = await run.resolve(repository, [revision]);
    return tip ? Number(await run.git(repository, ["rev-list", "--count", `${commit}..${tip}`, "--"])) : 0;
  };
  const [behind, ahead, branch] = [
    await lacking(upstreamRef),
    await lacking("HEAD"),
    await currentBranch(run, repository),
  ];
  return {
    subject,
    ...(upstream && behind > 0 && { behind: { upstream, commits: behind } }),
    ...(ahead > 0 && ref !== `refs/heads/${branch}` && { elsewhere: { branch, commits: ahead } }),
  };
}
