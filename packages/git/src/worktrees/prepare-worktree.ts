import { join } from "node:path";
import { exists, touch } from "../base/files.ts";
import { requireGitDir, type Worktree } from "../base/records.ts";
import type { Runner } from "../base/runner.ts";
import { copyIncluded } from "./include.ts";
import { populateSubmodules } from "./submodules.ts";

export interface Preparation {
  /** Relative to the worktree. A repeated call also lists what an earlier one copied. */
  copied: string[];
  /** One line for each file or submodule that was left out. */
  warnings: string[];
}

export async function prepareWorktree(
  run: Runner,
  worktree: Pick<Worktree, "repository" | "path">,
): Promise<Preparation> {
  const { copied, warnings } = await copyIncluded(run, worktree);
  warnings.push(...(await populateSubmodules(run, worktree.repository, worktree.path)));
  await touch(await preparedMark(worktree.path));
  return { copied, warnings };
}

export async function isPrepared(path: string): Promise<boolean> {
  return exists(await preparedMark(path));
}

/** It goes with the worktree's record, so a worktree that somebody removed and added again lacks it. */
async function preparedMark(path: string): Promise<string> {
  return join(await requireGitDir(path), "prepared");
}
