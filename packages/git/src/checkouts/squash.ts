import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { BOOKKEEPING } from "../base/bookkeeping.ts";
import type { Environment } from "../base/environment.ts";
import { complaint, GitError } from "../base/errors.ts";
import { requireGitDir } from "../base/records.ts";
import { resetIfChanged, resetTo } from "../worktrees/restore.ts";
import { type Committed, headOf } from "./commit.ts";
import { commitHooks, type Hooks, runPreCommit } from "./hooks.ts";
import { type Message, messageText } from "./message.ts";
import { idsOfEach, type Place, quietly, requireBranch } from "./place.ts";

/** All that `head` changes since `base`. */
export interface Span {
  base: string;
  head: string;
}

export interface Squash extends Span, Message {
  signoff?: boolean;
  /** `false` skips the hooks, for a message that they have already accepted. */
  hooks?: boolean;
}

/** A signing program that takes longer is waiting for someone. */
const SIGNING_MS = 2 * 60_000;

export async function reset(place: Place, commit: string, { force = false, ifChanged = false } = {}): Promise<boolean> {
  if (!force) await requireBranch(place, { mayDetach: true });
  const target = { commit, branch: place.branch, start: place.start };
  return (await (ifChanged ? resetIfChanged : resetTo)(place.run, place.path, target)) === true;
}

/** Shows the pre-commit hook the whole change as one commit. What it rewrites becomes a commit on top of `head`. */
export async function preCommit(place: Place, span: Span): Promise<Committed> {
  const [head, base, tree] = await checkOut(place, span);
  const hooks = await commitHooks(place);
  if (!(await hooks.mayHave("pre-commit"))) return { commit: head, tree };
  await moveHead(place, base);
  const rejected = await runPreCommit(place, hooks);
  const result = rejected === undefined ? await quietly(place, ["write-tree"]) : tree;
  const rewrite = ["commit-tree", "--no-gpg-sign", "-m", "changes by the pre-commit hook", "-p", head, result];
  const commit = result === tree ? head : await quietly(place, rewrite);
  await reset(place, commit);
  return rejected === undefined ? { commit, tree: result } : { rejected };
}

/**
 * Replaces the commits from `base` to `head` with one that has the same files, signed if the user's settings say so.
 * The message hooks may refuse it, and then the branch stays at `head`.
 */
export async function squash(place: Place, given: Squash): Promise<Committed> {
  const [head, base, tree] = await checkOut(place, given);
  const trailers = { ...given.trailers, ...(given.signoff && { "Signed-off-by": await committer(place) }) };
  const message = messageText({ ...given, trailers });
  const hooks = given.hooks === false ? undefined : await commitHooks(place);
  if (!hooks || !(await hooks.mayHave("prepare-commit-msg", "commit-msg", "post-commit"))) {
    const commit = await createCommit(place, { tree, parents: [base], message });
    await moveHead(place, commit);
    return { commit, tree };
  }

  await moveHead(place, base);
  try {
    const file = join(await requireGitDir(place.path), "COMMIT_EDITMSG");
    await writeFile(file, message);
    const rejected = await runMessageHooks(hooks, file);
    if (rejected !== undefined) {
      await reset(place, head);
      return { rejected };
    }
    await reset(place, await createCommit(place, { tree, parents: [base], message: await readFile(file, "utf8") }));
  } catch (error) {
    // After an abort this cannot run, and the next try starts with the same reset.
    await reset(place, head).catch(() => {});
    throw error;
  }
  await hooks.run("post-commit");
  const made = await headOf(place);
  await reset(place, made.commit, { ifChanged: true });
  return made;
}

async function checkOut(place: Place, span: Span): Promise<[head: string, base: string, tree: string]> {
  const ids = await idsOfEach(place, [
    [span.head, "commit"],
    [span.base, "commit"],
    [span.head, "tree"],
  ]);
  await reset(place, ids[0], { ifChanged: true });
  return ids;
}

/** The index and the files stay. On the base that leaves the whole change staged, which is where hooks look for it. */
async function moveHead(place: Place, commit: string): Promise<void> {
  await quietly(place, ["update-ref", "-m", "workflows: squash", "HEAD", commit]);
}

async function runMessageHooks(hooks: Hooks, file: string): Promise<string | undefined> {
  return (await hooks.run("prepare-commit-msg", file, "message")) ?? hooks.run("commit-msg", file);
}

async function committer(place: Place): Promise<string> {
  return (await quietly(place, ["var", "GIT_COMMITTER_IDENT"])).replace(/> [^>]*$/, ">");
}

/** Signs if the user's settings say so. */
export async function createCommit(
  place: Place,
  { tree, parents, message: input, env }: { tree: string; parents: string[]; message: string; env?: Environment },
): Promise<string> {
  const { run, path } = place;
  const signs = (await quietly(place, ["config", "--type=bool", "commit.gpgSign"], { allow: [1] })) === "true";
  const args = ["commit-tree", signs ? "--gpg-sign" : "--no-gpg-sign", ...parents.flatMap((id) => ["-p", id]), tree];
  if (!signs) return quietly(place, args, { input, env });

  const timeoutMs = run.hookTimeoutMs ?? SIGNING_MS;
  const remedy = "unlock the key in your agent, or turn commit.gpgSign off, and then resume";
  const outcome = await run
    .attempt(path, args, { config: BOOKKEEPING, input, env, timeoutMs })
    .catch((cause: unknown) => {
      if (!(cause instanceof GitError && cause.code === "git-timeout")) throw cause;
      const problem = `the signing program did not answer within ${timeoutMs / 1000} s, and probably waits for a passphrase or a touch`;
      throw new GitError("git-timeout", `${problem}; ${remedy}`, { cause });
    });
  if (outcome.code === 0) return outcome.stdout.trim();
  throw new GitError("git-failed", `the commit could not be signed: ${complaint(outcome)}; ${remedy}`);
}
