import { lstat, readdir } from "node:fs/promises";
import { join } from "node:path";
import { complaint } from "../errors.ts";
import { exists, ifPresent, readText } from "../files.ts";
import { checkedRef, commonDir, findGitDir, readBranch, requireGitDir } from "../records.ts";
import { resetTo } from "../restore.ts";
import { BOOKKEEPING, commitTree, writeTrees } from "../snapshot.ts";
import { isAncestor } from "./ancestry.ts";
import { idsOf, listQuietly, type Place } from "./place.ts";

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

const UNFINISHED = { MERGE_HEAD: "merge", CHERRY_PICK_HEAD: "cherry-pick", REVERT_HEAD: "revert" };

export async function findBranch({ run, path }: Place, branch: string): Promise<Branch | undefined> {
  const found = await readBranch(run, { repository: path, path, branch, start: "" });
  if (!found) return undefined;
  // Git also names a folder that is gone, and a bare repository.
  return found.checkedOutAt && (await findGitDir(found.checkedOutAt)) ? found : { tip: found.tip };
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
  const { branch, dryRun = false } = given;
  const ref = checkedRef("refs/heads/", branch);
  const [from, to] = await idsOf(place, "commit", [given.from, given.to]);
  const { tip, checkedOutAt } = (await findBranch(place, branch)) ?? {};
  if (!tip) return { moved: false, tip: null };
  // A try that was killed may have moved it, and somebody may have built on that since.
  if (tip === to || (tip !== from && (await isAncestor(place, to, tip)))) return { moved: true };
  if (tip !== from) return { moved: false, tip };
  if (await isBeingRebased(place, ref)) return { moved: false, tip, refused: `a rebase of ${branch} is unfinished` };

  const checkout = checkedOutAt ? { run: place.run, path: checkedOutAt, branch } : undefined;
  if (checkout && given.saved && !dryRun) await dropSaved(checkout, given.saved, from);
  const refused = checkout && (await switchFiles(checkout, from, to, dryRun));
  if (refused) return { moved: false, tip, refused };
  if (dryRun) return { moved: true };

  const update = ["update-ref", "-m", "workflows: advance", ref, to, from];
  // Run in its checkout, it also writes the reflog of HEAD.
  const outcome = await place.run.attempt(checkedOutAt ?? place.path, update, { config: BOOKKEEPING });
  if (outcome.code === 0) return { moved: true };
  if (checkout) await switchFiles(checkout, to, from, false);
  const now = (await findBranch(place, branch))?.tip ?? null;
  return { moved: false, tip: now, ...(now === from && { refused: complaint(outcome) }) };
}

async function dropSaved(checkout: Place, saved: string, commit: string): Promise<void> {
  const [now, known] = await idsOf(checkout, "tree", [await capture(checkout), saved]);
  if (now === known) await resetTo(checkout.run, checkout.path, { commit, branch: checkout.branch });
}

/** The step that `git merge --ff-only` takes before it moves the branch. Gives why it cannot be taken. */
async function switchFiles(checkout: Place, from: string, to: string, dryRun: boolean): Promise<string | undefined> {
  const { run, path, branch } = checkout;
  const gitDir = await requireGitDir(path);
  for (const [file, operation] of Object.entries(UNFINISHED)) {
    if (await exists(join(gitDir, file))) return `a ${operation} is unfinished in ${path}, which has ${branch}`;
  }
  const inTheWay = await workInTheWay(checkout, from, to);
  if (inTheWay.length > 0) {
    const more = inTheWay.length > 10 ? `, and ${inTheWay.length - 10} more` : "";
    return `${path} has ${branch} checked out, with uncommitted work in ${inTheWay.slice(0, 10).join(", ")}${more}`;
  }
  if (dryRun) return undefined;
  // A file that was only touched would count as changed.
  await run.attempt(path, ["update-index", "-q", "--refresh"], { config: BOOKKEEPING });
  const outcome = await run.attempt(path, ["read-tree", "-m", "-u", from, to], { config: BOOKKEEPING });
  return outcome.code === 0 ? undefined : `the files of ${path} cannot be updated: ${complaint(outcome)}`;
}

/** Git itself would overwrite an ignored file, and would name only the first file that it refuses. */
async function workInTheWay(checkout: Place, from: string, to: string): Promise<string[]> {
  const names = ["-z", "--name-only", "--no-renames"];
  const changed = new Set(await listQuietly(checkout, ["diff-tree", "-r", ...names, from, to]));
  const status = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=no", "--ignore-submodules=all"];
  const edits = (await listQuietly(checkout, status)).filter((entry) => changed.has(entry.slice(3)));
  const differing = new Set(await listQuietly(checkout, ["diff-index", "--cached", ...names, to]));
  // What is staged exactly as `to` has it loses nothing, and a try that was killed leaves the files so.
  const found = edits.filter((entry) => entry[1] !== " " || differing.has(entry.slice(3))).map((one) => one.slice(3));
  for (const path of await listQuietly(checkout, ["diff-tree", "-r", ...names, "--diff-filter=A", from, to])) {
    const stats = differing.has(path) && (await ifPresent(lstat(join(checkout.path, path))));
    if (stats && !stats.isDirectory()) found.push(path);
  }
  return [...new Set(found)];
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
