import { BOOKKEEPING } from "../base/bookkeeping.ts";
import { gitFailed } from "../base/runner.ts";
import { applyEffects } from "../repository/merge.ts";
import { isAncestor, mergeBase } from "./ancestry.ts";
import { checkIn, oneLine, withProof } from "./message.ts";
import { idsOf, listQuietly, type Place, quietly } from "./place.ts";
import { type LoggedCommit, log } from "./read.ts";
import { createCommit, reset } from "./squash.ts";
import { settleTicks } from "./ticks.ts";
import { isReverted } from "./versions.ts";

export interface Replay {
  /** The commits after `from`, up to `head`, are put on `onto`. */
  from: string;
  head: string;
  onto: string;
  /** The last copy names this check, and all others lose their `Checked`. Prefer `amend`, after the check has passed. */
  check?: string;
  /** Leaves the branch and the files as they are, also on a conflict. */
  aside?: boolean;
  /** Goes on after a conflict: the `commit` that had it, and the `head` of that attempt. */
  after?: string;
  at?: string;
  /** With `after`: a commit that has the files as they were settled. */
  resolved?: string;
}

export interface Replayed {
  head: string;
  /** The commit that does not apply on `head`. The files have its conflict markers. */
  conflict?: { commit: string; files: string[]; collisions: LoggedCommit[] };
}

export interface Amendment extends Pick<Replay, "aside"> {
  commit: string;
  /** The commit whose files it gets. */
  head: string;
  /** The check that has passed on those files, which a commit of the stages then names. Any other proof goes. */
  check?: string;
  /** A commit that names no check, or this one, stays as it is. */
  onlyRenames?: boolean;
  /** New values for trailers that it has. */
  trailers?: Record<string, string>;
}
/** What is applied, and the commit whose author and message go with it. */
interface Step {
  change: string;
  commit: string;
}

const MERGING = { ...BOOKKEEPING, "rerere.enabled": "false", "merge.conflictStyle": "diff3" };
const COLLISIONS = 20;

/** Leaves the branch at the result. Commits that already sit on `onto` stay as they are, and empty ones are dropped. */
export async function replay(place: Place, given: Replay): Promise<Replayed> {
  const [from, head, onto] = await idsOf(place, "commit", [given.from, given.head, given.onto]);
  if ((await isAncestor(place, onto, head)) && (await isAncestor(place, from, onto))) {
    if (!given.aside) await reset(place, head);
    return { head };
  }
  if (given.aside) {
    const [before] = await idsOf(place, "commit", [place.branch ? `refs/heads/${place.branch}` : "HEAD"]);
    await quietly(place, ["update-ref", "--no-deref", "HEAD", before]);
    const made = await copyCommits({ ...place, branch: undefined }, { ...given, from, head, onto });
    await reset(place, before);
    return made;
  }
  const made = await copyCommits(place, { ...given, from, head, onto });
  if (!made.conflict) await reset(place, made.head);
  return made;
}

/** `from`, `head` and `onto` are full ids. */
async function copyCommits(place: Place, given: Replay): Promise<Replayed> {
  const { from, head, onto } = given;
  const steps = await stepsOf(place, from, head, onto);
  const done = steps.findIndex(({ commit }) => commit === given.after);
  let [tip] = given.at === undefined ? [onto] : await idsOf(place, "commit", [given.at]);

  async function add(step: Step, files: string): Promise<void> {
    const [tree, before] = await idsOf(place, "tree", [files, tip]);
    const check = step === steps.at(-1) ? given.check : undefined;
    if (tree !== before) tip = await copyCommit(place, step.commit, { tree, parents: [tip], check });
  }
  if (done >= 0) await add(steps[done] as Step, given.resolved ?? tip);
  await reset(place, tip, { ifChanged: given.aside });
  for (const step of steps.slice(done + 1)) {
    const files = await apply(place, step.change);
    if (files.length > 0) {
      const collisions = await collisionsWith(place, { from: head, to: onto }, files);
      return { head: tip, conflict: { commit: step.commit, files, collisions } };
    }
    await add(step, await quietly(place, ["write-tree"]));
    await quietly(place, ["update-ref", "-m", "workflows: replay", "HEAD", tip]);
  }
  return { head: tip };
}

