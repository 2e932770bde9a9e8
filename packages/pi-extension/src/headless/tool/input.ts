import { basename, resolve } from "node:path";
import { failure } from "../base/errors.ts";
import { oneLine } from "../base/text.ts";
import type { Listed } from "../run/catalog.ts";
import type { Launch } from "../run/drive.ts";
import type { Steering } from "../run/steer.ts";

export interface ToolInput {
  name?: string;
  resume?: string;
  args?: Record<string, unknown>;
  answer?: string;
  question?: number;
  steer?: string;
  text?: string;
  call?: number;
}

export const INPUT_SCHEMA: object = {
  type: "object",
  properties: {
    name: { type: "string", description: "The workflow to start: its name, or the path of its file" },
    resume: { type: "string", description: "The id of a run to continue, in place of name" },
    args: { type: "object", additionalProperties: true, description: "The workflow's arguments, by name" },
    answer: { type: "string", description: "With resume: the answer that the run waits for, as text or as JSON" },
    question: { type: "integer", description: "With answer: the id of the question" },
    steer: { type: "string", description: "The id of a run whose agent should get text, in place of name or resume" },
    text: { type: "string", description: "With steer: what the user wants the agent to know" },
    call: { type: "integer", description: "With steer: the number of the call, when several agents work" },
  },
  additionalProperties: false,
};

const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Models send `args` as JSON text, and `null` or "" for what they mean to leave out. Pi checks what this gives. */
export function tidyInput(given: unknown): ToolInput {
  if (!isObject(given)) return {};
  const kept = Object.entries(given).filter(
    ([key, value]) => value !== null && value !== undefined && (value !== "" || (key === "answer" && given.resume)),
  );
  const input = Object.fromEntries(kept);
  if ("answer" in input) input.answer = asText(input.answer);
  if (typeof input.args === "string") {
    try {
      input.args = JSON.parse(input.args);
    } catch {
      // Pi then tells the model that args must be an object.
    }
  }
  return input;
}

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

export function steeringOf({ steer, text, call, name, resume, answer }: ToolInput): Steering | undefined {
  if (steer === undefined && text === undefined) return undefined;
  if (steer !== undefined && text !== undefined && (name ?? resume ?? answer) === undefined)
    return { runId: steer, text, call };
  throw failure(
    "usage",
    "to steer, give only steer, which is the run's id, and text; a workflow's text goes into args",
  );
}

export function launchOf({ name, resume, args = {}, answer, question }: ToolInput): Launch {
  const flags = (values: Record<string, unknown>): string[] =>
    Object.entries(values).flatMap(([key, value]) => {
      // Any other key would be read as a different flag, or as the positional argument.
      if (!/^[^\s=-][^\s=]*$/.test(key))
        throw failure("usage", `args has the key ${JSON.stringify(key)}; give the argument's bare name`);
      if (value === false || value === null || value === undefined) return [];
      return value === true ? `--${key}` : `--${key}=${asText(value)}`;
    });
  if (resume !== undefined && name === undefined)
    return { resume, words: flags({ ...args, ...defined({ answer, question }) }) };
  if (name === undefined || resume !== undefined)
    throw failure("usage", "give either name, to start a workflow, or resume, to continue a run");
  if (answer !== undefined) throw failure("usage", "answer goes with resume, not with name");
  return { name, words: flags(args) };
}

function defined(values: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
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
