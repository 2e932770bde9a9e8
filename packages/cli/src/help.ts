import { createRequire } from "node:module";
import type { Command } from "./command.ts";
import { COMMANDS } from "./commands/index.ts";
import { flagSyntax, usageLine } from "./flags.ts";
import { print } from "./output/print.ts";

export function printVersion(): void {
  print(createRequire(import.meta.url)("@workflows/cli/package.json").version);
}

/** The flags get a table only on a terminal, because programs read the two lines above it. */
export function printCommandHelp({ syntax, description, flags }: Command): void {
  print(usageLine(syntax, flags));
  if (description) print(description);
  const rows = Object.entries(flags).map(([name, flag]) => [flagSyntax(name, flag), flag.description] as const);
  if (!process.stdout.isTTY || rows.length === 0) return;
  const width = Math.max(...rows.map(([name]) => name.length));
  print("", ...rows.map(([name, text]) => `  ${name.padEnd(width)}  ${text}`.trimEnd()));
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
