import { confirm, isCancel, log, multiselect, select, text } from "@clack/prompts";
import type { Json } from "@workflows/core";
import { plain } from "./output/print.ts";
import { choicesOf } from "./output/question.ts";

/** The part of a JSON Schema that decides how to ask. The run checks the answer against all of it. */
interface Shape {
  type?: string;
  description?: string;
  items?: Json;
  properties?: Record<string, Json>;
  required?: string[];
}

const EXPECTED: Record<string, string> = { integer: "a whole number", number: "a number" };

/** Asks in the way that suits the schema. Gives `undefined` when the person dismisses the question. */
export async function askValue(
  question: string,
  schema: Json | undefined,
  signal: AbortSignal,
): Promise<Json | undefined> {
  const message = plain(question);
  const shape = (schema ?? {}) as Shape;
  const { type, items, properties = {} } = shape;
  if (type === "boolean") return given(await confirm({ message, signal }));
  if (type === "object" && Object.keys(properties).length > 0) return askProperties(message, shape, signal);

  const choices = choicesOf(type === "array" ? items : schema);
  if (!choices) return askTyped(message, schema, signal);
  const options = choices.map((choice, value) => ({ value, label: plain(String(choice)) }));
  if (type === "array") {
    return given(await multiselect({ message, options, required: false, signal }))?.map(
      (index) => choices[index] as Json,
    );
  }
  const index = given(await select({ message, options, signal }));
  return index === undefined ? undefined : choices[index];
}

async function askProperties(message: string, shape: Shape, signal: AbortSignal): Promise<Json | undefined> {
  log.step(message);
  const answers: [string, Json][] = [];
  for (const [key, schema] of Object.entries(shape.properties ?? {})) {
    const { description } = schema as Shape;
    const label = description ? `${key}: ${description}` : key;
    const wanted =
      shape.required?.includes(key) || given(await confirm({ message: plain(`Give the optional ${key}?`), signal }));
    if (wanted === false) continue;
    const answer = wanted && (await askValue(label, schema, signal));
    if (answer === undefined) return undefined;
    answers.push([key, answer]);
  }
  return Object.fromEntries(answers);
}

async function askTyped(question: string, schema: Json | undefined, signal: AbortSignal): Promise<Json | undefined> {
  const { type = "" } = (schema ?? {}) as Shape;
  const structured = type === "object" || type === "array";
  const expected = structured ? plain(`JSON that fits ${JSON.stringify(schema)}`) : EXPECTED[type];
  if (!expected) return given(await text({ message: question, defaultValue: "", signal }));

  const fits = (value: unknown): boolean =>
    structured ? typeof value === "object" : type === "integer" ? Number.isInteger(value) : typeof value === "number";
  const validate = (typed = ""): string | undefined => (fits(parsed(typed)) ? undefined : `Type ${expected}`);
  const answer = given(await text({ message: `${question} (${expected})`, validate, signal }));
  return answer === undefined ? undefined : parsed(answer);
}

function parsed(json: string): Json | undefined {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

export function given<T>(answer: T): Exclude<T, symbol> | undefined {
  return isCancel(answer) ? undefined : (answer as Exclude<T, symbol>);
}
