import { basename, resolve } from "node:path";
import { TOOL_FIELDS, type ToolInput, tidyInput } from "@workflows/core/tool";
import { oneLine } from "../base/text.ts";
import type { Listed } from "../run/catalog.ts";

export const INPUT_SCHEMA: object = { type: "object", properties: TOOL_FIELDS, additionalProperties: false };

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A typed workflow's `--input` is JSON, so a text or a boolean cannot travel as a script's argument would. */
export async function withJsonInput(given: ToolInput, cwd: string, list: () => Promise<Listed[]>): Promise<ToolInput> {
  const { name, args } = given;
  const input = args?.input;
  if (name === undefined || (typeof input !== "string" && typeof input !== "boolean")) return given;
  // A workflow may run though the listing fails.
  const workflows = await list().catch(() => []);
  const workflow = workflows.find((each) => each.name === name || each.path === resolve(cwd, name));
  if (workflow?.kind !== "typed" && !/\.ts$/i.test(name)) return given;
  const schema = workflow && "args" in workflow ? workflow.args.input?.schema : undefined;
  const wantsText = isObject(schema) && schema.type === "string";
  const encoded = typeof input === "string" && !wantsText && (input.startsWith("@") || isJson(input));
  return encoded ? given : { ...given, args: { ...args, input: JSON.stringify(input) } };
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** What follows `workflow` in the call line. Pi also draws a call that is half written, or invalid. */
export function callTitle(given: unknown): string {
  const { name, resume, args, steer } = tidyInput(given);
  if (typeof steer === "string") return oneLine(`steer ${steer}`);
  if (typeof name !== "string") return typeof resume === "string" ? oneLine(`resume ${resume}`) : "";
  const first = Object.values(isObject(args) ? args : {}).find((value) => typeof value === "string") ?? "";
  if (/\.md$/i.test(first) && !first.includes("\n")) return oneLine(`${name} ${basename(first).slice(0, -3)}`);
  // The run finds the real subject. This is drawn before it exists.
  const titled = /^(?:\s*---\s*\n(?:.*\n){0,50}?)?title:[ \t]+["']?(.{1,200}?)["']?\s*$/m.exec(first);
  const body = first.replace(/^\s*---\s*\n(?:.*\r?\n){0,50}?---/, "");
  const subject = (titled?.index === 0 ? titled[1] : /[^\s#].{0,200}/.exec(body)?.[0]) ?? "";
  return oneLine(`${name} ${[...subject].slice(0, 40).join("")}`);
}
