import { BOOKKEEPING, commitTree } from "../base/bookkeeping.ts";
import { findGitDir } from "../base/records.ts";
import type { Runner } from "../base/runner.ts";
import { checkSnapshotRef, type Snapshot } from "./snapshot.ts";

export async function listRefs(run: Runner, repository: string, pattern: string): Promise<Record<string, string>> {
  if (!(await findGitDir(repository))) return {};
  const lines = await run.git(repository, ["for-each-ref", "--format=%(refname) %(objectname)", "--", pattern]);
  return Object.fromEntries(lines.split("\n").flatMap((line) => (line ? [line.split(" ")] : [])));
}

/** A snapshot is kept as one commit on its HEAD, without the earlier snapshots that its own commit holds on to. */
export async function keep(run: Runner, repository: string, ref: string, what: string | Snapshot): Promise<void> {
  checkSnapshotRef(ref);
  const commit = typeof what === "string" ? what : await standAlone(run, repository, what);
  await run.git(repository, ["update-ref", "--no-deref", "--", ref, commit], { config: BOOKKEEPING });
}

async function standAlone(run: Runner, repository: string, { commit, tree }: Snapshot): Promise<string> {
  const [parent = commit, parentTree] = await run.resolve(repository, [`${commit}^1`, `${commit}^1^{tree}`]);
  return parentTree === tree ? parent : commitTree(run, repository, tree, "Uncommitted files", [parent]);
}

export async function countCommits(run: Runner, repository: string, from: string, to: string): Promise<number> {
  return Number(await run.git(repository, ["rev-list", "--count", "--end-of-options", `${from}..${to}`, "--"]));
}

export function changedFiles(run: Runner, repository: string, from: string, to: string): Promise<string[]> {
  const plain = ["-r", "-z", "--name-only", "--no-renames", "--ignore-submodules=none"];
  return run.list(repository, ["diff-tree", ...plain, "--end-of-options", from, to, "--"]);
}
