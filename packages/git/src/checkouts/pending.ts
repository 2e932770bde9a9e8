import { join } from "node:path";
import { exists, readText } from "../base/files.ts";
import { ASTRAY } from "../base/loan.ts";
import { requireGitDir } from "../base/records.ts";
import { undoSetUp } from "../worktrees/set-up-changes.ts";
import { writeTrees } from "../worktrees/snapshot.ts";
import { unshippableSubmodules } from "../worktrees/unsaved-work.ts";
import { leavingLinks } from "./links.ts";
import { mergedBase } from "./merged-base.ts";
import { absorbRepositories, type NestedRepository } from "./nested.ts";
import { idsOf, isRebasing, listQuietly, type Place, quietly, requireBranch } from "./place.ts";

/** What a commit of all the files would hold. */
export interface Pending {
  tree: string;
  /** The commit that the work rests on, and its tree. It is a newer one after the base branch was merged in. */
  base: string;
  baseTree: string;
  /** Commits of others came in that do not build on the base, so their changes would count as the work's. */
  foreign: boolean;
  /** A rebase was begun and not finished. */
  rebasing: boolean;
  /** The agents have left the worktree's branch for this branch or commit, which lacks the work so far. */
  elsewhere?: string;
  /** The new symbolic links that lead out of the repository, each as `path -> target`. */
  links: string[];
  /** The submodules with edited files, or at a new commit that no remote has. */
  submodules: string[];
  /** The paths that the set-up changed. Those that nobody has edited since were put back. */
  bySetUp: string[];
  /** The paths in conflict that can have no markers to show it: binary files, and files that one side deleted. */
  conflicts: string[];
  repositories: NestedRepository[];
}

/** Changes neither the index nor the files, except to undo the set-up and to turn nested repositories into plain files. */
export async function pending(place: Place, given: { base: string; own?: string; keepIn: string }): Promise<Pending> {
  const { run, path } = place;
  const gitDir = await requireGitDir(path);
  const astray = await readText(join(gitDir, ASTRAY));
  const rebasing = astray === "" || (await isRebasing(place));
  if (!rebasing) await requireBranch(place);
  const merging = (await readText(join(gitDir, "MERGE_HEAD")))?.split("\n") ?? [];
  const [before, ...heads] = await idsOf(place, "commit", [given.base, "HEAD", ...merging]);

  const [own] = given.own ? await idsOf(place, "commit", [given.own]) : [];
  const merged = rebasing ? before : await mergedBase(place, before, heads, own);
  const base = merged ?? before;
  const repositories = await absorbRepositories(place, base, given.keepIn);
  const bySetUp = await undoSetUp(run, path);
  const { staged, tree } = await writeTrees(run, path, gitDir);
  const conflicts = staged ? [] : await silentConflicts(place);
  const [baseTree] = await idsOf(place, "tree", [base]);
  const links = await leavingLinks(place, tree, [base, own ?? base]);
  const submodules = await unshippableSubmodules(run, path, base);
  const history = { foreign: !merged, rebasing, elsewhere: astray || undefined };
  return { tree, base, baseTree, ...history, links, submodules, bySetUp, conflicts, repositories };
}

/** An agent that edits a conflicted text file has resolved it, with or without `git add`. */
async function silentConflicts(place: Place): Promise<string[]> {
  const sides = new Map<string, string[]>();
  for (const entry of await listQuietly(place, ["ls-files", "-z", "--unmerged"])) {
    const [, id = "", path] = /^\d+ (\w+) [23]\t(.*)$/s.exec(entry) ?? [];
    if (path) sides.set(path, [...(sides.get(path) ?? []), id]);
  }
  const silent: string[] = [];
  for (const [path, ids] of sides) {
    if (!(await exists(join(place.path, path)))) continue;
    const counts = ids.length === 2 ? await quietly(place, ["diff", "--numstat", ...ids], { allow: [128] }) : "";
    if (!/^\d/.test(counts)) silent.push(path);
  }
  return silent;
}
