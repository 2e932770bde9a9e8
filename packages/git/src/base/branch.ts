import { branchRef, type Worktree } from "./records.ts";
import type { Runner } from "./runner.ts";

/** The branch's commit, and the folder that has it checked out, if any. */
export async function readBranch(
  run: Runner,
  worktree: Worktree,
): Promise<{ tip: string; checkedOutAt: string } | undefined> {
  const ref = branchRef(worktree);
  const format = "--format=%(refname)%00%(objectname)%00%(worktreepath)%00";
  const [name, tip = "", checkedOutAt = ""] = (await run.git(worktree.repository, ["for-each-ref", format, ref])).split(
    "\0",
  );
  return name === ref ? { tip, checkedOutAt } : undefined;
}
