import { join } from "node:path";
import { checkWorktree } from "./check-worktree.ts";
import { GitError } from "./errors.ts";
import { exists, remove } from "./files.ts";
import { branchRef, requireGitDir, type Worktree } from "./records.ts";
import type { Runner } from "./runner.ts";
import { BOOKKEEPING, type Snapshot } from "./snapshot.ts";
import { rewindSubmodules } from "./submodules.ts";

/** What an unfinished merge, rebase, cherry-pick or revert keeps. It would leak into the next commit. */
const OPERATION_STATE = [
  "CHERRY_PICK_HEAD",
  "MERGE_HEAD",
  "MERGE_MODE",
  "MERGE_MSG",
  "REBASE_HEAD",
  "REVERT_HEAD",
  "SQUASH_MSG",
  "rebase-apply",
  "rebase-merge",
  "sequencer",
];

export async function restore(run: Runner, worktree: Worktree, snapshot: Snapshot): Promise<void> {
  await checkWorktree(run, worktree);
  const { path } = worktree;
  const gitDir = await requireGitDir(path);
  const ref = branchRef(worktree);
  const git = (...args: string[]): Promise<string> => run.git(path, args, { config: BOOKKEEPING });
  const [head, tree, staged] = await run.resolve(path, [
    `${snapshot.head}^{commit}`,
    `${snapshot.commit}^{tree}`,
    `${snapshot.commit}^1^{tree}`,
  ]);
  if (!head || !tree || !staged) {
    const message = `the snapshot ${snapshot.commit} is no longer in ${worktree.repository}; start a new run instead`;
    throw new GitError("snapshot-missing", message);
  }

  // The index goes first and alone, or Git would delete an ignored file that was added by force since.
  await git("read-tree", "--reset", tree);
  await git("read-tree", "--reset", "-u", tree);
  if (await exists(join(gitDir, "info", "sparse-checkout"))) {
    // Git writes nothing outside a sparse checkout, but uncommitted work there has to come back too.
    const input = await git("diff-tree", "-r", "-z", "--name-only", "--diff-filter=d", head, tree);
    const args = ["checkout-index", "--force", "--ignore-skip-worktree-bits", "-z", "--stdin"];
    await run.git(path, args, { config: BOOKKEEPING, input });
  }
  // Removing a later .gitignore uncovers the files that it hid.
  let removed: string;
  do removed = await git("clean", "--force", "-d");
  while (/^Removing .*\.gitignore"?$/m.test(removed));
  await rewindSubmodules(run, path);
  await git("read-tree", "--reset", staged);

  for (const name of OPERATION_STATE) await remove(join(gitDir, name));
  await git("update-ref", "-m", "workflows: restore", ref, head);
  await git("symbolic-ref", "HEAD", ref);
}
