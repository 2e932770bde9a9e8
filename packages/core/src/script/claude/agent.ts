import { describeError, errorCode } from "../../base/errors.ts";
import { isObject, type Json, type JsonObject } from "../../base/json.ts";
import { badCall, readOptions, requireText } from "../../calls/arguments.ts";
import { type TurnRequest, takeTurn, turnCall } from "../../calls/ask.ts";
import { anthropicModel, deniedTools, modelOfAgent, profileOfAgentType } from "../../catalog/claude.ts";
import { findProfile } from "../../catalog/inputs.ts";
import { readProfile } from "../../catalog/profiles.ts";
import { type CallSpec, isStoreFault } from "../../engine/call.ts";
import type { Execution } from "../../engine/execution.ts";
import type { Scope } from "../../engine/scope.ts";
import { Stop } from "../../engine/stop.ts";
import type { CallRecord } from "../../journal/history.ts";
import { givesNull, reachesScript } from "./failures.ts";
import { Limits } from "./limits.ts";

type Options = { schema?: JsonObject } & Partial<Record<Exclude<keyof typeof TYPES, "schema">, string>>;

const TYPES = {
  label: "string",
  phase: "string",
  schema: "object",
  model: "string",
  effort: "string",
  isolation: "string",
  agentType: "string",
} as const;

/**
 * Claude Code's `agent`. `parallel` turns a thrown error into `null`, so whatever the user can put right, such as a
 * missing profile or a Git failure, stops the run instead.
 */
export function claudeAgentCall(scope: Scope, given: Json | undefined, options: Json | undefined): CallSpec {
  const { agentType, effort, phase: _, ...rest } = knownOptions(scope.execution, options ?? {});
  const prompt = requireText(given, "a prompt");
  let profile: string;
  try {
    profile = profileOfAgentType(scope.inputs, agentType ?? "default");
    findProfile(scope.inputs, profile);
  } catch (error) {
    return { kind: "ask", label: agentType ?? "", args: { prompt }, run: async () => stopFor(error) };
  }
  const without = deniedTools(agentType, profile, findProfile(scope.inputs, profile));
  const request: TurnRequest = { ...rest, profile, prompt, thinking: effort, more: false, without };
  const spec = turnCall(scope, request, (where, call, signal) => turn(where, call, request, signal));
  return {
    ...spec,
    run(call, signal) {
      scope.execution.service(Limits).checkAgent(call);
      return spec
        .run(call, signal)
        .catch((error) => (signal.aborted || reachesScript(errorCode(error)) ? Promise.reject(error) : stopFor(error)));
    },
  };
}

export function stopFor(error: unknown): never {
  throw error instanceof Stop || isStoreFault(error) ? error : Stop.failure(describeError(error));
}

async function turn(scope: Scope, call: CallRecord, request: TurnRequest, signal: AbortSignal): Promise<Json> {
  const { execution, inputs } = scope;
  let begun = execution.journal.read("usage", { call: call.id }).length > 0;
  const beforeRequest = (): void => {
    if (!begun) execution.service(Limits).checkTokens();
    begun = true;
  };
  const model = await piModel(scope, request.model ?? modelOfAgent(findProfile(inputs, request.profile)));
  try {
    return await takeTurn(scope, call, { ...request, model, beforeRequest }, signal);
  } catch (error) {
    const { code, message } = describeError(error);
    if (!signal.aborted && givesNull(code)) {
      execution.emit({ type: "warning", message: `agent ${call.label} gives null: ${message}` });
    }
    throw error;
  }
}

/** An alias is a wish and no demand, since the script must run on whichever provider the user has. */
async function piModel({ execution, inputs }: Scope, name: string | undefined): Promise<string | undefined> {
  if (name === undefined || name.includes("/")) return name;
  const reference = anthropicModel(name);
  if (!reference || execution.settings.model) return undefined;
  if (Object.hasOwn(inputs.profiles, name)) return (await readProfile(findProfile(inputs, name))).model;
  if ((await (await execution.host.models.load()).lookUp(reference)).usable) return reference;
  warnOnce(execution, `${reference} is not available, so agents that ask for ${name} use their profile's model`);
  return undefined;
}

function knownOptions(execution: Execution, options: Json): Options {
  if (!isObject(options)) throw badCall("the options of agent must be an object");
  const known: JsonObject = {};
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(TYPES, name))
      warnOnce(execution, `the option ${name} of agent is not carried over, and is ignored`);
    else known[name] = name === "label" && typeof value === "number" ? String(value) : value;
  }
  return readOptions<Options>("agent", known, TYPES);
}

class Warned {
  readonly messages = new Set<string>();
}

function warnOnce(execution: Execution, message: string): void {
  const { messages } = execution.service(Warned);
  if (!messages.has(message)) execution.emit({ type: "warning", message });
  messages.add(message);
}
