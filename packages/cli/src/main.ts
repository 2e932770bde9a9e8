import { secretMask } from "@workflows/core";
import { ownCommand } from "./commands/find.ts";
import { printCommandHelp, printHelp, printVersion } from "./help.ts";
import { type Command, type Context, EXIT } from "./input/command.ts";
import { type Parsed, parseFlags, QUEUE_FLAG, usageLine, wantsHelp } from "./input/flags.ts";
import { printError } from "./output/print.ts";

/** Gives the exit code. */
export async function main(argv: readonly string[], context: Context): Promise<number> {
  const first = argv.findIndex((word) => word !== "--json");
  const name = argv[first];
  const rest = name === undefined ? argv : argv.toSpliced(first, 1);
  let command: Command | undefined;
  try {
    if (name === "--help" || name === "-h") await printHelp();
    else if (name === "--version" || name === "-v") printVersion();
    else {
      command = await findCommand(name);
      if (!wantsHelp(rest)) return await run(command, parseFlags(rest, command.flags), argv, context);
      printCommandHelp(command);
    }
    return EXIT.ok;
  } catch (error) {
    const { code, message = String(error) } = error as { code?: string; message?: string };
    printError(`workflows: ${secretMask()(message)}`);
    if (code === "usage" && command) printError(usageLine(command.syntax, command.flags));
    if (code === "unknown-command" && process.stderr.isTTY) printError("see the commands with: workflows --help");
    if (code === "usage" || code === "unknown-command") return EXIT.usage;
    return code === "interrupted" ? EXIT.interrupted : EXIT.failed;
  }
}

async function run(command: Command, parsed: Parsed, argv: readonly string[], context: Context): Promise<number> {
  if (context.queueUrl) {
    const code = await (await import("./queue/route.ts")).runIfQueued(command, parsed, context);
    if (code !== undefined) return code;
  }
  const delegated = await command.delegate?.(parsed, context);
  if (delegated !== undefined) return delegated;
  if (!(parsed.switches.has("detach") && command.flags.detach?.detaches)) return command.run(parsed, context);
  // Queuing returns at once anyway.
  if (parsed.switches.has("queue") && command.flags.queue === QUEUE_FLAG) return command.run(parsed, context);
  const { backgroundContext, detach } = await import("./attempt/detach.ts");
  const background = backgroundContext(context);
  return background ? command.run(parsed, background) : detach(argv, { json: parsed.switches.has("json") }, context);
}

async function findCommand(name: string | undefined): Promise<Command> {
  if (name === undefined) return (await import("./commands/workflows.ts")).workflows;
  return (await ownCommand(name)) ?? (await import("./commands/run.ts")).workflowCommand(name);
}
