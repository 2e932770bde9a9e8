import { shipItems } from "workflows:stages";
export const meta = {
  description: "Ship a list of work items in parallel, and land each on one branch through a merge queue.",
  args: {
    folder: {
      type: "backlog",
      label: "file or folder",
      positional: true,
      description: "A folder of items, a checklist, or the list of spec-kit, Backlog.md, Ralph or beads",
    },
    "dry-run": { type: "boolean", description: "List the items and what is left out, and start nothing" },
    only: { type: "string", label: "names", description: "Take only these items, with commas between them" },
    triage: { type: "boolean", description: "First sort the items, and ask what they leave open" },
    confirm: { type: "boolean", description: "Start no item before every answer, and your yes" },
    "mark-done": { type: "boolean", description: "Tick each item off in its list, in the item's own commit" },
    again: { type: "boolean", description: "Also take the unchanged items that wait for an answer" },
    format: { type: "string", label: "name", description: "How to read the list, where that is not plain" },
    issues: { type: "string", label: "label", description: "Take the open GitHub issues with this label" },
    continue: {
      type: "string",
      label: "run-id",
      description: "Start the items of that backlog that waited for others",
    },
    split: { type: "boolean", description: "With --continue and an item's run: accept the split that it proposes" },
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
