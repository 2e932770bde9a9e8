import { type BranchFate, createGit, type GitOptions, type WorkBranch } from "@workflows/git";
import { projectRoot } from "../catalog/folders.ts";
import type { Change } from "./change.ts";
import { RUN_BRANCH } from "./sequel.ts";

const VERSIONS = "refs/workflows/versions/";

/** By repository: what was asked of Git last, and its answer. */
const answers = new Map<string, { asked: string; fates: BranchFate[] }>();

/** Asks Git what has become of these changes, in a number of processes that does not grow with theirs. */
export async function addFates(changes: Change[], options: GitOptions = {}): Promise<void> {
  const git = createGit(options);
  const placeOf = ({ runs: [{ run, work }] }: Change): string | undefined =>
    work && (run.queue ? projectRoot(run.cwd) : work.repository);
  for (const [repository, group] of Map.groupBy(changes, placeOf)) {
    if (!repository) continue;
    try {
      const [branches, refs] = [group.map(branchOf), await git.listRefs(repository, "refs/")];
      const asked = JSON.stringify([branches, refs]);
      const before = answers.get(repository);
      // A run that starts from another's branch has not merged it.
      const fates =
        before?.asked === asked ? before.fates : await git.branchFates(repository, branches, { ignored: RUN_BRANCH });
      answers.set(repository, { asked, fates });
      for (const [index, change] of group.entries()) change.fate = fates[index];
      const ours = new Set(Object.keys(refs).flatMap((ref) => (ref.startsWith(VERSIONS) ? (refs[ref] as string) : [])));
      for (const change of group) {
        const { branch, base = "main" } = change.runs[0].work ?? {};
        const [tip, { head }] = [refs[`refs/heads/${branch}`], change.current.result];
        change.hasBranch = tip !== undefined;
        refine(change);
        change.isEdited = Boolean(tip && head && !tip.startsWith(head) && !ours.has(tip) && !change.runs[0].items);
        change.isShared = `refs/remotes/origin/${base.replace(/^origin\//, "")}` in refs;
      }
    } catch {
      // A repository that Git cannot read must not hide its work, or that of the others.
      for (const change of group) if (!change.current.run.queue) change.fate = "open";
    }
  }
}

function branchOf({ runs: [{ run, work, result, item }], landed }: Change): WorkBranch {
  const { branch = "", start = "" } = work ?? {};
  if (landed) return { branch: "", start: landed.from ?? start, head: landed.commit };
  return { branch, start, head: run.queue ? result.head : item?.isStacked ? item.head : undefined };
}

function refine(change: Change): void {
  const { fate, landed, stack, current, hasBranch } = change;
  if (landed && fate === "open" && !RUN_BRANCH.test(landed.branch))
    [change.undone, change.landed] = [landed, undefined];
  else if (landed) change.fate = "merged";
  else if (current.run.queue && fate !== "merged" && !hasBranch) change.fate = undefined;
  // The backlog's branch may have been rebuilt, with another commit for it.
  else if (stack && !hasBranch && fate !== "merged" && change.runs[0].item?.status === "landed")
    change.fate = stack.fate === "empty" ? "gone" : stack.fate;
}
