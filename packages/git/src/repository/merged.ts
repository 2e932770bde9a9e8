import { findGitDir } from "../base/records.ts";
import type { Runner } from "../base/runner.ts";
import { mergeEffects, rebased } from "./merge.ts";

export interface WorkBranch {
  branch: string;
  /** The commit that it started from. */
  start: string;
  /** A commit that stands for the branch when there is no local one. Without it in the repository, the branch is `gone`. */
  head?: string;
}

/** An `empty` branch is still at its start. */
export type BranchFate = "gone" | "empty" | "merged" | "open";

/** What `commit` changes, when it is compared with `parent`. */
type Change = [commit: string, parent: string];

/** How far back a squashed or rebased copy is looked for. */
const RECENT_COMMITS = 2000;
const DIFF = ["diff-tree", "--stdin", "-r", "--no-renames", "--ignore-submodules=none"];

/**
 * What has become of each branch, in a number of processes that does not grow with theirs. A branch is merged when
 * another one, local or remote, has its commits or its changes. The refs that `ignored` matches do not count as such,
 * and neither do the given branches and their pushed copies. With `into`, only that commit counts.
 */
export async function branchFates(
  run: Runner,
  repository: string,
  branches: readonly WorkBranch[],
  { ignored, into }: { ignored?: RegExp; into?: string } = {},
): Promise<BranchFate[]> {
  if (!(await findGitDir(repository))) return branches.map(() => "gone");
  const format = "--format=%(if)%(symref)%(then)%(else)%(refname) %(objectname)%(end)";
  const listed = await run.git(repository, ["for-each-ref", format, "refs/heads", "refs/remotes"]);
  const refs = new Map(rowsOf(listed) as [string, string][]);
  const own = new Set(branches.map(({ branch }) => branch));
  const others = [...refs]
    .filter(([ref]) => !own.has(ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, "")) && !ignored?.test(ref))
    .map(([, commit]) => commit);
  const targets = into ? [into] : others;
  const heads = branches.map(({ head }) => (head ? `${head}^{commit}` : ""));
  const known = heads.some(Boolean) ? await run.resolve(repository, heads) : [];
  const tips = branches.map(({ branch, head }, index) =>
    head && !known[index] ? undefined : (refs.get(`refs/heads/${branch}`) ?? known[index]),
  );

  const walk = async (revisions: string[], ...options: string[]): Promise<string[][]> =>
    rowsOf(await run.git(repository, ["rev-list", "--parents", ...options, "--stdin"], { input: lines(revisions) }));
  const unmerged = await walk([...tips.flatMap((tip) => tip ?? []), ...targets.map((commit) => `^${commit}`)]);
  const parents = new Map(unmerged.map(([commit, parent]) => [commit as string, parent]));
  const ways = branches.map(({ start }, index) => waysToCopy(tips[index], start, parents));
  const wanted = ways.flat();
  const recent = wanted.length > 0 ? await walk(targets, "--date-order", `--max-count=${RECENT_COMMITS}`) : [];
  const alike = await findAlike(run, repository, wanted, recent.filter((row) => row.length === 2) as Change[]);

  const history = new Map(recent.map(([commit = "", ...before]) => [commit, before]));
  const claims = ways.flatMap((way, index) => {
    const tip = tips[index] as string;
    let fork = tip;
    while (parents.get(fork)) fork = parents.get(fork) as string;
    const later = history.has(fork) ? descendants(history, fork) : history;
    const copies = way.flatMap(alike).filter((copy) => copy !== fork && later.has(copy));
    return copies.map((copy) => {
      const holders = descendants(history, copy);
      return { index, tip, fork, copy, newest: [...history.keys()].find((commit) => holders.has(commit)) as string };
    });
  });
  const merges = [];
  for (const { index, tip, fork, copy, newest } of claims) {
    const { start } = branches[index] as WorkBranch;
    // A branch may start from work that is itself unmerged, and that is no part of its own change.
    const onto = (commit: string): Promise<string> | string =>
      start !== fork && parents.has(start) ? rebased(run, repository, commit, start) : commit;
    merges.push({ commit: tip, into: await onto(copy) }, { commit: tip, into: await onto(newest) });
  }
  const effects = await mergeEffects(run, repository, merges);
  // Later work on the same lines makes the merge conflict. Only one that goes through shows that the change is gone again.
  const held = claims.filter((_, at) => effects[2 * at] === "nothing" && effects[2 * at + 1] !== "changes");
  return branches.map(({ start }, index) => {
    const tip = tips[index];
    if (!tip || tip === start) return tip ? "empty" : "gone";
    return !parents.has(tip) || held.some((claim) => claim.index === index) ? "merged" : "open";
  });
}

/** `history` has the parents of each commit, newest first. A commit is among its own descendants. */
function descendants(history: Map<string, string[]>, commit: string): Set<string> {
  const found = new Set([commit]);
  for (const [one, parents] of [...history].reverse()) if (parents.some((parent) => found.has(parent))) found.add(one);
  return found;
}

/** A squash makes one commit of the branch's whole change, and a rebase ends with a copy of its last commit. */
function waysToCopy(tip: string | undefined, start: string, parents: Map<string, string | undefined>): Change[] {
  const each: Change[] = [];
  for (let commit = tip; commit && commit !== start && parents.get(commit); commit = parents.get(commit)) {
    each.push([commit, parents.get(commit) as string]);
  }
  const [first, last] = [each[0], each.at(-1)];
  if (!first || !last) return [];
  return first === last ? [first] : [first, [first[0], last[1]]];
}

/** Gives the commits with a like patch, which are worth a closer look. Only changes to the same paths are compared. */
async function findAlike(
  run: Runner,
  repository: string,
  wanted: Change[],
  among: Change[],
): Promise<(change: Change) => string[]> {
  const all = [...wanted, ...among];
  const paths = await diffs(run, repository, all, "--name-only");
  const [ours, theirs] = [paths.slice(0, wanted.length), paths.slice(wanted.length)].map((some) => new Set(some));
  const alike = all.filter((_, index) => paths[index] && ours?.has(paths[index]) && theirs?.has(paths[index]));
  const patches = await diffs(run, repository, alike, "--unified=0");
  // Without its line numbers and blob ids, a patch is the same on another base. A binary one has only the ids.
  const bare = (patch = ""): string => patch.replace(/^(@@ .*|index .*(?!.*\nBinary))\n/gm, "");
  const texts = new Map(alike.map((change, index) => [change, bare(patches[index])]));
  const byText = Map.groupBy(among, (change) => texts.get(change));
  return (change) => (texts.has(change) ? (byText.get(texts.get(change)) ?? []) : []).map(([commit]) => commit);
}

async function diffs(run: Runner, repository: string, changes: Change[], form: string): Promise<string[]> {
  if (changes.length === 0) return [];
  // Git repeats a line that names no commit, and no line of its own output is just this.
  const input = lines(changes.flatMap((change) => [change.join(" "), '"']));
  return (await run.git(repository, [...DIFF, "--no-commit-id", form], { input })).split(/(?<=^|\n)"(?:\n|$)/);
}

function lines(texts: string[]): string {
  return texts.map((text) => `${text}\n`).join("");
}

function rowsOf(output: string): string[][] {
  return output.split("\n").flatMap((line) => (line ? [line.split(" ")] : []));
}
