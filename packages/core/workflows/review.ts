import { assess, mend, type ReviewTarget, reported } from "workflows:stages";

export const meta = {
  description: "Check, review and judge your current work, a branch, a range of commits or a pull request.",
  args: {
    target: { type: "change", label: "branch, commit range or pull request URL", positional: true },
    item: {
      type: "text",
      label: "work item",
      description: "What the change is for. Default: the pull request's text or the commit messages",
    },
    check: { type: "string", label: "command", description: "Must pass for an approval" },
    fix: { type: "boolean", description: "Mend the findings on a new branch" },
    rounds: { type: "number", default: 3, description: "The most rounds of mending" },
    comment: { type: "boolean", description: "Post the review to the pull request" },
    trust: { type: "boolean", description: "Treat somebody else's pull request as your own" },
  },
  worktree: true,
  exit: { "changes-requested": 1 },
};

export default async function () {
  const change: ReviewTarget = args.target;
  if (!change?.head) throw new Error("review cannot be a child run; start it with workflows review");

  const { work, ...found } = await assess(change, { item: args.item });
  if (args.comment && work && change.pullRequest) {
    const { reason, facts, findings } = found;
    const verdict = `${found.status === "approved" ? "Approved" : "Changes requested"}: ${reason}.`;
    phase("comment");
    const { base, head: commit, pullRequest } = change;
    found.comment = await git.postReview(pullRequest.url, { base, commit, verdict, facts, findings });
  }

  const result = args.fix && work && found.status !== "approved" ? await mend(work, found) : found;
  // An attempt that ran out of rounds keeps its worktree, so that a resume can give it more.
  if (!result.attempt) await git.leave({ keepBranch: result.branch !== undefined });
  return reported(result);
}
