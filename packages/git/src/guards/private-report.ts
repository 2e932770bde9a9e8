// Asks a private Git directory what its commands have done. This runs with their rights, and none of ours.
import { complaint, GitError } from "../base/errors.ts";
import type { Exec } from "../base/exec.ts";

export interface Report {
  /** The commit that the worktree's branch is to have. */
  tip: string;
  /** Where HEAD is, if the branch cannot follow it there. It is empty during a rebase. */
  astray?: string;
  /** The branches and tags, and the remote-tracking branches, each as `<id> <name>`. */
  refs: string[];
  reflog: string[];
  /** As `git ls-files --stage` prints it. */
  index: string;
}

/** Where the objects are put that all of these need. */
export const PACK = "outgoing.pack";

// Agents often make a branch of their own and commit there. HEAD is followed as long as it only adds new commits.
const SCRIPT = `
lent() { sed -n 's/^\\([0-9a-f]*\\) .*/^\\1/p' "$GIT_DIR/packed-refs"; }
read -r link < "$GIT_DIR/HEAD"
tip=$(git rev-parse --quiet --verify "$1^{commit}")
place=here
if [ -d "$GIT_DIR/rebase-merge" ] || [ -d "$GIT_DIR/rebase-apply" ]; then place=at:
elif [ "$link" != "ref: $1" ]; then
  if git merge-base --is-ancestor "\${tip:=$2}" HEAD &&
    [ "$(git rev-list --count HEAD "^$tip")" = "$(lent | git rev-list --count HEAD "^$tip" --stdin)" ]
  then tip=$(git rev-parse HEAD)
  else place=at:\${link#ref: refs/heads/}
  fi
fi
reflog=$(git log --walk-reflogs --max-count=1000 --no-show-signature --format='%H %gs' 2>/dev/null)
set -e
refs=$(git for-each-ref --format='%(objectname) %(refname)' refs/heads refs/tags refs/remotes)
printf '%s\\0' "$tip" "$place" "$refs" "$reflog"
git -c core.quotePath=true ls-files --stage
{
  printf '%s\\n' $tip "$refs" | sed '/^$/d; / refs\\/remotes\\//d; s/ .*//'
  cat "$GIT_DIR/MERGE_HEAD" 2>/dev/null || :
  [ -z "$2" ] || echo "^$2"
  lent
} | git pack-objects --quiet --revs --local --indexed-objects --stdout > "$GIT_DIR/${PACK}"`;

/** `ref` is the worktree's branch, and `before` its commit when the two last agreed. */
export async function readReport(
  inside: Exec,
  { gitDir, cwd, ref, before }: { gitDir: string; cwd: string; ref: string; before: string },
): Promise<Report> {
  const env = { GIT_DIR: gitDir, GIT_WORK_TREE: cwd };
  const outcome = await inside(["sh", "-c", SCRIPT, "sh", ref, before], { cwd, env });
  if (outcome.code !== 0)
    throw new GitError("git-failed", `Git cannot read what the command did in ${cwd}: ${complaint(outcome)}`);
  const [tip = "", place = "", refs = "", reflog = "", index = ""] = outcome.stdout.split("\0");
  const lines = (text: string): string[] => text.split("\n").filter(Boolean);
  return { tip, astray: /^at:(.*)/.exec(place)?.[1], refs: lines(refs), reflog: lines(reflog), index };
}
