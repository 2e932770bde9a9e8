import type { ConfineRules } from "../base/confinement.ts";
import type { JsonObject } from "../base/json.ts";
import { badUsage } from "../catalog/arguments.ts";
import { optionsFrom } from "../catalog/options.ts";
import type { Settings } from "../journal/entries.ts";

/** Such as `"90s"`, `"30m"` or `"8h"`, or a number of milliseconds. */
export type Duration = string | number;

/** Each of these overrides the project's config, and is saved with the run. Numbers may be given as text. */
export interface SettingOptions {
  /** `<provider>/<id>`, for every profile and step. */
  model?: string;
  /** `<provider>/<id>`, for the steps of a typed workflow that name no model. */
  defaultModel?: string;
  /** `<provider>/<id>`, to go on with while the provider is limited or down. */
  fallbackModel?: string;
  /** How long to wait out a rate limit, a quota, an overload or an outage. */
  patience?: Duration;
  /** The most that the run may spend, in US dollars. */
  budget?: number | string;
  /** The most model requests that the run may make. */
  maxRequests?: number | string;
  /** Stops the run, resumably, after this long. */
  deadline?: Duration;
  /** The limit for an agent's command, the check, `setup` and hooks. A script's own `sh` has none. */
  commandTimeout?: Duration;
  /** How many turns run at once. */
  concurrency?: number | string;
  /** A command that gets a JSON object on stdin when the run ends, asks or is held up. */
  notify?: string;
  /**
   * By default only the agents' writes are confined, and `false` lifts that. `true` is the strict level, with the rules of
   * the project's config, which a resume then reads anew.
   */
  confine?: boolean | ConfineRules;
  /** More paths that confined commands may write. */
  allowWrite?: string | readonly string[];
  /** A command that prepares each new worktree. */
  setup?: string;
  /** On a start: the folder of the repository where the agents, `setup` and the check work. */
  dir?: string;
  /** On a start: the name of the new branch. */
  branch?: string;
  /** On a start: the number or URL of the GitHub issue that is the work item. */
  issue?: number | string;
  /** Pushes the branch and opens a pull request when a workflow with a worktree ends with exit code 0. */
  pr?: boolean;
  /** On a start, the default of a workflow's `check` argument. On a resume, it replaces that command. */
  check?: string;
  /** How often a failed check is run again. */
  checkRetries?: number | string;
  /** Globs of the paths that an agent may not change. */
  protect?: string | readonly string[];
  /** Globs of the test files, in place of the usual names. */
  tests?: string | readonly string[];
  /** `false` skips `oldTests` and `newTests`. */
  evidence?: boolean;
  /** On a start: no planner, one review turn, and a judge only with `minScore`. */
  quick?: boolean;
  /** From 0 to 1. A change that the judge scores lower is sent back. */
  minScore?: number | string;
  /** Whether the commit's message is the work item, or is written in the repository's style. */
  message?: "item" | "repo";
  /** The commit's subject. */
  title?: string;
  /** Adds `Signed-off-by` to the commit. */
  signoff?: boolean;
}

export function withOverrides(settings: Settings, options: SettingOptions): Settings {
  const given: JsonObject = {};
  for (const option of [...optionsFrom("start"), ...optionsFrom("resume")]) {
    const value = givenFor(option, options);
    if (value === undefined) continue;
    const saved = option.type.read(value);
    if (saved === undefined) throw badUsage(`--${option.flag} must be ${option.type.expected}`);
    if (option.savedAs) given[option.savedAs] = saved;
  }
  if (given.confine === true && settings.confine) delete given.confine;
  return { ...settings, ...given };
}

/** The settings of a resume. What the start has settled stays, and so does the check that earlier prompts named. */
export function withChanges(saved: Settings, options: SettingOptions): Settings {
  const fixed = optionsFrom("start").find((option) => !option.from.includes("resume") && givenFor(option, options));
  if (fixed) throw badUsage(`--${fixed.flag} cannot change once the run exists; give it to a new run`);
  const changed = withOverrides(saved, options);
  return givenFor({ name: "check" }, options) === undefined
    ? changed
    : { ...changed, check: saved.check, replacedCheck: changed.check };
}

function givenFor({ name }: { name: string }, options: SettingOptions): unknown {
  return options[name as keyof SettingOptions] ?? undefined;
}
