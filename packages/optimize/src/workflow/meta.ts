/** Becomes the `meta` literal of the script. An option of one strategy has no default here, so that the other can refuse it. */
export const meta = {
  description: "Search for better ship prompts over a folder of work items.",
  args: {
    workflow: { type: "string", positional: true, default: "ship" },
    items: { type: "string", required: true },
    improve: { type: "string", default: "review,challenge,handoff" },
    trials: { type: "number" },
    strategy: { type: "string", default: "greedy" },
    "max-runs": { type: "number" },
    seed: { type: "number" },
    parallel: { type: "number", default: 1 },
  },
} as const;

export interface Arguments {
  workflow: string;
  items: string;
  improve: string;
  trials?: number;
  strategy: string;
  "max-runs"?: number;
  seed?: number;
  parallel: number;
}
