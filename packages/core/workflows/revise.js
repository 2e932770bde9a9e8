import { accept, blocked, check, commit, conclude, implement, judge, reopen, review, stopped } from "workflows:stages";

export const meta = {
  description: "Make one more change to the work of an earlier run, and leave its branch as one commit again.",
  args: {
    run: { type: "run", label: "run-id", required: true, description: "The run to revise" },
    request: { type: "text", positional: true, required: true, unless: "from-pr" },
    "from-pr": { type: "boolean", description: "Take the request from the pull request's threads and checks" },
    rounds: { type: "number", default: 3, description: "The most rounds of implementing" },
    check: { type: "string", label: "command", description: "Replaces the run's check" },
  },
  worktree: true,
  exit: { blocked: 1, stopped: 1 },
};

if (!args.run?.work) throw new Error("revise cannot be a child run; start it with workflows revise");

const work = await reopen(args.run, { request: args.request, fromPr: args["from-pr"] });
if (!work.handoff) return conclude(work);
for (let round = 1; round <= args.rounds; round++) {
  if (!(await implement(work, round))) return conclude(work, await blocked(work));
  if (!(await check(work))) continue;
  if ((await review(work)) !== "SHIP") continue;

  const judgement = await judge(work);
  if (!(await accept(work, judgement))) continue;
  const shipped = await commit(work, judgement);
  if (shipped) return conclude(work, shipped);
}
return conclude(work, await stopped(work));
