import { createRequire } from "node:module";
import { COMMANDS } from "./commands/index.ts";
import type { Command } from "./input/command.ts";
import { flagSyntax, JSON_FLAG, QUEUE_FLAG, RAW_FLAG, usageLine } from "./input/flags.ts";
import { exampleOf } from "./input/help-example.ts";
import { print } from "./output/print.ts";

const LAST_GROUP = "Running and output";
/** A longer flag pushes aside only its own description. */
const MAX_WIDTH = 32;

export function printVersion(): void {
  print(createRequire(import.meta.url)("@workflows/cli/package.json").version);
}

/** The usage line and the description come first, because programs read those two. */
export function printCommandHelp(command: Command): void {
  const { syntax, description, flags } = command;
  print(usageLine(syntax, flags));
  if (description) print(description);
  const usable = Object.entries(flags).filter(([, { refused }]) => !refused);
  const rows = usable.map(([name, flag]) => ({
    group: flag.group ?? ([JSON_FLAG, RAW_FLAG, QUEUE_FLAG].includes(flag) || flag.detaches ? LAST_GROUP : "Options"),
    syntax: flagSyntax(name, flag),
    text: flag.description,
  }));
  const width = Math.max(...rows.map((row) => row.syntax.length).filter((length) => length <= MAX_WIDTH));
  const middle = rows.map(({ group }) => group).filter((group) => group !== LAST_GROUP);
  for (const group of new Set(["Options", ...middle, LAST_GROUP])) {
    const lines = rows.flatMap((row) =>
      row.group === group ? `  ${row.syntax.padEnd(width)}  ${row.text}`.trimEnd() : [],
    );
    if (lines.length > 0) print("", `${group}:`, ...lines);
  }
  print("", "Example:", `  ${exampleOf(command)}`);
}

export async function printHelp(): Promise<void> {
  const { cac } = await import("cac");
  const cli = cac("workflows").usage("<workflow or command> [arguments]");
  cli.command("ship <work item>", "Turn a work item into one reviewed commit on a new branch");
  cli.command("<workflow> [arguments]", "Run any workflow, by name or by path");
  for (const load of Object.values(COMMANDS)) {
    const { syntax, description } = await load();
    cli.command(syntax, description);
  }
  cli.option("--version", "Print the version");
  const hint = { body: "Run workflows alone to list the workflows, and add --help to any of them for its arguments." };
  cli.help((sections) => [...sections.filter(({ title }) => title && !title.startsWith("For more")), hint]);
  cli.outputHelp();
}
