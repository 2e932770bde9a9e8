// The tables of the options that a start and the config take.
import { WORKTREE_FLAGS, workflowCommand } from "../../../packages/cli/src/commands/run.ts";
import type { Flag, Flags } from "../../../packages/cli/src/input/flags.ts";
import { settingFlags } from "../../../packages/cli/src/input/settings.ts";
import { optionsFrom } from "../../../packages/core/src/base/options/table.ts";
import { describeWorkflow } from "../../../packages/core/src/index.ts";
import { code, sentence, table } from "./markdown.ts";

/** `ship` has a worktree and the stages, so it takes every option. */
export async function startFlags(): Promise<Flags> {
  const [{ flags }, { args }] = await Promise.all([workflowCommand("builtin:ship"), describeWorkflow("builtin:ship")]);
  const ours = Object.entries(flags).filter(([name]) => !Object.hasOwn(args, name));
  return { ...Object.fromEntries(ours), ...settingFlags(optionsFrom("start")) };
}

export function flagCell(name: string, { value }: Flag): string {
  return code(value ? `--${name} <${value}>` : `--${name}`);
}

/** One sentence on the page covers all of these. */
export function onlyTurnsOff(name: string, { description }: Flag): boolean {
  return description === `Turn --${name.slice("no-".length)} off`;
}

export function optionTables(flags: Flags): Record<string, string> {
  const [start, config] = [optionsFrom("start"), optionsFrom("config")];
  const needsOf = (name: string): string | undefined =>
    name in WORKTREE_FLAGS ? "worktree" : start.find(({ flag }) => flag === name)?.needs;
  const row = ([name, flag]: [string, Flag]): string[] => {
    const key = config.find((option) => option.flag === name)?.name;
    return [flagCell(name, flag), key ? code(key) : "", sentence(flag.description)];
  };
  const explained = Object.entries(flags).filter(([name, flag]) => !onlyTurnsOff(name, flag));
  const group = (needs?: string): string =>
    table(["Flag", "Key", "Effect"], explained.filter(([name]) => needsOf(name) === needs).map(row));
  const others = config.filter(({ from }) => !from.includes("start"));
  return {
    "every-run": group(),
    worktree: group("worktree"),
    stages: group("stages"),
    keys: table(
      ["Key", "Meaning"],
      others.map(({ name, description }) => [code(name), sentence(description)]),
    ),
  };
}
