import { findProfile } from "../catalog/inputs.ts";
import type { CallSpec } from "../engine/call.ts";
import type { Scope } from "../engine/scope.ts";
import type { Json, JsonObject } from "../json.ts";
import { answerCheck } from "../sessions/answer.ts";
import { oneLine } from "../text.ts";
import { readOptions, requireText } from "./arguments.ts";

interface AskOptions {
  schema?: JsonObject;
  label?: string;
  model?: string;
  thinking?: string;
}

export function sessionCall(scope: Scope, given: Json | undefined): CallSpec {
  const profile = requireText(given, "a profile name");
  return {
    kind: "session",
    label: profile,
    args: { profile },
    async run() {
      findProfile(scope.inputs, profile);
      return null;
    },
  };
}

/** `more` tells whether the conversation may get another turn. */
export function askCall(scope: Scope, name: string, more: boolean, given: Json | undefined, options?: Json): CallSpec {
  const { sessions, host } = scope.execution;
  const types = { schema: "object", label: "string", model: "string", thinking: "string" } as const;
  const { label, ...rest } = readOptions<AskOptions>(more ? "ask" : "agent", options, types);
  const prompt = requireText(given, "a prompt");
  const args = { profile: name, prompt, ...rest };
  return {
    kind: "ask",
    label: label === undefined ? name : oneLine(label, 80),
    args,
    // With the profile's text in it, a turn is not reused after a reload has changed the profile.
    identity: [args, findProfile(scope.inputs, name).text],
    async run(call, signal) {
      const answer = rest.schema && { schema: rest.schema, check: await answerCheck(rest.schema) };
      const profile = await host.models.profile(scope.inputs, name, rest);
      return sessions.ask(scope, call, { profile, prompt, answer, label, more, signal });
    },
  };
}
