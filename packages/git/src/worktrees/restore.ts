import { join } from "node:path";
import { BOOKKEEPING } from "../base/bookkeeping.ts";
import { GitError } from "../base/errors.ts";
import { remove } from "../base/files.ts";
import { ASTRAY } from "../base/loan.ts";
import { checkedRef, isSparse, requireGitDir, type Worktree } from "../base/records.ts";
import type { Runner } from "../base/runner.ts";
import { currentBranch } from "../repository/repository.ts";
import { checkWorktree } from "./check-worktree.ts";
import { cleanHead, type Snapshot } from "./snapshot.ts";
import { rewindSubmodules } from "./submodules.ts";

/** What an unfinished merge, rebase, cherry-pick or revert keeps. It would leak into the next commit. */
const OPERATION_REFS = ["AUTO_MERGE", "CHERRY_PICK_HEAD", "MERGE_AUTOSTASH", "REBASE_HEAD", "REVERT_HEAD"];
const OPERATION_FILES = [
  ASTRAY,
  "MERGE_HEAD",
  "MERGE_MODE",
  "MERGE_MSG",
  "MERGE_RR",
  "SQUASH_MSG",
  "rebase-apply",
  "rebase-merge",
  "sequencer",
];

export interface ResetTarget {
  commit: string;
  /** The branch that is moved there and checked out. Without it, HEAD is detached. No other branch moves. */
  branch?: string;
  /** In a sparse checkout, the files that differ from this commit are written even outside the cone. */
  start?: string;
}

interface State extends ResetTarget {
  /** The trees of the files and of the index. */
  files: string;
  staged: string;
  /** Whether nested repositories, and edits inside submodules, go too. A snapshot has no record of either. */
  nested: boolean;
  /** The commit that HEAD is at before. */
  head?: string;
}

/** Makes the checkout at `path` hold exactly a commit. Only ignored files stay. Runs no hook, and is safe to repeat. */
export async function resetTo(run: Runner, path: string, target: ResetTarget): Promise<void> {
  await requireGitDir(path);
  const [commit, tree, head] = await run.resolve(path, [
    `${target.commit}^{commit}`,
    `${target.commit}^{tree}`,
    "HEAD",
  ]);
  if (!commit || !tree) {
    throw new GitError("unknown-base", `${path} has no commit ${JSON.stringify(target.commit)} to go back to`);
  }
  await putBack(run, path, { ...target, commit, files: tree, staged: tree, nested: true, head });
}

/** As `resetTo`, for a checkout that is probably at the commit and unchanged, which is much quicker to see. */
export async function resetIfChanged(run: Runner, path: string, target: ResetTarget): Promise<boolean> {
  await requireGitDir(path);
  const head = (await isSparse(path)) ? undefined : await cleanHead(run, path, "none");
  await (head === target.commit ? putHeadBack(run, path, { ...target, head }) : resetTo(run, path, target));
  return head === target.commit;
}

export async function restore(run: Runner, worktree: Worktree, snapshot: Snapshot): Promise<void> {
  await checkWorktree(run, worktree);
  const { path, branch, start } = worktree;
  const [commit, files, staged] = await run.resolve(path, [
    `${snapshot.head}^{commit}`,
    `${snapshot.commit}^{tree}`,
    `${snapshot.commit}^1^{tree}`,
  ]);
  if (!commit || !files || !staged) {
    const message = `the snapshot ${snapshot.commit} is no longer in ${worktree.repository}; start a new run instead`;
    throw new GitError("snapshot-missing", message);
  }
  await putBack(run, path, { commit, branch, start, files, staged, nested: false });
}

async function putBack(run: Runner, path: string, state: State): Promise<void> {
  const { commit, branch, files, staged, nested } = state;
  if (branch) checkedRef("refs/heads/", branch);
  const git = (args: string[], input?: string): Promise<string> => run.git(path, args, { config: BOOKKEEPING, input });

  // The index goes first and alone, or Git would delete an ignored file that was added by force since.
  await git(["read-tree", "--reset", files]);
  await git(["read-tree", "--reset", "-u", files]);
  if (await isSparse(path)) {
    // Git writes nothing outside a sparse checkout, but the work that was done there has to come back too.
    const [since = commit] = await run.resolve(path, [state.start ?? ""]);
    const changed = await git(["diff-tree", "-r", "-z", "--name-only", "--diff-filter=d", since, files]);
    await git(["checkout-index", "--force", "--ignore-skip-worktree-bits", "-z", "--stdin"], changed);
  }
  await clean(run, path, nested);
  await rewindSubmodules(run, path, nested ? (inner, id) => resetTo(run, inner, { commit: id }) : undefined);
  if (staged !== files) await git(["read-tree", "--reset", staged]);
  await putHeadBack(run, path, state);
}

/** Also gives up an unfinished operation. */
async function putHeadBack(run: Runner, path: string, state: Pick<State, "commit" | "branch" | "head">): Promise<void> {
  const { commit, branch } = state;
  const gitDir = await requireGitDir(path);
  const ref = branch ? checkedRef("refs/heads/", branch) : undefined;
  const git = (args: string[], input?: string): Promise<string> => run.git(path, args, { config: BOOKKEEPING, input });
  for (const name of [...OPERATION_REFS, ...OPERATION_FILES]) await remove(join(gitDir, name));
  // With reftable, which came in that version, they are no files.
  if ((await run.isAtLeast("2.45")) && (await run.resolve(path, OPERATION_REFS)).some(Boolean)) {
    await git(["update-ref", "--no-deref", "--stdin"], OPERATION_REFS.map((name) => `delete ${name}\n`).join(""));
  }
  const onBranch = (await currentBranch(run, path)) === (branch || undefined);
  if (onBranch && state.head === commit) return;
  await git(["update-ref", "--no-deref", "-m", "workflows: restore", ref ?? "HEAD", commit]);
  if (ref && !onBranch) await git(["symbolic-ref", "HEAD", ref]);
}

async function clean(run: Runner, path: string, nested: boolean): Promise<void> {
  const args = ["clean", "--force", ...(nested ? ["--force"] : []), "-d"];
  // Removing a later .gitignore uncovers the files that it hid.
  let removed: string;
  do removed = await run.git(path, args, { config: BOOKKEEPING });
  while (/^Removing .*\.gitignore"?$/m.test(removed));
}
