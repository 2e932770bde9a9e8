// Calls that end at once. They are calls so that a resume gives the script what it got the first time.
import { type Remedy, WorkflowError } from "../base/errors.ts";
import { isObject, type Json, type JsonObject } from "../base/json.ts";
import { stageSettings } from "../base/options/table.ts";
import type { ScriptSettings } from "../base/script-api/globals.ts";
import { subjectOf } from "../base/subject.ts";
import { oneLine } from "../base/text.ts";
import type { CallSpec } from "../engine/call.ts";
import type { Scope } from "../engine/scope.ts";
import { readSteers } from "../engine/steers.ts";
import { readArgs } from "../journal/saved-run.ts";
import { transcriptOf } from "../journal/transcript.ts";
import { badCall, readOptions, requireText } from "./arguments.ts";

/** What the user has asked of the run so far. A resume may change it, and so may `steer`. */
export function settingsCall({ execution, id, depth, reopened }: Scope): CallSpec {
  return {
    kind: "settings",
    label: "",
    args: {},
    async run() {
      const { journal, settings } = execution;
      const steers = readSteers(journal)
        .filter(({ deliveredTo }) => deliveredTo.some((turn) => journal.calls.get(turn)?.parent === id))
        .map(({ text }) => text);
      const told: ScriptSettings = {
        ...stageSettings(settings),
        // One subject cannot serve the commits of several children.
        ...(depth > 0 && !reopened && { title: undefined }),
        ...{ dir: settings.dir, budget: settings.budget, maxRequests: settings.maxRequests },
        replacedCheck: settings.replacedCheck,
        hasSetup: Boolean(settings.install || settings.setup),
        confined: Boolean(settings.confine),
        steers,
        maxItems: depth === 0 ? (readArgs(journal.store)["max-items"] as number | undefined) : undefined,
      };
      return told as unknown as Json;
    },
  };
}
/** Fails once, so that the run ends with a remedy, and succeeds on the resume that follows it. */
export function holdCall(given: Json | undefined, options: Json | undefined): CallSpec {
  const message = requireText(given, "the message of hold");
  const types = { code: "string", remedies: "objects" } as const;
  // Error held: The script called `hold()`.
  const { code = "held", remedies } = readOptions<{ code?: string; remedies?: Remedy[] }>("hold", options, types);
  if (remedies?.some(({ purpose, flags }) => typeof purpose !== "string" || !isObject(flags)))
    throw badCall("each remedy of hold needs a purpose and flags");
  return {
    kind: "hold",
    label: oneLine(message, 80),
    args: { message },
    async run({ firstError }) {
      if (firstError) return null;
      throw new WorkflowError(code, message, { remedies });
    },
  };
}

export function subjectCall(given: Json | undefined): CallSpec {
  const text = requireText(given, "the text of subjectOf");
  return { kind: "subject", label: "", args: {}, identity: text, run: async () => subjectOf(text) };
}

/** What the agents of a profile have done in this script's turns, oldest first. */
export function toolCallsCall({ execution: { journal }, id }: Scope, given: Json | undefined): CallSpec {
  const profile = requireText(given, "a profile name");
  return {
    kind: "toolCalls",
    label: profile,
    args: { profile },
    async run() {
      const turns = journal.callsOf(id).filter((call) => call.kind === "ask" && journal.args(call).profile === profile);
      const entries = turns.flatMap(({ id: call }) => journal.read("transcript", { call }));
      const events = entries.map((entry) => transcriptOf(journal.store, entry).event);
      const calls = events.flatMap((event) => (event?.type === "reply" ? event.calls : []));
      return calls.flatMap(({ name, input, effect }) => {
        const { command, path } = isObject(input) ? input : ({} as JsonObject);
        return effect === "answer"
          ? []
          : { name, text: oneLine(String(command ?? path ?? ""), 300), isCommand: command !== undefined };
      });
    },
  };
}
