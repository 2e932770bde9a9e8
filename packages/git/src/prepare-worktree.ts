import { copyIncluded } from "./include.ts";
import type { Worktree } from "./records.ts";
import type { Runner } from "./runner.ts";
import { populateSubmodules } from "./submodules.ts";

export interface Preparation {
  /** Relative to the worktree. A repeated call also lists what an earlier one copied. */
  copied: string[];
  /** One line for each file or submodule that was left out. */
  warnings: string[];
}

export async function prepareWorktree(run: Runner, worktree: Worktree): Promise<Preparation> {
  const { copied, warnings } = await copyIncluded(run, worktree);
  return { copied, warnings: [...warnings, ...(await populateSubmodules(run, worktree.repository, worktree.path))] };
}
