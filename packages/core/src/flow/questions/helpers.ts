// For authors who show a form themselves, as in the `render` of an interactive step.
import type { TSchema } from "typebox";
import { misfit } from "../values.ts";
import type { FormSchema } from "./from-schema.ts";

export type AnswersCheck = { ok: true } | { ok: false; violation: string };

/** Whether `answers` is a value of `output`. It converts nothing. */
export function validateAnswers(output: TSchema, answers: unknown): AnswersCheck {
  const violation = misfit(output, answers);
  return violation === undefined ? { ok: true } : { ok: false, violation };
}

/** Puts answers by question key, such as `db.port`, into the shape of `output`. It drops other keys, and checks nothing. */
export function answersToOutput(output: TSchema, answers: Readonly<Record<string, unknown>>): Record<string, unknown> {
  function nest({ properties = {} }: FormSchema, prefix: string): Record<string, unknown> {
    const entries = Object.entries(properties).flatMap(([name, inner]) => {
      if (inner.properties) return [[name, nest(inner, `${prefix + name}.`)]];
      return Object.hasOwn(answers, prefix + name) ? [[name, answers[prefix + name]]] : [];
    });
    return Object.fromEntries(entries);
  }
  return nest(output, "");
}

/** The message in which an agent gets the user's answers. */
export function formatAnswers(answers: unknown): string {
  return `The user answered, by key:\n${JSON.stringify(answers, null, 2)}\n\nGo on with the task.`;
}
