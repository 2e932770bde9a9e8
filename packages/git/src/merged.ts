import { findGitDir } from "./records.ts";
import type { Runner } from "./runner.ts";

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
 * another one, local or remote, has its commits or the same changes. The refs that `ignored` matches do not count as
 * such, and neither do the given branches and their pushed copies.
 */
export async function branchFates(
  run: Runner,
  repository: string,
  branches: readonly WorkBranch[],
  ignored?: Pick<RegExp, "test">,
): Promise<BranchFate[]> {
  if (!(await findGitDir(repository))) return branches.map(() => "gone");
  const format = "--format=%(if)%(symref)%(then)%(else)%(refname) %(objectname)%(end)";
  const listed = await run.git(repository, ["for-each-ref", format, "refs/heads", "refs/remotes"]);
  const refs = new Map(rowsOf(listed) as [string, string][]);
  const own = new Set(branches.map(({ branch }) => branch));
  const targets = [...refs]
    .filter(([ref]) => !own.has(ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, "")) && !ignored?.test(ref))
    .map(([, commit]) => commit);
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
  const wanted = ways.flat(2);
  const recent = wanted.length > 0 ? await walk(targets, "--no-merges", `--max-count=${RECENT_COMMITS}`) : [];
  const copied = await findCopies(run, repository, wanted, recent.filter((row) => row.length === 2) as Change[]);

  return branches.map(({ start }, index) => {
    const tip = tips[index];
    if (!tip || tip === start) return tip ? "empty" : "gone";
    return !parents.has(tip) || ways[index]?.some((way) => way.every(copied)) ? "merged" : "open";
  });
}

/** A squash makes one commit of the branch's whole change, and a rebase one for each of its commits. */
function waysToCopy(tip: string | undefined, start: string, parents: Map<string, string | undefined>): Change[][] {
  const each: Change[] = [];
  for (let commit = tip; commit && commit !== start && parents.get(commit); commit = parents.get(commit)) {
    each.push([commit, parents.get(commit) as string]);
  }
  const [first, last] = [each[0], each.at(-1)];
  if (!first || !last) return [];
  return first === last ? [each] : [each, [[first[0], last[1]]]];
}

/** Patches can be large, so only changes to the same paths are compared. */
async function findCopies(
  run: Runner,
  repository: string,
  wanted: Change[],
  among: Change[],
): Promise<(change: Change) => boolean> {
  const all = [...wanted, ...among];
  const paths = await diffs(run, repository, all, "--name-only");
  const [ours, theirs] = [paths.slice(0, wanted.length), paths.slice(wanted.length)].map((some) => new Set(some));
  const alike = all.filter((_, index) => paths[index] && ours?.has(paths[index]) && theirs?.has(paths[index]));
  const patches = await diffs(run, repository, alike, "--unified=0");
  // Without its line numbers and blob ids, a patch is the same on another base. A binary one has only the ids.
  const bare = (patch = ""): string => patch.replace(/^(@@ .*|index .*(?!.*\nBinary))\n/gm, "");
  const texts = new Map(alike.map((change, index) => [change, bare(patches[index])]));
  const present = new Set(among.flatMap((change) => texts.get(change) ?? []));
  return (change) => present.has(texts.get(change) as string);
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
