import { findGitDir } from "./records.ts";
import type { Runner } from "./runner.ts";
import { BOOKKEEPING, checkSnapshotRef } from "./snapshot.ts";

export async function listRefs(run: Runner, repository: string, pattern: string): Promise<Record<string, string>> {
  if (!(await findGitDir(repository))) return {};
  const lines = await run.git(repository, ["for-each-ref", "--format=%(refname) %(objectname)", "--", pattern]);
  return Object.fromEntries(lines.split("\n").flatMap((line) => (line ? [line.split(" ")] : [])));
}

export async function keep(run: Runner, repository: string, ref: string, commit: string): Promise<void> {
  checkSnapshotRef(ref);
  await run.git(repository, ["update-ref", "--no-deref", "--", ref, commit], { config: BOOKKEEPING });
}

export async function countCommits(run: Runner, repository: string, from: string, to: string): Promise<number> {
  return Number(await run.git(repository, ["rev-list", "--count", "--end-of-options", `${from}..${to}`, "--"]));
}

export function changedFiles(run: Runner, repository: string, from: string, to: string): Promise<string[]> {
  const plain = ["-r", "-z", "--name-only", "--no-renames", "--ignore-submodules=none"];
  return run.list(repository, ["diff-tree", ...plain, "--end-of-options", from, to, "--"]);
}
