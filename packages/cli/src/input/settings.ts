import type { NamedOption, SettingOptions } from "@workflows/core";
import { type Flag, type Flags, type Parsed, usageError } from "./flags.ts";

export const DETACH_FLAG: Flag = {
  description: "Run in the background, and print the run's ID",
  minor: true,
  detaches: true,
};

const GROUPS = {
  worktree: "Worktree and branch",
  stages: "Checks and commit",
  any: "Models, limits and other settings",
};

/** A switch gets a second flag that turns it off, which overrides the config or the run's start. */
export function settingFlags(options: readonly NamedOption[]): Flags {
  const flags: Record<string, Flag> = {};
  for (const { flag, value, type, description, off, needs, default: preset } of options) {
    const group = GROUPS[needs ?? "any"];
    const repeats = type.schema.type === "array";
    const notes = [description, repeats && "May be repeated", preset !== undefined && `Default: ${preset}`];
    flags[flag] = { value, repeats, group, minor: true, description: notes.filter(Boolean).join(". ") };
    if (value === undefined) flags[`no-${flag}`] = { group, minor: true, description: off ?? `Turn --${flag} off` };
  }
  return flags;
}

/** Core checks the values. */
export function settingsFrom(options: readonly NamedOption[], { values, lists, switches }: Parsed): SettingOptions {
  const given = ({ flag, value }: NamedOption): unknown => {
    if (value !== undefined) return lists[flag]?.flatMap(listed) ?? values[flag];
    const [on, off] = [switches.has(flag), switches.has(`no-${flag}`)];
    return off ? false : on || undefined;
  };
  return Object.fromEntries(options.map((option) => [option.name, given(option)]));
}

/** The Pi tool sends a list as its JSON text, which as a glob would match nothing and so protect nothing. */
function listed(value: string): unknown[] {
  if (!/^\[\s*["\]]/.test(value)) return [value];
  try {
    return JSON.parse(value);
  } catch {
    throw usageError(`${value} is neither a glob nor a JSON list of globs`);
  }
}
