import { accept, blocked, check, commit, implement, judge, plan, review, stopped } from "workflows:stages";

export const meta = {
  description: "Plan, implement, review and judge one work item, and leave it as one commit on a new branch.",
  args: {
    item: { type: "text", label: "work item", positional: true, required: true },
    rounds: { type: "number", default: 3, description: "The most rounds of implementing" },
    check: { type: "string", label: "command", description: "Must pass before each review" },
    plan: { type: "file", description: "Your own plan, in place of the planner's" },
    "require-judge": { type: "boolean", description: "Fail if the judge gives no score" },
  },
  worktree: true,
  exit: { blocked: 1, stopped: 1 },
};

export default async function () {
  if (!args.start) {
    throw new Error(
      "ship runs only through workflows ship or workflows campaign, which give it the start commit; " +
        'as a child it needs repo, as in run("ship", { item, repo: "." })',
    );
  }

  const work = await plan({ ...args, item: args.item });
  for (let round = 1; round <= args.rounds; round++) {
    if (!(await implement(work, round))) return blocked(work);
    if (!(await check(work))) continue;
    if ((await review(work)) !== "SHIP") continue;

    const judgement = await judge(work);
    if (!(await accept(work, judgement))) continue;
    // A hook that sees the whole change may still send it back.
    const shipped = await commit(work, judgement);
    if (shipped) return shipped;
  }
  return stopped(work);
}