/** Gives a commit other files, and leaves the branch at the result. Its author, message and parents stay. */
export async function amend(place: Place, { commit, head, aside, ...proof }: Amendment): Promise<string> {
  const [original] = await idsOf(place, "commit", [commit]);
  const [tree, before] = await idsOf(place, "tree", [head, original]);
  const parents = (await quietly(place, ["rev-parse", `${original}^@`])).split("\n");
  const stays = tree === before && proof.check === undefined && !proof.trailers;
  const made = stays ? original : await copyCommit(place, original, { tree, parents, ...proof }, tree === before);
  if (!aside) await reset(place, made);
  return made;
}
async function stepsOf(place: Place, from: string, head: string, onto: string): Promise<Step[]> {
  const list = async (...args: string[]): Promise<string[]> =>
    (await quietly(place, ["rev-list", "--topo-order", "--reverse", ...args, `${onto}...${head}`, "--not", from]))
      .split("\n")
      .filter(Boolean);
  const all = (await list("--right-only", "--parents")).map((line) => line.split(" "));
  if (all.length === 0 && (await isReverted(place, onto, [{ from, head }]))) return stepsOf(place, from, head, from);
  const commits = all.flatMap(([commit, , merged]) => (merged ? [] : [commit as string]));
  const [first] = commits;
  if (!first || commits.length === all.length) {
    // Where `onto` has the first few already, they would conflict with each other there. A lone one just comes out empty.
    const span = { from: `${first}^`, commits, onto };
    const had = commits.length > 1 ? (await applyEffects(place.run, place.path, span)).lastIndexOf("nothing") : -1;
    return commits.slice(had + 1).map((commit) => ({ change: commit, commit }));
  }
  // A merge may have settled conflicts, which its commits would raise again one by one. So they go as one change.
  const shared = (await mergeBase(place, onto, head)) ?? from;
  const parent = (await isAncestor(place, shared, from)) ? from : shared;
  const whole = ["commit-tree", "--no-gpg-sign", "-m", "The change", "-p", parent, `${head}^{tree}`];
  const [own = first] = await list("--right-only", "--first-parent", "--no-merges");
  return [{ change: await quietly(place, whole), commit: own }];
}

/** Gives the paths that are in conflict. */
async function apply(place: Place, commit: string): Promise<string[]> {
  const args = ["cherry-pick", "--no-commit", commit];
  const outcome = await place.run.attempt(place.path, args, { config: MERGING });
  if (outcome.code === 0) return [];
  const entries = await listQuietly(place, ["ls-files", "-z", "--unmerged"]);
  if (entries.length === 0) throw gitFailed(place.path, args, outcome);
  return settleTicks(place, entries);
}

/** After a rename, no commit may have touched a path under the name that it has in the conflict. */
async function collisionsWith(
  place: Place,
  range: { from: string; to: string },
  files: string[],
): Promise<LoggedCommit[]> {
  const found = await log(place, { ...range, max: COLLISIONS, paths: files.slice(0, 200) });
  return found.length > 0 ? found : log(place, { ...range, max: COLLISIONS });
}

async function copyCommit(
  place: Place,
  original: string,
  {
    tree,
    parents,
    ...proof
  }: { tree: string; parents: string[] } & Pick<Amendment, "check" | "onlyRenames" | "trailers">,
  isInPlace = false,
): Promise<string> {
  const format = ["--no-show-signature", "--encoding=UTF-8", "--date=raw", "--format=%an%x00%ae%x00%ad%x00%B"];
  const [name, email, date, text = ""] = (await quietly(place, ["log", "-1", ...format, original, "--"])).split("\0");
  const named = checkIn(text);
  const isVoid = /^Checked-Tree: (\w+)$/m.test(text) && !text.includes(tree);
  if (proof.onlyRenames && (!named || (named === oneLine(proof.check ?? "") && !isVoid))) return original;
  const message = withProof(text, tree, proof);
  if (isInPlace && message === text) return original;
  const env = { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_AUTHOR_DATE: `@${date}` };
  return createCommit(place, { tree, parents, message: `${message.trimEnd()}\n`, env });
}
