import { isObject, type Json, type JsonObject } from "../../base/json.ts";
import { typedValue } from "../../calls/question.ts";
import type { AnswerCheck, Checked } from "../../sessions/answer.ts";
import type { Questionnaire, QuestionnaireQuestion } from "../build/types.ts";
import { misfit } from "../values.ts";
import { choicesOf, type Field, type FormSchema, fieldsOf } from "./from-schema.ts";

/** Checks the answers to a questionnaire, and turns them into a value of `output`. An agent's questions have none. */
export function answersCheck({ questions }: Questionnaire, output?: FormSchema): AnswerCheck {
  const schema = output ?? schemaFor(questions);
  const fields = fieldsOf(schema);
  const only = questions.length === 1 ? questions[0]?.key : undefined;
  // A hand-written question may have any key for an output that is one plain value.
  if (only && fields[0]?.place.length === 0) fields[0].key = only;
  const keys = new Set([...questions, ...fields].map(({ key }) => key));
  const refuse = (problem: string): Checked => ({ accepted: false, problem });

  return (given) => {
    const answers = byKey(given as Json, keys, only);
    if (!answers) return refuse(`answer with a JSON object that has the keys ${[...keys].join(", ")}`);
    const unknown = [...answers.keys()].find((key) => !keys.has(key));
    if (unknown !== undefined) return refuse(`there is no question ${unknown}; the keys are ${[...keys].join(", ")}`);

    for (const question of questions) {
      const problem = chooseOptions(question, answers);
      if (problem) return refuse(problem);
    }
    const loose = [...answers.keys()].filter((key) => !fields.some((field) => field.key === key));
    const answer = assemble([...fields, ...loose.map((key) => ({ key, place: [key], schema: {} }))], answers, schema);
    const problem = misfit(schema, answer);
    return problem === undefined ? { accepted: true, answer: answer ?? null } : refuse(problem);
  };
}

function schemaFor(questions: Questionnaire["questions"]): FormSchema {
  const typeOf = ({ kind }: QuestionnaireQuestion): FormSchema =>
    kind === "multi" ? { type: "array", items: { type: "string" } } : { type: "string" };
  const properties = Object.fromEntries(questions.map((question) => [question.key, typeOf(question)]));
  return { type: "object", properties, required: Object.keys(properties) };
}

/** Takes an object with flat or nested keys, its JSON text, or the bare answer to the only question. Drops blanks. */
function byKey(given: Json, keys: ReadonlySet<string>, only?: string): Map<string, Json> | undefined {
  const parsed = typeof given === "string" ? typedValue(given) : given;
  const flatten = (object: JsonObject, prefix: string): [string, Json][] =>
    Object.entries(object).flatMap(([name, value]): [string, Json][] =>
      isObject(value) && !keys.has(prefix + name) ? flatten(value, `${prefix + name}.`) : [[prefix + name, value]],
    );
  let entries: [string, Json][];
  if (isObject(parsed)) entries = flatten(parsed, "");
  else if (only !== undefined) entries = [[only, given]];
  else return undefined;
  return new Map(entries.filter(([, value]) => typeof value !== "string" || value.trim() !== ""));
}

/** Replaces what was typed with the values of the options that it names, in any letter case or by label. */
function chooseOptions(question: QuestionnaireQuestion, answers: Map<string, Json>): string | undefined {
  const { key, kind, options, allowOther } = question;
  const given = answers.get(key);
  if (given === undefined || !options?.length || (kind !== "single" && kind !== "multi")) return undefined;
  const find = (typed: Json): string | undefined => {
    const same = (text: string): boolean => text.toLowerCase() === String(typed).trim().toLowerCase();
    return (options.find(({ value }) => value === typed) ?? options.find((one) => same(one.value) || same(one.label)))
      ?.value;
  };
  const typed = kind === "single" || (typeof given === "string" && find(given)) ? [given] : listOf(given);
  const stray = allowOther ? undefined : typed.find((one) => find(one) === undefined);
  if (stray !== undefined) {
    return `${key}: ${JSON.stringify(stray)} is not one of ${options.map(({ value }) => value).join(", ")}`;
  }
  const chosen = typed.map((one) => find(one) ?? one);
  answers.set(key, kind === "multi" ? chosen : (chosen[0] as Json));
  return undefined;
}

function listOf(given: Json): Json[] {
  const value = typeof given === "string" ? typedValue(given) : given;
  if (Array.isArray(value)) return value;
  if (typeof given !== "string") return [given];
  return given.split(/[,\n]/).flatMap((item) => item.trim() || []);
}

function assemble(fields: readonly Field[], answers: Map<string, Json>, schema: FormSchema): Json | undefined {
  const root = requiredObjects(schema);
  for (const field of fields) {
    const given = answers.get(field.key);
    const value = given === undefined ? field.schema.default : convert(given, field.schema);
    if (field.place.length === 0) return value;
    if (value === undefined) continue;
    let object = root;
    for (const name of field.place.slice(0, -1)) {
      if (!Object.hasOwn(object, name)) object[name] = {};
      object = object[name] as JsonObject;
    }
    object[field.place.at(-1) as string] = value;
  }
  return root;
}

/** A required object must exist even when all of its own fields are left blank. */
function requiredObjects({ properties = {}, required = [] }: FormSchema): JsonObject {
  const nested = Object.entries(properties).filter(([name, inner]) => inner.properties && required.includes(name));
  return Object.fromEntries(nested.map(([name, inner]) => [name, requiredObjects(inner)]));
}

function convert(given: Json, schema: FormSchema = {}): Json {
  if (misfit(schema, given) === undefined) return given;
  if (schema.type === "array") return listOf(given).map((item) => convert(item, schema.items));
  if (typeof given !== "string") return schema.type === "string" && typeof given !== "object" ? String(given) : given;
  if (schema.type === "string") return given;
  return choicesOf(schema)?.find((choice) => String(choice.const) === given)?.const ?? typedValue(given) ?? given;
}
