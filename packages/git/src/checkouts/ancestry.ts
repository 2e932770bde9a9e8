import { applyEffects, type MergeEffect } from "../repository/merge.ts";
import { idsOf, type Place, quietly } from "./place.ts";

/** The newest commit that both have, or `null` when they share none. */
export async function mergeBase(place: Place, one: string, other: string): Promise<string | null> {
  return (
    (await quietly(place, ["merge-base", ...(await idsOf(place, "commit", [one, other]))], { allow: [1] })) || null
  );
}

/** Both are full ids. A commit is its own ancestor. */
export async function isAncestor({ run, path }: Place, older: string, newer: string): Promise<boolean> {
  return older === newer || (await run.attempt(path, ["merge-base", "--is-ancestor", older, newer])).code === 0;
}

/** The commits of `other`, oldest first, whose changes `head` lacks. Those that one of `known` has do not count. */
export async function missingCommits(place: Place, head: string, other: string, known: string[]): Promise<string[]> {
  const [ours, theirs] = await idsOf(place, "commit", [head, other]);
  const present = (await place.run.resolve(place.path, known)).filter((id) => id !== undefined);
  const list = async (...args: string[]): Promise<string[]> =>
    (await quietly(place, ["rev-list", "--reverse", "--no-merges", ...args])).split("\n").filter(Boolean);
  const [wanted, versions] = [await list(theirs, "--not", ours, ...present), await list(ours, "--not", theirs)];
  const missing: string[] = [];
  for (const commit of wanted) if (!(await hasChange(place, commit, ours, versions))) missing.push(commit);
  return missing;
}

/** Where later work has rewritten the same lines, it is enough that one of the earlier `versions` had the change. */
async function hasChange({ run, path }: Place, commit: string, head: string, versions: string[]): Promise<boolean> {
  const effectOn = async (onto: string): Promise<MergeEffect | undefined> =>
    (await applyEffects(run, path, { from: `${commit}^`, commits: [commit], onto }))[0];
  const now = await effectOn(head);
  for (const version of now === "conflict" ? versions : []) if ((await effectOn(version)) === "nothing") return true;
  return now === "nothing";
}
