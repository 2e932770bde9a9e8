import type { ResumeOptions } from "@workflows/core";
import type { Flag, Parsed } from "./flags.ts";

/** The flags that a start and a resume share. */
export const SETTING_FLAGS = {
  model: { value: "provider/id", description: "Use this model for every profile and step" },
  "default-model": { value: "provider/id", description: "The model of typed steps that name none", minor: true },
  budget: { value: "usd", description: "Stop, resumably, when the run has spent this much" },
  concurrency: { value: "n", description: "How many turns run at once. Default: 8", minor: true },
  setup: { value: "command", description: "Prepare the worktree before any model request" },
  pr: { description: "On success, push the branch and open a pull request", minor: true },
  "no-pr": { description: "Take back the --pr that the run was started with", minor: true },
  detach: { description: "Run in the background, and print the run's ID", minor: true, detaches: true },
} satisfies Record<string, Flag>;

export function settingsFrom({ values, switches }: Parsed): ResumeOptions {
  const { model, budget, concurrency, setup } = values;
  return {
    model,
    defaultModel: values["default-model"],
    budget,
    concurrency,
    setup,
    pr: switches.has("no-pr") ? false : switches.has("pr") || undefined,
  };
}
