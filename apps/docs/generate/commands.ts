// A section for each built-in workflow and each command, from the data of `--help`.
import { tmpdir } from "node:os";
import { join } from "node:path";
import { COMMANDS } from "../../../packages/cli/src/commands/index.ts";
import { workflowCommand } from "../../../packages/cli/src/commands/run.ts";
import type { Command } from "../../../packages/cli/src/input/command.ts";
import { type Flag, type Flags, JSON_FLAG } from "../../../packages/cli/src/input/flags.ts";
import { packages } from "../../../packages/cli/src/input/packages.ts";
import { describeWorkflow, listWorkflows } from "../../../packages/core/src/index.ts";
import { code, sentence } from "./markdown.ts";
import { flagCell, onlyTurnsOff } from "./options.ts";

type Entry = [name: string, flag: Flag];
/** Where each flag has been explained, by its name and its description. */
type Explained = Map<string, string>;

const PACKAGES = join(import.meta.dirname, "..", "..", "..", "packages");
/** These come first, since the others refer to them. */
const LEADING = ["ship", "backlog", "land"];
const START = "a start";

const keyOf = ([name, { description }]: Entry): string => `${name} ${description}`;
const nameOf = ({ syntax }: Command): string => code(syntax.replace(/ .*/, ""));
const listed = (words: string[]): string => new Intl.ListFormat("en-GB").format(words);
const flagList = (entries: Entry[]): string => listed(entries.map(([name]) => code(`--${name}`)));
const entriesOf = (flags: Flags): Entry[] =>
  Object.entries(flags).filter(([name, flag]) => !flag.refused && !onlyTurnsOff(name, flag));

export async function commandSections(flags: Flags): Promise<Record<string, string>> {
  const start = entriesOf(flags);
  const explained: Explained = new Map(start.map((entry) => [keyOf(entry), START]));
  const workflows = await builtIn(new Set(explained.keys()));
  const commands = await Promise.all(Object.values(COMMANDS).map((load) => load()));
  const sections = (list: Command[]): string[] => list.map((command) => section(command, start, explained));
  const withJson = commands.filter(({ flags }) => flags.json === JSON_FLAG).map(nameOf);
  return {
    workflows: sections(workflows).join("\n\n"),
    commands: [`${listed(withJson)} take \`--json\`.`, ...sections(commands)].join("\n\n"),
  };
}

/** Each has only its own flags, without those that stand for an argument or for a typed workflow's input. */
async function builtIn(ofStart: ReadonlySet<string>): Promise<Command[]> {
  // The list also has the workflows of whoever runs this.
  const found = (await listWorkflows({ packages, cwd: tmpdir() })).filter(({ path }) => path.startsWith(PACKAGES));
  return Promise.all(
    [...new Set([...LEADING, ...found.map(({ name }) => name)])].map(async (name) => {
      const { args } = await describeWorkflow(`builtin:${name}`, { packages });
      const command = await workflowCommand(`builtin:${name}`);
      const isOwn = ([key, flag]: Entry): boolean =>
        Object.hasOwn(args, key) ? !flag.minor && key !== "input" : !ofStart.has(keyOf([key, flag]));
      const flags = Object.fromEntries(Object.entries(command.flags).filter(isOwn));
      return { ...command, syntax: command.syntax.replace(/^\S+/, name), flags };
    }),
  );
}

function section(command: Command, start: Entry[], explained: Explained): string {
  const entries = entriesOf(command.flags).filter(([, flag]) => flag !== JSON_FLAG);
  const byPlace = Map.groupBy(entries, (entry) => explained.get(keyOf(entry)));
  const fresh = byPlace.get(undefined) ?? [];
  byPlace.delete(undefined);
  for (const entry of fresh) explained.set(keyOf(entry), nameOf(command));

  const lacks = start.filter(([name]) => !Object.hasOwn(command.flags, name));
  const shared = [...byPlace].map(([place, same]) => {
    if (place !== START) return `It takes ${flagList(same)} as ${place} does.`;
    return `It takes ${lacks.length < same.length ? `every flag of a start except ${flagList(lacks)}` : flagList(same)}.`;
  });
  const items = fresh.map(
    ([name, flag]) => `- ${flagCell(name, flag)}: ${sentence(flag.description)}${flag.required ? " Required." : ""}`,
  );
  const text = [sentence(command.description), ...shared].join(" ");
  return [`### ${code(command.syntax)}`, text, items.join("\n")].filter(Boolean).join("\n\n");
}
