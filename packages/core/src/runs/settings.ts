import { badUsage, positiveInteger } from "../catalog/arguments.ts";
import type { Settings } from "../journal/entries.ts";

/** Each of these overrides the project's config, and is saved with the run. Numbers may be given as text. */
export interface SettingOptions {
  /** `<provider>/<id>`, for every profile and step. */
  model?: string;
  /** `<provider>/<id>`, for the steps of a typed workflow that name no model. */
  defaultModel?: string;
  /** The most that the run may spend, in US dollars. */
  budget?: number | string;
  /** How many turns run at once. */
  concurrency?: number | string;
  /** A command that prepares each new worktree. */
  setup?: string;
  /** Pushes the branch and opens a pull request when a workflow with a worktree ends with exit code 0. */
  pr?: boolean;
}

export function withOverrides(settings: Settings, options: SettingOptions): Settings {
  const { model, defaultModel, setup, budget, concurrency, pr } = options;
  const given: Settings = {
    model,
    defaultModel,
    setup,
    pr,
    budget: budget === undefined ? undefined : readBudget(budget),
    concurrency: concurrency === undefined ? undefined : positiveInteger("concurrency", concurrency),
  };
  return { ...settings, ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) };
}

function readBudget(value: number | string): number {
  const amount = typeof value === "number" ? value : Number(/^\$?(\d*\.?\d+)$/.exec(value)?.[1]);
  if (amount > 0 && Number.isFinite(amount)) return amount;
  throw badUsage("--budget must be a positive number of US dollars, such as 5 or 2.50");
}
