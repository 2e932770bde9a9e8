// Git takes an edit on or beside the line of an item's tick for a conflict. With the tick on all three sides, it is none.
import type { Replayed, Tick, Version } from "./api.ts";

/** Moves no branch. The item is ticked off in the list as `onto` has it, if that still has the item. */
export async function replayAside(version: Version, onto: string, tick?: Tick): Promise<Replayed> {
  const plain = await git.replay({ ...version, onto, aside: true });
  const { commit, files = [] } = plain.conflict ?? {};
  if (!tick || commit !== version.head || files.length > 1) return plain;
  const from = await git.tick(version.from, tick);
  if (from === version.from) return plain;

  const paths = (await git.changes({ from, to: commit })).map(({ path }) => path);
  const head = await git.overlay({ onto: from, from: commit, paths });
  const ticked = await git.replay({ from, head, onto: await git.tick(onto, tick), aside: true });
  if (ticked.conflict) return plain;
  return git.replay({ ...version, onto, after: commit, at: plain.head, resolved: ticked.head, aside: true });
}
