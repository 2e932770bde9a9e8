import { revise } from "workflows:stages";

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

export default async function () {
  if (!args.run?.work) throw new Error("revise cannot be a child run; start it with workflows revise");
  return revise(args.run, { request: args.request, fromPr: args["from-pr"] });
}
