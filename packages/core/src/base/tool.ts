// How another agent drives the command: Pi's `workflow` tool and the tools of `workflows mcp` are both made of this.
// It loads into Pi, so it imports nothing that has native code.
import { WorkflowError } from "./errors.ts";
import { isObject } from "./json.ts";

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

/** `words` are flags, and for a start also the positional argument. */
export type Launch = ({ name: string } | { resume: string }) & { words: string[] };

export interface Steering {
  runId: string;
  text: string;
  call?: number | string;
}

/** The JSON Schema of each field. */
export const TOOL_FIELDS: Readonly<Record<keyof ToolInput, { type: string; description: string }>> = {
  name: { type: "string", description: "The workflow to start: its name, or the path of its file" },
  resume: { type: "string", description: "The id of a run to continue" },
  args: { type: "object", description: "The workflow's arguments, by name", ...{ additionalProperties: true } },
  answer: { type: "string", description: "The answer that the run waits for, as text or as JSON" },
  question: { type: "integer", description: "The id of the question that the answer is for" },
  steer: { type: "string", description: "The id of a run whose agent should get text" },
  text: { type: "string", description: "What the user wants the run's agent to know" },
  call: { type: "integer", description: "The number of the call to steer, when several agents work" },
};

export const TOOL_ADVICE: string =
  "A workflow does not see this conversation, so put all that it needs in args. A run can take long and cost money: " +
  "resume it, which repeats nothing, and do not start it again.";

const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));
const usage = (message: string): WorkflowError => new WorkflowError("usage", message);

/** Models send `args` as JSON text, and `null` or "" for what they mean to leave out. Check what this gives. */
export function tidyInput(given: unknown): ToolInput {
  if (!isObject(given)) return {};
  const kept = Object.entries(given).filter(
    ([key, value]) => value !== null && value !== undefined && (value !== "" || (key === "answer" && given.resume)),
  );
  const input: Record<string, unknown> = Object.fromEntries(kept);
  if ("answer" in input) input.answer = asText(input.answer);
  if (typeof input.args === "string") {
    try {
      input.args = JSON.parse(input.args);
    } catch {
      // The check then tells the model that args must be an object.
    }
  }
  return input;
}

export function steeringOf({ steer, text, call, name, resume, answer }: ToolInput): Steering | undefined {
  if (steer === undefined && text === undefined) return undefined;
  if (steer !== undefined && text !== undefined && (name ?? resume ?? answer) === undefined)
    return { runId: steer, text, call };
  throw usage("to steer, give only steer, which is the run's id, and text; a workflow's text goes into args");
}

/** The project may have a workflow named steer. */
export function steerWords({ runId, text, call }: Steering, ...flags: string[]): string[] {
  return ["builtin:steer", ...flags, ...(call === undefined ? [] : [`--call=${call}`]), "--", runId, text];
}

/** With `=`, no value can be taken for a flag. */
export function flagsOf(values: Record<string, unknown>): string[] {
  return Object.entries(values).flatMap(([key, value]) => {
    // Any other key would be read as a different flag, or as the positional argument.
    if (!/^[^\s=-][^\s=]*$/.test(key))
      throw usage(`args has the key ${JSON.stringify(key)}; give the argument's bare name`);
    if (value === false || value === null || value === undefined) return [];
    return value === true ? `--${key}` : `--${key}=${asText(value)}`;
  });
}

export function launchOf({ name, resume, args = {}, answer, question }: ToolInput): Launch {
  if (resume !== undefined && name === undefined)
    return { resume, words: flagsOf({ ...args, answer: answer ?? args.answer, question: question ?? args.question }) };
  if (name === undefined || resume !== undefined)
    throw usage("give either name, to start a workflow, or resume, to continue a run");
  if (answer !== undefined) throw usage("answer goes with resume, not with name");
  return { name, words: flagsOf(args) };
}
