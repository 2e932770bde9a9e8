import type { ChangedFile, Pending } from "./api.ts";
import { listed } from "./text.ts";
import { caution, isLanding, pastHook, sendBack, type Work } from "./work.ts";

type Problems = (string | false | undefined)[];
const MB = 1024 * 1024;
/** GitHub refuses a push that has a larger file. */
const MAX_FILE = 100 * MB;
const LARGE_FILE = 10 * MB;

/**
 * Commits the files if they pass the gate and the hook, and otherwise leaves them for the next implementer. With
 * `unchanged`, they count as that if their tree is the base's or one of these.
 */
export async function commitRound(
  work: Work,
  message: string,
  unchanged?: (string | undefined)[],
): Promise<"committed" | "sent back" | "unchanged"> {
  let isSame = false;
  const made = await pastHook(work, async () => {
    const pending = await git.pending({ base: work.base, own: work.own, ...work.where });
    isSame = Boolean(
      unchanged && [pending.baseTree, ...unchanged].includes(pending.tree) && !pending.submodules.length,
    );
    if (isSame || !(await inspect(work, pending))) return undefined;
    return git.commit(message, { since: work.gated, ...work.where });
  });
  if (made) work.head = work.gated = await withTick(work, made.commit);
  return made ? "committed" : isSame ? "unchanged" : "sent back";
}

/** It comes before the check, whose proof is of the tree that ships. */
async function withTick({ about: { tick }, where }: Work, commit: string): Promise<string> {
  const ticked = tick ? await git.tick(commit, { ...tick, ...where }) : commit;
  if (ticked !== commit) await git.reset(ticked, where);
  return ticked;
}

async function inspect(work: Work, pending: Pending & { secrets: string[] }): Promise<boolean> {
  for (const { path, history } of pending.repositories) {
    caution(
      work,
      `repository ${path}`,
      `${path} was a Git repository of its own; its files ship as plain files, and its history is kept in ${history}`,
    );
  }
  // Whatever an agent merges in during a landing would land too, so the reviewer has to see it.
  if (pending.base !== work.base && !isLanding(work)) {
    log(`the implementer brought in newer commits, so the change now sits on ${pending.base.slice(0, 7)}`);
    [work.base, work.reviewed] = [pending.base, undefined];
  }
  work.needsSetUp = pending.bySetUp.length > 0;
  const problems = [
    ...historyProblems(work, pending),
    pending.secrets.length > 0 &&
      `The change adds a secret, which must not be committed: ${listed(pending.secrets)}. Take the value out, and read it from the environment or from an ignored file. Where a test or an example needs one, use a placeholder that no real token looks like.`,
    ...(await fileProblems(work, pending.tree)),
  ].filter(Boolean);
  if (problems.length === 0) return true;
  for (const problem of problems) log(`sent back: ${problem}`);
  return sendBack(work, "gate", problems.join("\n\n"));
}

function historyProblems(
  { base }: Work,
  { rebasing, foreign, elsewhere, links, submodules, conflicts }: Pending,
): Problems {
  return [
    elsewhere &&
      `You left the branch ${worktree?.branch} for ${elsewhere}, whose files would ship as your change. Switch back, and do the work there.`,
    links.length > 0 &&
      `A symbolic link leads out of the repository, so it would not work in another checkout: ${listed(links)}. Delete it, or make it lead to a tracked file by a relative path.`,
    submodules.length > 0 &&
      `The change cannot carry edits in a submodule, or a commit of it that no remote has: ${listed(submodules)}. Put it back with \`git submodule update --force\`. If the item cannot be done without that, say so in your reply.`,
    rebasing && "A rebase is unfinished. Finish it with `git rebase --continue`, or end it with `git rebase --abort`.",
    foreign &&
      `Other people's commits were brought in that do not build on ${base}, so their changes would ship as yours. Undo that merge or rebase.`,
    conflicts.length > 0 &&
      `A conflict is unresolved in ${listed(conflicts)}. Settle it with \`git add\` or \`git rm\`.`,
  ];
}

async function fileProblems(work: Work, tree: string): Promise<Problems> {
  const { base, spared } = work;
  const { protect = [] } = work.settings;
  const range = { from: base, to: tree };
  const changes = await git.changes(range);
  const over = (limit: number) => changes.filter(({ size, sizeBefore }) => size > limit && sizeBefore <= limit);
  const sized = (files: ChangedFile[]) =>
    listed(files.map(({ path, size }) => `${path} (${Math.round(size / MB)} MB)`));
  const [huge, large] = [over(MAX_FILE), over(LARGE_FILE)];
  caution(work, "large", huge.length === 0 && large.length > 0 && `the change adds files over 10 MB: ${sized(large)}`);

  const marked = await git.conflictMarkers(range);
  const touched = protect.length > 0 ? await git.changes({ ...range, globs: [...protect, ...spared] }) : [];
  return [
    marked.length > 0 &&
      `Conflict markers are left in ${listed(marked)}. Resolve the conflicts. If a file has to hold such lines, give it a \`conflict-marker-size\` above 7 in .gitattributes.`,
    huge.length > 0 &&
      `A file over 100 MB cannot be pushed: ${sized(huge)}. Delete it, have Git ignore it, or track it with Git LFS.`,
    touched.length > 0 &&
      `The user has protected these paths, and the change must leave them as they are in ${base}: ${listed(touched.map(({ path }) => path))}`,
  ];
}
