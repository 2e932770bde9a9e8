import { agentsHistory } from "../base/loan.ts";
import { requireGitDir } from "../base/records.ts";
import { type Place, quietly } from "./place.ts";

const REFLOG = ["--walk-reflogs", "--no-show-signature", "--encoding=UTF-8", "--format=%H %gs"];
/** The reflog's words for a step that makes a commit, as opposed to one that only moves to a commit. */
const MAKES_COMMIT =
  /^(commit|am|revert|cherry-pick: (?!fast-forward))|^[^:]*\((pick|continue|reword|edit|squash|fixup)\): |^[^:]*: Merge made /;

/**
 * The commit that the work in `heads` now rests on: `base`, or the newest commit of other people that was merged in
 * or rebased onto since. `undefined` when no single commit holds both `base` and all that came in. `taken` and the
 * commits before it are the work's, whichever other branches have them.
 */
export async function mergedBase(
  place: Place,
  base: string,
  heads: string[],
  taken?: string,
): Promise<string | undefined> {
  const lines = async (...args: string[]): Promise<string[]> =>
    (await quietly(place, args)).split("\n").filter(Boolean);
  if (heads.every((head) => head === base)) return base;
  const added = await lines("rev-list", "--topo-order", "--reverse", "--parents", ...heads, "--not", base);

  const { branch = "HEAD" } = place;
  const { reflog, fetched } = await agentsHistory(await requireGitDir(place.path));
  const others = [`--exclude=${branch}`, "--branches", `--exclude=*/${branch}`, "--remotes", "--tags", ...fetched];
  const own = new Set(await lines("rev-list", "--ignore-missing", ...heads, "--not", base, ...others));
  if (taken) for (const id of await lines("rev-list", taken, "--not", base)) own.add(id);
  // A backup branch or a push gives the agent's own commits another name too, but the reflog knows where they were made.
  for (const line of [...reflog, ...(await lines("log", ...REFLOG))]) {
    const [id = "", ...words] = line.split(" ");
    if (MAKES_COMMIT.test(words.join(" "))) own.add(id);
  }

  const tips = new Set<string>();
  const ours = new Set<string>();
  for (const [id = "", ...parents] of added.map((line) => line.split(" "))) {
    if (own.has(id) || parents.some((parent) => ours.has(parent))) ours.add(id);
    else {
      for (const parent of parents) tips.delete(parent);
      tips.add(id);
    }
  }
  if (tips.size === 0) return base;
  const [only, other] = await lines("merge-base", "--independent", base, ...tips);
  return other ? undefined : only;
}
