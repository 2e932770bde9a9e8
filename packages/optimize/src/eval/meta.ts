/** Becomes the `meta` literal of the script. */
export const meta = {
  description: "Measure models and settings on this repository's own commits, by their real tests.",
  args: {
    candidate: {
      type: "strings",
      label: "name=settings",
      description:
        '"ship", "bare", or settings such as "cheap=<provider>/<id>" or "quick=--quick". Repeat it to compare. Default: "ship"',
    },
    write: { type: "string", label: "folder", description: "Only find the tasks, with no model, and save them there" },
    items: { type: "string", label: "folder", description: "Take the tasks that are saved there" },
    last: { type: "number", description: "How many tasks to find. Default: 20" },
    check: { type: "string", label: "command", description: "The project's check" },
    parallel: { type: "number", default: 4, description: "How many runs go at once" },
  },
  setup: true,
  needsBudget: { unless: "write" },
  exit: { refused: 1 },
} as const;

export interface Arguments {
  candidate?: string[];
  write?: string;
  items?: string;
  last?: number;
  check?: string;
  parallel: number;
}
