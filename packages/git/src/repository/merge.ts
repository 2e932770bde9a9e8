// A like patch proves nothing: the same lines may have been added elsewhere, or added and taken out again. A commit has
// a change only if merging that change into it alters nothing.
import { BOOKKEEPING, commitTree } from "../base/bookkeeping.ts";
import type { Runner } from "../base/runner.ts";

export type MergeEffect = "nothing" | "changes" | "conflict";

/** What merging each `commit` would do to its `into`. All are full ids. It needs no checkout, and two processes. */
export async function mergeEffects(
  run: Runner,
  cwd: string,
  merges: { commit: string; into: string }[],
): Promise<MergeEffect[]> {
  if (merges.length === 0) return [];
  const input = merges.map(({ commit, into }) => `${into} ${commit}\n`).join("");
  const args = ["merge-tree", "--write-tree", "--stdin", "--name-only", "--no-messages", "--allow-unrelated-histories"];
  const results = (await run.git(cwd, args, { input, config: BOOKKEEPING })).split("\0\0");
  const trees = await run.resolve(
    cwd,
    merges.map(({ into }) => `${into}^{tree}`),
  );
  return merges.map((_, index) => {
    const [clean, tree] = results[index]?.split("\0") ?? [];
    return clean !== "1" ? "conflict" : tree === trees[index] ? "nothing" : "changes";
  });
}

/** What it would do to `onto` to apply all that each of `commits` has changed since `from`. */
export async function applyEffects(
  run: Runner,
  cwd: string,
  { from, commits, onto }: { from: string; commits: string[]; onto: string },
): Promise<MergeEffect[]> {
  const into = await rebased(run, cwd, onto, from);
  return mergeEffects(
    run,
    cwd,
    commits.map((commit) => ({ commit, into })),
  );
}

/** Git finds the base of a merge by itself, so this gives the files of `commit` the wanted base as their only parent. */
export function rebased(run: Runner, cwd: string, commit: string, base: string): Promise<string> {
  return commitTree(run, cwd, `${commit}^{tree}`, "The base", [base]);
}
