// A snapshot is a commit of all files. Its first parent has the tree of the index: that is HEAD itself, or a commit on
// HEAD when something is staged. Its second parent is the snapshot before it, so one ref keeps them all from gc.

import { copyFile, readFile, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { BOOKKEEPING, commitTree, IDENTITY } from "../base/bookkeeping.ts";
import { GitError } from "../base/errors.ts";
import { ifPresent, readText } from "../base/files.ts";
import { checkedRef, commonDir, findGitDir, requireGitDir } from "../base/records.ts";
import { gitFailed, type Runner, type RunOptions } from "../base/runner.ts";
import { copiedList } from "./include.ts";
import { deleteRef } from "./remove-worktree.ts";

export interface Snapshot {
  commit: string;
  /** The tracked and untracked files. */
  tree: string;
  head: string;
}

export interface SnapshotOptions {
  /** `refs/workflows/<id>` */
  ref: string;
  previous?: Snapshot;
}

/** What `git add` says of a path that it cannot hold: a repository without commits, or a file that we may not read. */
const SKIPPED = /does not have a commit checked out|open\(".*"\): Permission denied|unable to index file/;

/** What this process knows of the snapshots that it took: the tree of the index, and whether HEAD has all of it. */
const taken = new WeakMap<Snapshot, { index: string; isBare: boolean }>();

export async function snapshot(run: Runner, path: string, { ref, previous }: SnapshotOptions): Promise<Snapshot> {
  checkSnapshotRef(ref);
  const gitDir = await requireGitDir(path);
  // Most turns only read, and one look at a clean checkout costs far less than writing its trees.
  // Edits inside a submodule do not count, since no snapshot holds them.
  const known = previous && taken.get(previous);
  const wasBare = known?.isBare;
  let cleanAt = wasBare ? await cleanHead(run, path, "dirty") : undefined;
  if (previous && cleanAt === previous.head) return previous;

  const isTip = known && (await readText(join(await commonDir(path), ref))) === previous.commit;
  const unknown = isTip ? [] : [ref, previous ? `${previous.commit}^1^{tree}` : ""];
  const [head, headTree = "", ...found] = await run.resolve(path, ["HEAD", "HEAD^{tree}", ...unknown]);
  let [tip, stagedBefore] = isTip ? [previous.commit, known.index] : found;
  if (!head) throw new GitError("no-commits", `the branch in ${path} has no commits; check out one that has`);
  // A checkout that is new, or has just been committed, is usually clean too.
  if (!wasBare && head !== previous?.head) cleanAt = await cleanHead(run, path, "dirty");
  // No snapshot holds a copied file, even if HEAD does.
  const isHead = cleanAt === head && !(await readText(copiedList(gitDir)));
  const { staged, tree } = isHead ? { staged: headTree, tree: headTree } : await writeTrees(run, path, gitDir);
  const index = staged ?? headTree;
  const noted = (one: Snapshot): Snapshot => {
    taken.set(one, { index, isBare: tree === headTree && index === headTree });
    return one;
  };
  if (previous?.tree === tree && previous.head === head && stagedBefore === index) return noted(previous);

  const first = index === headTree ? head : await commitTree(run, path, index, "Staged files", [head]);
  for (;;) {
    const commit = await commitTree(run, path, tree, "Snapshot", tip ? [first, tip] : [first]);
    const args = ["update-ref", "--no-deref", ref, commit, tip ?? ""];
    const outcome = await run.attempt(path, args, {
      env: IDENTITY,
      config: { ...BOOKKEEPING, "core.filesRefLockTimeout": "5000" },
    });
    if (outcome.code === 0) return noted({ commit, tree, head });
    // When another snapshot got there first, ours goes on top of it.
    const [newTip] = await run.resolve(path, [ref]);
    if (newTip === tip) throw gitFailed(path, args, outcome);
    tip = newTip;
  }
}

/** The commit that a checkout is at, if it has no uncommitted changes. */
export async function cleanHead(run: Runner, path: string, submodules: "dirty" | "none"): Promise<string | undefined> {
  const format = ["--porcelain=v2", "--branch", "--no-ahead-behind", "--no-renames", "--untracked-files=normal"];
  const config = { ...BOOKKEEPING, "status.showUntrackedFiles": "normal" };
  const { stdout } = await run.attempt(path, ["status", ...format, `--ignore-submodules=${submodules}`], { config });
  return /^[^#\n]/m.test(stdout) ? undefined : /^# branch\.oid (\w+)$/m.exec(stdout)?.[1];
}

/** Works on a copy of the index, whose file times spare Git from reading the files that did not change. */
export async function writeTrees(
  run: Runner,
  path: string,
  gitDir: string,
): Promise<{ staged?: string; tree: string }> {
  // With this ending, `clearLocks` sweeps up a copy that a kill left.
  const copy = join(gitDir, `snapshot-${crypto.randomUUID()}.lock`);
  const options = { config: BOOKKEEPING, env: { GIT_INDEX_FILE: copy } };
  const input = await ifPresent(readFile(copiedList(gitDir), "utf8"));
  async function writeTree(allow?: number[]): Promise<string> {
    if (input) await run.git(path, ["update-index", "-z", "--force-remove", "--stdin"], { ...options, input });
    return run.git(path, ["write-tree"], { ...options, allow });
  }
  try {
    const index = await ifPresent(stat(join(gitDir, "index")));
    if (index) {
      await copyFile(join(gitDir, "index"), copy);
      // Git rereads files that are as new as the index. A newer copy would hide an edit made in that same second.
      await utimes(copy, index.atime, Math.floor(index.mtimeMs / 1000));
    }
    // An index with conflicts has no tree.
    const staged = (await writeTree([128])) || undefined;
    await addAll(run, path, options);
    return { staged, tree: await writeTree() };
  } finally {
    await rm(copy, { force: true });
  }
}

async function addAll(run: Runner, path: string, options: RunOptions): Promise<void> {
  const args = ["add", "--all", "--sparse", "--ignore-errors", "--no-warn-embedded-repo"];
  for (let tries = 1; ; tries++) {
    const outcome = await run.attempt(path, args, options);
    const errors = outcome.stderr.split("\n").filter((line) => line.startsWith("error:"));
    if (outcome.code === 0 || (outcome.code === 1 && errors.every((line) => SKIPPED.test(line)))) return;
    // Git gives up when a file goes away or shrinks while it reads, which an agent at work can cause.
    if (tries === 5) throw gitFailed(path, args, outcome);
  }
}

export async function deleteSnapshots(run: Runner, repository: string, ref: string): Promise<void> {
  checkSnapshotRef(ref);
  if (await findGitDir(repository)) await deleteRef(run, repository, ref);
}

export function checkSnapshotRef(ref: string): void {
  if (!checkedRef("", ref).startsWith("refs/workflows/")) {
    throw new GitError("bad-name", `snapshots cannot be kept in ${ref}; use a ref under refs/workflows/`);
  }
}
