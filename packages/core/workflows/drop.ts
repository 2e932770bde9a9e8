import { drop } from "workflows:stages";

export const meta = {
  description: "Turn changes down. Their commits are kept, and a backlog's branch is rebuilt without them.",
  args: {
    runs: { type: "runs", label: "run-id", required: true, description: "The runs to drop" },
    because: { type: "string", label: "text", description: "Why, for you and for a later try" },
    undo: { type: "boolean", description: "Take a drop back" },
    rounds: { type: "number", default: 3, description: "The most rounds of mending, for each item that stays" },
  },
  worktree: true,
  setup: false,
  exit: { stopped: 1 },
};

export default async function () {
  if (!args.runs?.[0]?.asked) throw new Error("drop cannot be a child run; start it with workflows drop");
  const runs = [];
  for (const { asked } of args.runs) runs.push(await readRun(asked));
  const result = await drop(runs, args);
  await git.leave();
  return { ...result, branch: null };
}
