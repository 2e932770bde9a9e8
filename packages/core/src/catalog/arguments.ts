import { WorkflowError } from "../base/errors.ts";
import { isObject, type Json, type JsonObject } from "../base/json.ts";
import { LIMITS, tooLarge } from "../base/limits.ts";
import { subjectOf } from "../base/subject.ts";
import type { Settings } from "../journal/entries.ts";
import type { Argument, Meta } from "./meta.ts";

export type GivenArguments = Readonly<Record<string, Json | undefined>>;

export function badUsage(message: string): WorkflowError {
  return new WorkflowError("usage", message);
}

export function defaultArguments(meta: Meta, { check }: Settings): JsonObject {
  const args: JsonObject = {};
  for (const [name, argument] of Object.entries(meta.args)) {
    const configured = name === "check" && argument.type === "string" ? check : undefined;
    const value = configured ?? argument.default ?? (argument.type === "boolean" ? false : undefined);
    if (value !== undefined) args[name] = value;
  }
  return args;
}

/** Checks the given values against `meta`, and adds the defaults. Numbers may be given as their digits. */
export function resolveArguments(
  meta: Meta,
  passed: GivenArguments,
  settings: Settings,
  inherited: GivenArguments = {},
): JsonObject {
  const given = meta.dialect === "claude" ? claudeArguments(passed) : passed;
  if (!isObject(given as Json)) throw badUsage("args must be an object that has each argument under its name");
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(meta.args, name));
  if (unknown !== undefined) throw badUsage(`unknown option --${unknown}`);
  const defaults = defaultArguments(meta, settings);
  const args: JsonObject = {};
  for (const [name, argument] of Object.entries(meta.args)) {
    const value = [given, inherited]
      .map((all) => (Object.hasOwn(all, name) ? all[name] : undefined))
      .find((one) => one !== undefined);
    if (value !== undefined) args[name] = readValue(name, argument, value);
    else if (Object.hasOwn(defaults, name)) args[name] = defaults[name] as Json;
    else if (argument.required && !(argument.unless && given[argument.unless]))
      throw badUsage(`missing ${argument.label}`);
  }
  return args;
}

/** A Claude Code script takes one value. A program gives it under the key `args`, as the flag does, or as it is. */
function claudeArguments(given: GivenArguments): GivenArguments {
  if (!isObject(given as Json)) return { args: given as Json };
  const { "token-budget": budget, ...rest } = given;
  const other = Object.keys(rest).find((name) => name !== "args");
  if (other === undefined) return given;
  if (rest.args === undefined) return { args: rest as JsonObject, "token-budget": budget };
  throw badUsage(`a Claude Code script takes one value, and got both args and ${other}; move ${other} into args`);
}

/** The subject of the first text argument, if there is one. */
export function titleOf(meta: Meta, args: JsonObject): string | undefined {
  const first = Object.keys(args).find((name) => meta.args[name]?.type === "text");
  return first && (subjectOf(args[first] as string) || undefined);
}

/** The argument in which a workflow takes an item. One that ships items has a worktree, and needs no other argument. */
export function itemArgument(meta: Pick<Meta, "args" | "worktree">, refuse: (problem: string) => Error): string {
  const all = Object.entries(meta.args);
  const [item] =
    all.find(([, { type, positional }]) => type === "text" && positional) ??
    all.find(([, { type }]) => type === "text") ??
    [];
  if (!meta.worktree || !item)
    throw refuse("cannot ship an item; its meta needs worktree: true, and an argument of the type text");
  const [other] = all.find(([name, { required }]) => required && name !== item) ?? [];
  if (other) throw refuse(`needs --${other}, which no item can give it; give that argument a default`);
  return item;
}

export function positiveInteger(name: string, value: unknown): number {
  const number = typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value;
  if (Number.isSafeInteger(number) && (number as number) > 0) return number as number;
  throw badUsage(`--${name} must be a positive integer`);
}

/** Several ids may come as a list, or as one text, such as a JSON array that was typed after the flag. */
export function runIdsOf(name: string, { type, label }: Argument, value: Json): string[] {
  const texts = [value].flat();
  if (!texts.every((text) => typeof text === "string")) throw badUsage(`--${name} must be a string`);
  const ids = texts.flatMap((text) => text.split(/[\s,"[\]]+/)).filter(Boolean);
  if (ids.length === 0) throw badUsage(`missing ${label}`);
  if (ids.length > 1 && type === "run") throw badUsage(`give one ${label}`);
  return ids;
}

/** A tool that can give a flag only once gives a list as JSON. */
function listIn(value: Json): Json[] {
  try {
    return typeof value === "string" && value.startsWith("[") ? JSON.parse(value) : [value];
  } catch {
    return [value];
  }
}

function readValue(name: string, argument: Argument, value: Json): Json {
  const { type, label } = argument;
  if (type === "json") return value;
  if (type === "runs") return runIdsOf(name, argument, value);
  if (type === "strings")
    return [value]
      .flat()
      .flatMap(listIn)
      .map((one) => readValue(name, { ...argument, type: "string" }, one));
  if (type === "number") return positiveInteger(name, value);
  if (type === "boolean") {
    if (typeof value !== "boolean") throw badUsage(`--${name} must be true or false`);
    return value;
  }
  if (typeof value !== "string") throw badUsage(`--${name} must be a string`);
  if (Buffer.byteLength(value) > LIMITS.textBytes) throw tooLarge(`the ${label}`, LIMITS.textBytes);
  if (type !== "text" && type !== "file") return value;
  if (value.trim() === "") throw badUsage(`the ${label} is empty`);
  if (value.includes("\0")) throw new WorkflowError("not-text", `the ${label} has NUL bytes; save it as UTF-8 text`);
  return value.replace(/\r\n?/g, "\n").replace(/^\s*\n|^\uFEFF/, "");
}
