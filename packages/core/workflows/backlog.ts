import { shipItems } from "workflows:stages";
export const meta = {
  description: "Ship a folder of work items in parallel, and land each on one branch through a merge queue.",
  args: {
    folder: { type: "backlog", positional: true, description: "The folder of work items" },
    issues: { type: "string", label: "label", description: "Take the open GitHub issues with this label" },
    continue: {
      type: "string",
      label: "run-id",
      description: "Start the items of that backlog that waited for others",
    },
    parallel: { type: "number", default: 4, description: "How many items are under way at once" },
    separate: { type: "boolean", description: "Leave each item on its own branch" },
    workflow: { type: "workflow", label: "name", default: "ship", description: "The workflow of each item" },
    rounds: { type: "number", default: 3, description: "The most rounds for each item" },
    check: { type: "string", label: "command", description: "Must pass before each review" },
    "require-judge": { type: "boolean", description: "Fail if the judge gives no score" },
  },
  worktree: true,
  setup: false,
  exit: { partial: 1 },
};

export default async function () {
  // The start of the run has read the folder or the issues into `items`.
  if (!args.start || !args.items) throw new Error("backlog runs only through workflows backlog, which reads its items");
  return shipItems(args.folder ?? args.issues ?? `the rest of ${args.continue}`, args.items, {
    ...args,
    start: args.start,
    parallel: args.parallel,
  });
}
