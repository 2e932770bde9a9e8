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
  const flags = ["--reverse", "--right-only", "--cherry-pick", "--no-merges"];
  const found = await quietly(place, ["rev-list", ...flags, `${ours}...${theirs}`, "--not", ...present]);
  return found.split("\n").filter(Boolean);
}
