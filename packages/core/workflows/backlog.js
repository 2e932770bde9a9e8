import { integrate } from "workflows:stages";
import { outcome } from "./backlog/outcome.js";
import { openQueue, shipAll } from "./backlog/queue.js";

export const meta = {
  description: "Ship a folder of work items in parallel, and land each on one branch through a merge queue.",
  args: {
    folder: { type: "string", positional: true, description: "The folder of work items" },
    issues: { type: "string", label: "label", description: "Take the open GitHub issues with this label" },
    parallel: { type: "number", default: 4, description: "How many items are under way at once" },
    separate: { type: "boolean", description: "Leave each item on its own branch" },
    rounds: { type: "number", default: 3, description: "The most rounds for each item" },
    check: { type: "string", label: "command", description: "Must pass before each review" },
    "require-judge": { type: "boolean", description: "Fail if the judge gives no score" },
  },
  worktree: true,
  exit: { partial: 1 },
};

// A landing that needs an agent is a child run of this script, so that it has a worktree and a cost of its own.
if (args.landing) return integrate(args.landing);

// The start of the run has read the folder or the issues into `items`.
if (!args.start || !args.items) throw new Error("backlog runs only through workflows backlog, which reads its items");

const queue = openQueue(args);
await shipAll(queue, args.items);
if (args.separate) await git.leave();
return outcome(queue, args.folder ?? args.issues);
