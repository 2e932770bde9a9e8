import type { Json, JsonObject } from "../../base/json.ts";
import { questionCall } from "../../calls/question.ts";
import { detailOf } from "../../journal/read.ts";
import type { Questionnaire, QuestionnaireStep } from "../build/types.ts";
import { answersCheck } from "../questions/answers.ts";
import { type FormSchema, questionnaireOf } from "../questions/from-schema.ts";
import { Blocked, type FlowRun, keyOf, type Visit } from "./flow-run.ts";

/** Gives the checked answers, or throws `Blocked` if the run stops before they come. It holds no slot. */
export async function askUser(
  flow: FlowRun,
  { path, frame, key }: Pick<Visit<unknown>, "path" | "frame"> & { key: string },
  questionnaire: Questionnaire,
  output?: FormSchema,
): Promise<Json> {
  const { scope, calls, hooks } = flow;
  const { title, questions } = questionnaire;
  const heading = title ?? (questions.length === 1 ? questions[0]?.question : undefined);
  // The items of a list, and concurrent arms, may ask in the same words at once.
  const ambiguous = path.includes("@") || frame.lane !== undefined;
  const question = heading && ambiguous ? `${heading} (${path})` : (heading ?? `questions from ${path}`);
  const check = answersCheck(questionnaire, output);
  const spec = questionCall(
    scope,
    { question, questionnaire: questionnaire as object as JsonObject, ...(output && { schema: output as JsonObject }) },
    async () => check,
  );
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
    hooks.onEvent({ type: "questionnaire-asked", path, questionnaire, violation: verdict?.problem });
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
      if (JSON.stringify(shown) !== JSON.stringify(questionnaire)) journal.cancel(saved);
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
