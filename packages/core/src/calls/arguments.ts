import { WorkflowError } from "../base/errors.ts";
import { isObject, type Json, type JsonObject } from "../base/json.ts";

export function badCall(message: string): WorkflowError {
  // Error bad-call: A call got a wrong argument or option.
  return new WorkflowError("bad-call", message);
}

export function requireText(value: Json | undefined, what: string): string {
  if (typeof value === "string" && value.trim() !== "") return value;
  throw badCall(`${what} must be a string with some text in it, not ${JSON.stringify(value)?.slice(0, 80)}`);
}

const TYPES = {
  string: { test: (value: Json) => typeof value === "string", name: "a string" },
  boolean: { test: (value: Json) => typeof value === "boolean", name: "true or false" },
  count: { test: (value: Json) => Number.isSafeInteger(value) && (value as number) >= 0, name: "a whole number" },
  strings: {
    test: (value: Json) => Array.isArray(value) && value.every((item) => typeof item === "string"),
    name: "an array of strings",
  },
  objects: { test: (value: Json) => Array.isArray(value) && value.every(isObject), name: "an array of objects" },
  object: { test: isObject, name: "an object" },
  duration: {
    test: (value: Json) => typeof value === "number" && value > 0 && value < 2 ** 31,
    name: "a positive number of milliseconds, under 24 days",
  },
};

export type OptionTypes<T> = Record<keyof T, keyof typeof TYPES>;

/** Checks the options of a script's call, so that a misspelt one is not dropped in silence. `null` counts as absent. */
export function readOptions<T>(call: string, value: Json | undefined, types: OptionTypes<T>): T {
  if (value === undefined || value === null) return {} as T;
  if (!isObject(value)) throw badCall(`the options of ${call} must be an object`);
  const options: JsonObject = {};
  for (const [name, given] of Object.entries(value)) {
    if (!Object.hasOwn(types, name))
      throw badCall(`${call} has no option ${name}; use ${Object.keys(types).join(", ")}`);
    if (given === null) continue;
    const type = TYPES[types[name as keyof T]];
    if (!type.test(given)) throw badCall(`the option ${name} of ${call} must be ${type.name}`);
    options[name] = given;
  }
  return options as T;
}
