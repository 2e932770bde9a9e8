import { join } from "node:path";
import { exists } from "../base/files.ts";
import { requireGitDir } from "../base/records.ts";
import { commitHooks, runPreCommit } from "./hooks.ts";
import { copiedPaths, idsOf, type Place, quietly, requireBranch } from "./place.ts";

/** `rejected` is what a hook printed when it refused. */
export type Committed = { commit: string; tree: string } | { rejected: string };

/**
 * Commits all the files as a step on the way: unsigned, and with every hook but those that look at the message. With
 * nothing to commit it gives HEAD. The commits since `since` stay, unless one of them holds a copied file.
 */
export async function commitAll(
  place: Place,
  { message, since }: { message: string; since?: string },
): Promise<Committed> {
  await requireBranch(place);
  await quietly(place, ["add", "--all", "--sparse"]);
  await dropCopies(place, since);

  const [headTree] = await idsOf(place, "tree", ["HEAD"]);
  const merging = await exists(join(await requireGitDir(place.path), "MERGE_HEAD"));
  if (merging || (await quietly(place, ["write-tree"])) !== headTree) {
    const hooks = await commitHooks(place);
    const rejected = await runPreCommit(place, hooks);
    if (rejected !== undefined) return { rejected };
    const options = ["--quiet", "--allow-empty", "--no-gpg-sign", "--cleanup=verbatim", "--no-verbose"];
    await quietly(place, ["commit", ...options, "--file=-"], { input: `${message}\n` });
    await hooks.run("post-commit");
  }
  return headOf(place);
}

export async function headOf(place: Place): Promise<{ commit: string; tree: string }> {
  const [commit = "", tree = ""] = await place.run.resolve(place.path, ["HEAD", "HEAD^{tree}"]);
  return { commit, tree };
}

/** Ignore rules do not stop `git add --force`. */
async function dropCopies(place: Place, since: string | undefined): Promise<void> {
  const copies = await copiedPaths(place);
  if (!copies) return;
  await quietly(place, ["update-index", "-z", "--force-remove", "--stdin"], { input: copies });
  if (since === undefined) return;
  const [before] = await idsOf(place, "commit", [since]);
  const commits = await quietly(place, ["rev-list", "HEAD", "--not", before]);
  const args = ["diff-tree", "--stdin", "-r", "-m", "-z", "--no-commit-id", "--name-only"];
  const touched = new Set((await quietly(place, args, { input: `${commits}\n` })).split("\0"));
  if (!copies.split("\0").some((path) => path && touched.has(path))) return;
  await quietly(place, ["update-ref", "-m", "workflows: drop copied files", "HEAD", before]);
}
