import { isObject, type JsonObject } from "../../base/json.ts";
import { answerCheck } from "../../sessions/answer.ts";
import type { AnswerRule } from "../../sessions/turn.ts";
import type { AgentStep, Questionnaire } from "../build/types.ts";
import { QuestionnaireSchema } from "./schema.ts";

const ASKING = { type: "object", required: ["askUser"], properties: { askUser: QuestionnaireSchema } };

export const MAY_ASK: string =
  "If you need something that only the user can tell you, call respond with askUser, and put all such questions in " +
  "that one call. The answers come as the next message. Otherwise respond with the result.";

export function questionsIn(answer: unknown): Questionnaire | undefined {
  return isObject(answer) ? (answer.askUser as Questionnaire | undefined) : undefined;
}

/** What a step's agent may give through `respond`: its output or, with `asks`, a batch of questions. */
export async function answerRule({ output, asks, maxOutputRepairs = 2 }: AgentStep): Promise<AnswerRule | undefined> {
  if (!output) return undefined;
  const [checkOutput, checkAsking] = await Promise.all([answerCheck(output), answerCheck(ASKING)]);
  const schema: JsonObject = JSON.parse(JSON.stringify(asks ? { anyOf: [output, ASKING] } : output));
  return {
    schema,
    maxRepairs: maxOutputRepairs,
    check(answer) {
      const asking = checkAsking(answer);
      if (!asking.accepted) return asks && questionsIn(answer) !== undefined ? asking : checkOutput(answer);
      if (!asks) return { accepted: false, problem: "this step cannot ask the user, because it lacks asks: true" };
      const keys = questionsIn(asking.answer)?.questions.map(({ key }) => key) ?? [];
      return new Set(keys).size === keys.length ? asking : { accepted: false, problem: "two questions have one key" };
    },
  };
}
