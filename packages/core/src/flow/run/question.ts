import type { Json, JsonObject } from "../../base/json.ts";
import { questionCall } from "../../calls/question.ts";
import { detailOf } from "../../journal/read.ts";
import type { AnswerCheck } from "../../sessions/answer.ts";
import type { Questionnaire, QuestionnaireStep } from "../build/types.ts";
import { answersCheck } from "../questions/answers.ts";
import { type FormSchema, questionnaireOf } from "../questions/from-schema.ts";
import { Blocked, type FlowRun, keyOf, type Visit } from "./flow-run.ts";

type Place = Pick<Visit<unknown>, "path" | "frame"> & { key: string };

interface Asking {
  heading?: string;
  shown: Omit<Parameters<typeof questionCall>[1], "question">;
  check: AnswerCheck;
  /** Tells the hooks that it is asked. */
  announce(violation: string | undefined): void;
}

export function askUser(flow: FlowRun, place: Place, questionnaire: Questionnaire, output?: FormSchema): Promise<Json> {
  const { title, questions } = questionnaire;
  const { path } = place;
  return awaitUser(flow, place, {
    heading: title ?? (questions.length === 1 ? questions[0]?.question : undefined),
    shown: { questionnaire: questionnaire as object as JsonObject, ...(output && { schema: output as JsonObject }) },
    check: answersCheck(questionnaire, output),
    announce: (violation) => flow.hooks.onEvent({ type: "questionnaire-asked", path, questionnaire, violation }),
  });
}

/** Gives the checked answer, or throws `Blocked` if the run stops before it comes. It holds no slot. */
export async function awaitUser(flow: FlowRun, { path, frame, key }: Place, asking: Asking): Promise<Json> {
  const { scope, calls, hooks } = flow;
  const { heading, shown, check, announce } = asking;
  // The items of a list, and concurrent arms, may ask in the same words at once.
  const ambiguous = path.includes("@") || frame.lane !== undefined;
  const question = heading && ambiguous ? `${heading} (${path})` : (heading ?? `questions from ${path}`);
  const spec = questionCall(scope, { question, ...shown }, async () => check);
  const call = (): Promise<Json> => calls.call(key, { ...spec, label: `${path}: ${spec.label}` });

  const saved = calls.get(key);
  if (saved?.state === "succeeded") return call();
  const { journal } = scope.execution;
  const given = saved && journal.read("answer", { call: saved.id }).at(-1);
  const verdict = given && check(detailOf(journal.store, given));
  let answers: Json;
  if (verdict?.accepted) answers = await call();
  else {
    await flow.checkpoint();
    announce(verdict?.problem);
    answers = await frame.awaitAnswer(call()).catch((error: unknown) => {
      throw scope.execution.stopped ? new Blocked() : error;
    });
  }
  hooks.onEvent({ type: "answers-provided", path, answers });
  return answers;
}

export async function runQuestionnaire(
  flow: FlowRun,
  { node, path, frame }: Visit<QuestionnaireStep>,
): Promise<unknown> {
  const { calls, hooks } = flow;
  const { journal } = flow.scope.execution;
  const questionnaire = questionnaireOf(node);
  for (let version = 1; ; version++) {
    const key = keyOf(path, `form ${version}`);
    const saved = calls.get(key);
    if (saved?.state === "open") {
      // An answer is for the questions that were shown, so edited ones are asked as new.
      const shown = journal.args(saved).questionnaire;
      if (wording(shown) !== wording(questionnaire)) journal.cancel(saved);
    }
    if (saved?.state === "cancelled") continue;
    if (!saved) {
      hooks.beforeStep?.(path);
      await flow.checkpoint();
      hooks.onEvent({ type: "step-started", path, input: undefined });
    }
    const replayed = saved?.state === "succeeded";
    const output = await askUser(flow, { path, frame, key }, questionnaire, node.output);
    if (!replayed) hooks.onEvent({ type: "step-completed", path, output });
    return output;
  }
}

/** A form without what only changes its look, and so leaves an answer as good as it was. */
function wording(questionnaire: unknown): string {
  return JSON.stringify(questionnaire, (key, value) => {
    if (key === "section") return undefined;
    return key === "kind" && value === "chat" ? "text" : value;
  });
}
