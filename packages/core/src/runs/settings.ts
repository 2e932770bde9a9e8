import { WorkflowError } from "../base/errors.ts";
import type { JsonObject } from "../base/json.ts";
import { optionsFrom, type SettingOptions } from "../base/options/table.ts";
import { badUsage } from "../catalog/arguments.ts";
import type { WorkflowInfo } from "../catalog/workflows.ts";
import type { Settings } from "../journal/entries.ts";

export function withOverrides(settings: Settings, options: SettingOptions): Settings {
  const given: Record<string, unknown> = {};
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

/** For a run that nobody watches, which would only stop later on to ask for a limit. */
export function requireLimit({ name, needsBudget }: WorkflowInfo, args: JsonObject, settings: Settings): void {
  if (!needsBudget || args[needsBudget.unless ?? ""] || (settings.budget ?? settings.maxRequests) !== undefined) return;
  const remedy = "add --budget <usd>, or --max-requests <n> for a model without a price";
  throw new WorkflowError(
    "needs-budget",
    `${name} needs a budget, and cannot ask for one in the background; ${remedy}`,
  );
}

function givenFor({ name }: { name: string }, options: SettingOptions): unknown {
  return options[name as keyof SettingOptions] ?? undefined;
}
