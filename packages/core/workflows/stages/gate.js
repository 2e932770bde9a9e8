/** @import { Work } from "workflows:stages" */
import { listed } from "./text.js";
import { caution, sendBack } from "./work.js";

const MB = 1024 * 1024;
/** GitHub refuses a push that has a larger file. */
const MAX_FILE = 100 * MB;
const LARGE_FILE = 10 * MB;

/**
 * Looks at a round's files before they are committed, so that the implementer finds them as they were left. False when
 * the round is sent back.
 * @param {Work} work
 * @param {GitPending} pending
 */
export async function inspect(work, pending) {
  for (const { path, history } of pending.repositories) {
    caution(
      work,
      `repository ${path}`,
      `${path} was a Git repository of its own; its files ship as plain files, and its history is kept in ${history}`,
    );
  }
  if (pending.base !== work.base) {
    log(`the implementer brought in newer commits, so the change now sits on ${pending.base.slice(0, 7)}`);
    Object.assign(work, { base: pending.base, reviewed: undefined });
  }
  // What the set-up made is gone from the worktree now, and the check may need it.
  work.needsSetUp = pending.bySetUp?.length > 0;
  const problems = [
    ...historyProblems(work, pending),
    secretProblem(pending),
    ...(await fileProblems(work, pending)),
  ].filter(Boolean);
  if (problems.length === 0) return true;
  for (const problem of problems) log(`sent back: ${problem}`);
  return sendBack(work, "gate", problems.join("\n\n"));
}

/**
 * @param {Work} work
 * @param {GitPending} pending
 */
function historyProblems({ base }, { rebasing, foreign, elsewhere, links = [], submodules = [], conflicts }) {
  return [
    elsewhere &&
      `You left the branch ${worktree.branch} for ${elsewhere}, whose files would ship as your change. Switch back, and do the work there.`,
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

/** @param {GitPending} pending */
function secretProblem({ secrets = [] }) {
  return (
    secrets.length > 0 &&
    `The change adds a secret, which must not be committed: ${listed(secrets)}. Take the value out, and read it from the environment or from an ignored file. Where a test or an example needs one, use a placeholder that no real token looks like.`
  );
}

/**
 * @param {Work} work
 * @param {GitPending} pending
 */
async function fileProblems(work, { base, tree }) {
  const range = { from: base, to: tree };
  const changes = await git.changes(range);
  const over = (/** @type {number} */ limit) =>
    changes.filter(({ size, sizeBefore }) => size > limit && sizeBefore <= limit);
  const sized = (/** @type {GitChange[]} */ files) =>
    listed(files.map(({ path, size }) => `${path} (${Math.round(size / MB)} MB)`));
  const [huge, large] = [over(MAX_FILE), over(LARGE_FILE)];
  caution(work, "large", huge.length === 0 && large.length > 0 && `the change adds files over 10 MB: ${sized(large)}`);

  const marked = await git.conflictMarkers(range);
  const globs = work.settings.protect ?? [];
  const touched = globs.length > 0 ? await git.changes({ ...range, globs }) : [];
  return [
    marked.length > 0 &&
      `Conflict markers are left in ${listed(marked)}. Resolve the conflicts. If a file has to hold such lines, give it a \`conflict-marker-size\` above 7 in .gitattributes.`,
    huge.length > 0 &&
      `A file over 100 MB cannot be pushed: ${sized(huge)}. Delete it, have Git ignore it, or track it with Git LFS.`,
    touched.length > 0 &&
      `The user has protected these paths, and the change must leave them as they are in ${base}: ${listed(touched.map(({ path }) => path))}`,
  ];
}
