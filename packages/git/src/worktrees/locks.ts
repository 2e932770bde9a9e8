import { readdir, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { ifPresent } from "../base/files.ts";
import { branchRef, checkedRef, commonDir, findRecords, type Worktree } from "../base/records.ts";

export async function clearLocks(
  worktree: Worktree,
  snapshotRef: string = `refs/workflows/${basename(worktree.branch)}`,
): Promise<void> {
  const common = await commonDir(worktree.repository);
  const refs = [branchRef(worktree), checkedRef("", snapshotRef)];
  const locks = refs.map((ref) => join(common, `${ref}.lock`));
  // All that a record holds is this worktree's alone: its index, its HEAD, its own refs and its submodules.
  for (const record of await findRecords(common, worktree.path)) {
    for (const entry of await readdir(record, { recursive: true, withFileTypes: true })) {
      if (entry.isFile() && entry.name.endsWith(".lock")) locks.push(join(entry.parentPath, entry.name));
    }
  }
  for (const lock of locks) await ifPresent(rm(lock));
}
