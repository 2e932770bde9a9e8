import { optionsFrom, resumeRun } from "@workflows/core";
import type { Command } from "../command.ts";
import { drive } from "../drive.ts";
import { JSON_FLAG, onlyPositional, usageError } from "../flags.ts";
import { packages } from "../packages.ts";
import { DETACH_FLAG, settingFlags, settingsFrom } from "../settings.ts";

export const resume: Command = {
  syntax: "resume <run-id>",
  description: "Continue a run, without repeating what it finished",
  flags: {
    answer: { value: "text or json", description: "Answer the question that the run waits for", minor: true },
    question: { value: "id", description: "Which question --answer is for", minor: true },
    from: { value: "call", description: "Go back to just before this call, and redo from there", minor: true },
    reload: { description: "Take the current scripts, prompts and profiles, and redo what they change", minor: true },
    rounds: { value: "n", description: "Raise the limit on ship's rounds to n in all", minor: true },
    "max-items": { value: "n", description: "Raise the limit on campaign's items to n in all", minor: true },
    ...settingFlags(optionsFrom("resume")),
    detach: DETACH_FLAG,
    json: JSON_FLAG,
  },
  async run(parsed, context) {
    const id = onlyPositional(parsed, "run ID");
    const { values, switches } = parsed;
    const options = {
      ...settingsFrom(optionsFrom("resume"), parsed),
      packages,
      from: numberOf("from", values.from),
      reload: switches.has("reload"),
      rounds: values.rounds,
      maxItems: values["max-items"],
      answer: values.answer,
      question: numberOf("question", values.question),
    };
    if (context.queue)
      return (await import("../queue/send.ts")).resumeQueued(context.queue, id, options, parsed, context);
    return drive((attempt) => resumeRun(id, { ...options, ...attempt }), { json: switches.has("json") }, context);
  },
};

function numberOf(flag: string, value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  if (/^#?0*[1-9]\d{0,14}$/.test(value)) return Number(value.replace("#", ""));
  throw usageError(`--${flag} must be a positive integer`);
}
