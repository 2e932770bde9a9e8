import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { BOOKKEEPING, commitTree } from "../base/bookkeeping.ts";
import { readBranch } from "../base/branch.ts";
import { complaint } from "../base/errors.ts";
import { ifPresent, readText } from "../base/files.ts";
import { checkedRef, commonDir, findGitDir, requireGitDir } from "../base/records.ts";
import { resetTo } from "../worktrees/restore.ts";
import { writeTrees } from "../worktrees/snapshot.ts";
import { isAncestor } from "./ancestry.ts";
import { obstacleIn } from "./in-the-way.ts";
import { idsOf, type Place, quietly } from "./place.ts";
import { switchFiles, whileSwitching } from "./switch-files.ts";

export interface Advance {
  branch: string;
  /** The commit that the branch must still be at. */
  from: string;
  to: string;
  /** Only says whether it would move. */
  dryRun?: boolean;
  /** A commit with uncommitted files that are saved, so a checkout that has exactly those may lose them. */
  saved?: string;
}

export type Advanced =
  | { moved: true }
  /** `refused` says what stands in the way. Without it, the branch is at `tip` and no longer at `from`. */
  | { moved: false; tip: string | null; refused?: string };

export interface Branch {
  tip: string;
  /** The folder that has it checked out. */
  checkedOutAt?: string;
}

export async function findBranch({ run, path }: Place, branch: string): Promise<Branch | undefined> {
  const found = await readBranch(run, { repository: path, path, branch, start: "" });
  if (!found) return undefined;
  // Git also names a folder that is gone, and a bare repository.
  return found.checkedOutAt && (await findGitDir(found.checkedOutAt)) ? found : { tip: found.tip };
}

export async function addBranch(place: Place, branch: string, commit: string): Promise<void> {
  if (await findBranch(place, branch)) return;
  await quietly(place, [
    "update-ref",
    checkedRef("refs/heads/", branch),
    ...(await idsOf(place, "commit", [commit])),
    "",
  ]);
}

/** A commit on no branch with all the files that are not ignored, or HEAD if that has them. Changes no index or file. */
export async function capture(place: Place): Promise<string> {
  const { run, path } = place;
  const [head] = await idsOf(place, "commit", ["HEAD"]);
  const { tree } = await writeTrees(run, path, await requireGitDir(path));
  const [committed] = await idsOf(place, "tree", [head]);
  return tree === committed ? head : commitTree(run, path, tree, "Uncommitted files", [head]);
}

/** Moves a branch, with the files of the checkout that has it. Uncommitted work there stays, or nothing moves. */
export async function advance(place: Place, given: Advance): Promise<Advanced> {
  const [from, to] = await idsOf(place, "commit", [given.from, given.to]);
  const { checkedOutAt: path } = (await findBranch(place, given.branch)) ?? {};
  if (!path) return move(place, { ...given, from, to });
  const checkout = { run: place.run, path, branch: given.branch };
  return whileSwitching(checkout, () => move(place, { ...given, from, to }, checkout));
}

async function move(place: Place, { branch, from, to, dryRun, saved }: Advance, checkout?: Place): Promise<Advanced> {
  const ref = checkedRef("refs/heads/", branch);
  const tip = (await findBranch(place, branch))?.tip;
  if (!tip) return { moved: false, tip: null };
  // A try that was killed may have moved it, and somebody may have built on that since.
  if (tip === to || (tip !== from && !(await isAncestor(place, to, from)) && (await isAncestor(place, to, tip))))
    return { moved: true };
  if (tip !== from) return { moved: false, tip };
  if (await isBeingRebased(place, ref)) return { moved: false, tip, refused: `a rebase of ${branch} is unfinished` };

  if (checkout && saved && !dryRun) await dropSaved(checkout, saved, from);
  const obstacle = checkout && (await obstacleIn(checkout, from, to));
  const refused = obstacle ?? (checkout && !dryRun ? await switchFiles(checkout, from, to) : undefined);
  if (refused) return { moved: false, tip, refused };
  if (dryRun) return { moved: true };

  const update = ["update-ref", "-m", "workflows: advance", ref, to, from];
  // Run in its checkout, it also writes the reflog of HEAD.
  const outcome = await place.run.attempt((checkout ?? place).path, update, { config: BOOKKEEPING });
  if (outcome.code === 0) return { moved: true };
  const now = (await findBranch(place, branch))?.tip ?? null;
  return { moved: false, tip: now, ...(now === from && { refused: complaint(outcome) }) };
}

async function dropSaved(checkout: Place, saved: string, commit: string): Promise<void> {
  const [now, known] = await idsOf(checkout, "tree", [await capture(checkout), saved]);
  if (now === known) await resetTo(checkout.run, checkout.path, { commit, branch: checkout.branch });
}

/** HEAD is detached meanwhile, and the rebase would fail at its end, or take the new commits back when aborted. */
async function isBeingRebased({ path }: Place, ref: string): Promise<boolean> {
  const common = await commonDir(path);
  const linked = (await ifPresent(readdir(join(common, "worktrees")))) ?? [];
  for (const gitDir of [common, ...linked.map((id) => join(common, "worktrees", id))]) {
    for (const folder of ["rebase-merge", "rebase-apply"]) {
      if ((await readText(join(gitDir, folder, "head-name"))) === ref) return true;
    }
  }
  return false;
}
