/** Becomes the `meta` literal of the script. An option of one strategy has no default here, so that the other can refuse it. */
export const meta = {
  description: "Search for better ship prompts over a folder of work items.",
  args: {
    workflow: { type: "string", positional: true, default: "ship", description: "The workflow to optimize" },
    items: { type: "string", label: "folder", required: true, description: "The folder of work items to score on" },
    improve: {
      type: "string",
      label: "names",
      default: "review,challenge,handoff",
      description: "The prompts to change",
    },
    trials: { type: "number", description: "For greedy: how many candidates, with the baseline. Default: 3" },
    strategy: {
      type: "string",
      description: '"greedy" or "pareto". Default: "pareto" for tasks from eval, else "greedy"',
    },
    "max-runs": { type: "number", description: "For pareto: the most ship runs" },
    seed: { type: "number", description: "For pareto: decides how the items are split" },
    parallel: { type: "number", default: 1, description: "How many ship runs go at once" },
  },
} as const;

export interface Arguments {
  workflow: string;
  items: string;
  improve: string;
  trials?: number;
  strategy?: string;
  "max-runs"?: number;
  seed?: number;
  parallel: number;
}
