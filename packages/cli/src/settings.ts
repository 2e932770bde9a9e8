import type { ResumeOptions } from "@workflows/core";
import type { Flag, Parsed } from "./flags.ts";

/** The flags that a start and a resume share. */
export const SETTING_FLAGS = {
  model: { value: "provider/id", description: "Use this model for every profile and step" },
  "default-model": { value: "provider/id", description: "The model of typed steps that name none", minor: true },
  budget: { value: "usd", description: "Stop, resumably, when the run has spent this much" },
  concurrency: { value: "n", description: "How many turns run at once. Default: 8", minor: true },
  setup: { value: "command", description: "Prepare the worktree before any model request" },
} satisfies Record<string, Flag>;

export function settingsFrom({ values }: Parsed): ResumeOptions {
  const { model, budget, concurrency, setup } = values;
  return { model, defaultModel: values["default-model"], budget, concurrency, setup };
}
