import { type Argument, type Json, readText, type WorkflowInfo } from "@workflows/core";
import type { Context } from "./command.ts";
import { noPositionals, type Parsed, usageError } from "./flags.ts";

/** The values of a workflow's own arguments, with files and stdin read. Core checks them. */
export async function readArguments(
  workflow: WorkflowInfo,
  parsed: Parsed,
  context: Context,
): Promise<Record<string, Json | undefined>> {
  const declared = Object.entries(workflow.args);
  if (!declared.some(([, { positional }]) => positional)) noPositionals(parsed);
  const typed = declared.map(([name, argument]) => ({ name, argument, text: typedValue(name, argument, parsed) }));
  const fromStdin = typed.find(({ argument, text }) => argument.type === "text" && text === undefined);

  const args: Record<string, Json | undefined> = {};
  for (const { name, argument, text } of typed) {
    const stdin = name === fromStdin?.name ? context.stdin() : undefined;
    if (stdin) args[name] = (await readText(stdin, argument.label)) || undefined;
    else if (argument.type === "boolean") args[name] = parsed.switches.has(name) || undefined;
    else if (text !== undefined) args[name] = await readValue(name, argument, text);
  }
  return args;
}

function typedValue(
  name: string,
  { positional, label }: Argument,
  { values, positionals }: Parsed,
): string | undefined {
  if (!positional || positionals.length === 0) return values[name];
  if (positionals.length > 1) throw usageError(`give the ${label} as one argument`);
  if (values[name] !== undefined) throw usageError(`give the ${label} as an argument or as --${name}, not both`);
  return positionals[0];
}

async function readValue(name: string, { type, label }: Argument, text: string): Promise<Json> {
  if (type === "text" && /\.md$/i.test(text) && !text.includes("\n")) return readText({ path: text }, label);
  if (type !== "json") return text;
  const json = text.startsWith("@") ? await readText({ path: text.slice(1) }, label) : text;
  try {
    return JSON.parse(json);
  } catch (error) {
    throw usageError(
      `--${name} must be JSON, or @ and the path of a JSON file: ${(error as Error).message.replace(/\s+/g, " ")}`,
    );
  }
}
