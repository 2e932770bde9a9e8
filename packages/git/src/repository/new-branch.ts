import { GitError } from "../base/errors.ts";
import { lineage } from "../base/files.ts";
import { checkedRef } from "../base/records.ts";
import type { Runner } from "../base/runner.ts";

export async function checkNewBranch(run: Runner, repository: string, branch: string): Promise<void> {
  checkedRef("", branch);
  if (branch.startsWith("refs/")) {
    throw new GitError("bad-name", `${branch} is the full name of a ref; give the branch's name alone`);
  }
  const refs = await run.git(repository, ["for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes"]);
  // A ref is a file, and the usual file system of a Mac does not tell letter cases apart.
  const wanted = branch.toLowerCase();
  for (const ref of refs.split("\n")) {
    const [, remote, name] = /^refs\/(?:heads|remotes\/([^/]+))\/(.+)$/.exec(ref) ?? [];
    if (!name || name === "HEAD") continue;
    const taken = name.toLowerCase();
    if (!lineage(wanted).includes(taken) && !lineage(taken).includes(wanted)) continue;
    const shown = remote ? `${remote}/${name}` : name;
    const problem =
      name === branch ? `the branch ${shown} exists already` : `${branch} clashes with the branch ${shown}`;
    throw new GitError("branch-exists", `${problem} in ${repository}; choose another name`);
  }
}
