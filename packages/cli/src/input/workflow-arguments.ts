import { createReadStream, type Stats, statSync } from "node:fs";
import { type Argument, type Json, readText, type WorkflowInfo } from "@workflows/core";
import { shellWord } from "../output/shell-word.ts";
import type { Context } from "./command.ts";
import { noPositionals, type Parsed, usageError } from "./flags.ts";

/** The values of a workflow's own arguments, with files and stdin read. Core checks them. */
export async function readArguments(
  workflow: WorkflowInfo,
  all: Parsed,
  context: Pick<Context, "stdin">,
): Promise<Record<string, Json | undefined>> {
  const declared = Object.entries(workflow.args);
  const parsed = withRunIds(declared, all);
  if (!declared.some(([, { positional }]) => positional)) noPositionals(parsed);
  const typed = declared.map(([name, argument]) => ({ name, argument, text: typedValue(name, argument, parsed) }));
  // A workflow that has another source for its text must not wait for a pipe that a script left open.
  const hasSource = ({ unless = "" }: Argument): boolean =>
    parsed.switches.has(unless) || declared.some(([, { type }]) => type === "change");
  const fromStdin = typed.find(
    ({ argument, text }) => argument.type === "text" && text === undefined && !hasSource(argument),
  );

  // What is asked of an earlier run often ends in the name of one of its files.
  const isRequest = (text: string): boolean =>
    declared.some(([, { type }]) => type === "run") && /\s/.test(text) && !statOf(text);

  const args: Record<string, Json | undefined> = {};
  for (const { name, argument, text } of typed) {
    const stdin = name === fromStdin?.name ? context.stdin() : undefined;
    if (stdin) args[name] = (await readText(stdin, argument.label)) || undefined;
    else if (argument.type === "boolean") args[name] = parsed.switches.has(name) || undefined;
    else if (argument.type === "strings") args[name] = parsed.lists[name] ?? text;
    else if (text === undefined) continue;
    else if (argument.type === "text" && isRequest(text)) args[name] = text;
    else if (argument.type === "text" && parsed.values[name] === undefined)
      args[name] = await readBare(name, argument, text);
    else if (workflow.dialect === "claude" && name === "args") args[name] = await readJsonOrProse(name, argument, text);
    else args[name] = await readValue(name, argument, text);
  }
  return args;
}

/** A run's id is the first word, and the ids of several runs are all the words. */
function withRunIds(declared: [string, Argument][], parsed: Parsed): Parsed {
  const [name, argument] = declared.find(([, { type }]) => type === "run" || type === "runs") ?? [];
  if (!name || parsed.values[name] !== undefined || parsed.positionals.length === 0) return parsed;
  // Pi's slash command gives the id and the prose after it as one word.
  const [, id, prose] = /^([\w-]+)\s+(\S.*)$/s.exec(parsed.positionals[0] as string) ?? [];
  const positionals = id && prose && parsed.positionals.length === 1 ? [id, prose] : [...parsed.positionals];
  const ids = positionals.splice(0, argument?.type === "run" ? 1 : positionals.length);
  return { ...parsed, positionals, values: { ...parsed.values, [name]: ids.join(" ") } };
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

/** Nobody means to pay for a run on the words `plan.txt` when that file exists. The flag still takes them as they are. */
async function readBare(name: string, argument: Argument, text: string): Promise<Json> {
  const { label } = argument;
  const found = statOf(text);
  if (found?.isDirectory() && !/\.md$/i.test(text)) {
    const literal = `--${name}=${shellWord(text)}`;
    throw usageError(`${text} is a folder; give one file as the ${label}, or ${literal} if you mean these words`);
  }
  // A shell's `<(command)` is a pipe, which a detached run does not inherit.
  if (found?.isFile() || (!found && /^\/dev\/fd\/\d+$/.test(text))) return readText({ path: text }, label);
  return found && !found.isDirectory() ? readText(createReadStream(text), label) : readValue(name, argument, text);
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    // Prose is often no valid path at all.
    return undefined;
  }
}

async function readValue(name: string, { type, label }: Argument, text: string): Promise<Json> {
  if (type === "text" && /\.md$/i.test(text) && !text.includes("\n")) return readText({ path: text }, label);
  if (type === "file" && text === "") throw usageError(`--${name} needs the path of a file`);
  // An agent that calls the Pi tool may give the content itself.
  if (type === "file" && !text.includes("\n")) return readText({ path: text }, label);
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

/** Claude Code passes on what was typed as a string. What starts like an object or a list is JSON with a slip in it. */
async function readJsonOrProse(name: string, { label }: Argument, typed: string): Promise<Json> {
  const isFile = typed.startsWith("@") && (!/\s/.test(typed) || statOf(typed.slice(1)) !== undefined);
  const text = isFile ? await readText({ path: typed.slice(1) }, label) : typed;
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!/^\s*(\{|\[\s*["'{[\d]|\[[^\]]*\]\s*$)/.test(text)) return text;
    const reason = (error as Error).message.replace(/\s+/g, " ");
    throw usageError(`--${name} looks like JSON, but is none: ${reason}; mend it, or write the text as a JSON string`);
  }
}
