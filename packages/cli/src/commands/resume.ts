import { answerRun, optionsFrom, resumeRun } from "@workflows/core";
import { drive } from "../attempt/drive.ts";
import { announceAnswer } from "../attempt/outcome.ts";
import type { Command } from "../input/command.ts";
import { JSON_FLAG, numberOf, onlyPositional, type Parsed, RAW_FLAG } from "../input/flags.ts";
import { packages } from "../input/packages.ts";
import { DETACH_FLAG, settingFlags, settingsFrom } from "../input/settings.ts";

export const resume: Command = {
  syntax: "resume <run-id>",
  description: "Continue a run, without repeating what it finished",
  flags: {
    all: { description: "Continue, detached, every run that a kill or a shutdown interrupted", minor: true },
    answer: {
      value: "text or json",
      description: "Answer an open question, also of a run that still works",
      minor: true,
    },
    question: { value: "id", description: "Which question --answer is for", minor: true },
    from: { value: "call", description: "Go back to just before this call, and redo from there", minor: true },
    reload: { description: "Take the current scripts, prompts and profiles, and redo what they change", minor: true },
    rounds: { value: "n", description: "Raise the limit on ship's rounds to n in all", minor: true },
    "max-items": { value: "n", description: "Raise the limit on campaign's items to n in all", minor: true },
    ...settingFlags(optionsFrom("resume")),
    detach: DETACH_FLAG,
    json: JSON_FLAG,
    raw: RAW_FLAG,
  },
  async delegate(parsed, context) {
    return parsed.switches.has("all")
      ? (await import("../attempt/resume-all.ts")).resumeAll(parsed, context)
      : answerLive(parsed);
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
    const { queue } = context;
    if (queue && onlyAnswers(parsed) && (await queue.find(id)).state === "running") options.defaultModel = undefined;
    if (queue) return (await import("./queued.ts")).resumeQueued(queue, id, options, parsed, context);
    return drive(
      (attempt) => resumeRun(id, { ...options, ...attempt }),
      { json: switches.has("json"), raw: switches.has("raw") },
      context,
    );
  },
};

/** A live run could not take any other change, and the resume says so. Pi names its default model on every resume. */
function onlyAnswers({ values, lists, switches }: Parsed): boolean {
  const harmless = ["answer", "question", "json", "raw", "detach", "default-model"];
  const given = [...Object.keys({ ...values, ...lists }), ...switches];
  return values.answer !== undefined && given.every((flag) => harmless.includes(flag));
}

/** Another process holds the run, and the question is open while its other branches work. */
async function answerLive(parsed: Parsed): Promise<number | undefined> {
  if (!onlyAnswers(parsed)) return undefined;
  const { answer, question } = parsed.values;
  const answered = await answerRun(onlyPositional(parsed, "run ID"), {
    answer,
    question: numberOf("question", question),
  });
  return answered && announceAnswer(answered.runId, answered.question, parsed.switches.has("json"));
}
