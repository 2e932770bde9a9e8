import { writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { shellCommand, WorktreeMissingError } from "../base/errors.ts";
import { canonical, exists, isVacant } from "../base/files.ts";
import { branchRef, commonDir, findRecords, linkedGitDir, recordedPath, type Worktree } from "../base/records.ts";
import type { Runner } from "../base/runner.ts";

export async function checkWorktree(run: Runner, worktree: Worktree): Promise<void> {
  const { repository, branch, start } = worktree;
  const path = resolve(worktree.path);
  const common = await commonDir(repository);
  const link = await linkedGitDir(path);
  const records = await findRecords(common, path);
  if (link && (records.includes(link) || (await followMove(run, worktree, join(common, "worktrees", basename(link))))))
    return;

  const [tip] = await run.resolve(repository, [branchRef(worktree)]);
  // The second --force gets past a locked record.
  const force = records.length > 0 ? ["--force", "--force"] : ["--force"];
  const target = tip ? [path, branch] : ["--no-track", "-b", branch, path, start];
  const add = shellCommand("git", "-C", resolve(repository), "worktree", "add", ...force, ...target);
  if (await isVacant(path)) {
    throw new WorktreeMissingError(
      path,
      tip ? "is gone" : "is gone, and its branch too, so only its start is left",
      add,
    );
  }
  let aside = `${path}.old`;
  while (await exists(aside)) aside += ".old";
  const problem = `is no longer linked to ${repository} (the command below keeps its files in ${aside})`;
  throw new WorktreeMissingError(path, problem, `${shellCommand("mv", path, aside)} && ${add}`);
}

/** Links a worktree that was moved, alone or with its repository, to its record again, before Git prunes that. */
async function followMove(run: Runner, worktree: Worktree, record: string): Promise<boolean> {
  const before = await recordedPath(record);
  const path = await canonical(worktree.path);
  if (!before || (before !== path && (await exists(before)))) return false;
  // With reftable, the file HEAD is only a placeholder.
  const head = await run.attempt(worktree.repository, [`--git-dir=${record}`, "symbolic-ref", "--quiet", "HEAD"]);
  if (head.stdout !== `${branchRef(worktree)}\n`) return false;
  await writeFile(join(path, ".git"), `gitdir: ${record}\n`);
  await writeFile(join(record, "gitdir"), `${join(path, ".git")}\n`);
  return true;
}
