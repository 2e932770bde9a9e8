// Calls that end at once. They are calls so that a resume gives the script what it got the first time.
import { WorkflowError } from "../base/errors.ts";
import type { Json } from "../base/json.ts";
import { subjectOf } from "../base/subject.ts";
import { oneLine } from "../base/text.ts";
import type { CallSpec } from "../engine/call.ts";
import type { Scope } from "../engine/scope.ts";
import { readSteers } from "../engine/steers.ts";
import { readArgs, readHeader } from "../journal/saved-run.ts";
import { readOptions, requireText } from "./arguments.ts";

/** What the user has asked of the run so far. A resume may change it, and so may `steer`. */
export function settingsCall({ execution, id, depth }: Scope): CallSpec {
  return {
    kind: "settings",
    label: "",
    args: {},
    async run() {
      const { journal, settings } = execution;
      const { check, replacedCheck, checkRetries, protect, tests, evidence, minScore, signoff, message } = settings;
      const steers = readSteers(journal)
        .filter(({ deliveredTo }) => deliveredTo !== undefined && journal.calls.get(deliveredTo)?.parent === id)
        .map(({ text }) => text);
      // One subject cannot serve the commits of several children.
      const title = depth === 0 ? settings.title : undefined;
      const ofCheck = { check, replacedCheck, checkRetries, tests, evidence, hasSetup: Boolean(settings.setup) };
      const told = { confined: Boolean(settings.confine), steers };
      const isCampaign = depth === 0 && readHeader(journal.store).workflow === "campaign";
      const limit = isCampaign && { maxItems: readArgs(journal.store)["max-items"] };
      return {
        ...ofCheck,
        protect,
        minScore,
        signoff,
        message,
        title,
        quick: settings.quick,
        ...told,
        ...limit,
      } as Json;
    },
  };
}

/** Fails once, so that the run ends with a remedy, and succeeds on the resume that follows it. */
export function holdCall(given: Json | undefined, options: Json | undefined): CallSpec {
  const message = requireText(given, "the message of hold");
  const { code = "held" } = readOptions<{ code?: string }>("hold", options, { code: "string" });
  return {
    kind: "hold",
    label: oneLine(message, 80),
    args: { message },
    async run({ firstError }) {
      if (firstError) return null;
      throw new WorkflowError(code, message);
    },
  };
}

export function subjectCall(given: Json | undefined): CallSpec {
  const text = requireText(given, "the text of subjectOf");
  return { kind: "subject", label: "", args: {}, identity: text, run: async () => subjectOf(text) };
}
