import { Check, Errors } from "typebox/schema";
import { WorkflowError } from "../base/errors.ts";
import type { JsonObject } from "../base/json.ts";
import { LIMITS, tooLarge } from "../base/limits.ts";
import { describeProblems } from "../sessions/answer.ts";

/** Why `value` does not fit, if there is a schema and it does not. */
export function misfit(schema: object | undefined, value: unknown): string | undefined {
  return !schema || Check(schema, value) ? undefined : describeProblems(Errors(schema, value)[1]);
}

export function requireFit(
  side: "input" | "output",
  schema: object | undefined,
  value: unknown,
  what: string = side,
): void {
  const problem = misfit(schema, value);
  if (problem !== undefined) throw new WorkflowError(`bad-${side}`, `its ${what} does not fit the schema: ${problem}`);
}

/** A value as the journal gives it back. The wrapper keeps `undefined` apart from `null`. */
export function toSaved(output: unknown): JsonObject {
  let json: string;
  try {
    json = JSON.stringify({ output }, (_key, value) => {
      // JSON would quietly turn these into `{}`.
      if (value instanceof Map || value instanceof Set || value instanceof Promise) {
        throw new Error(`it has a ${value.constructor.name}`);
      }
      return value;
    });
  } catch (cause) {
    const reason = (cause as Error).message.split("\n", 1)[0];
    // Error bad-output: An output misses its schema or is not JSON.
    throw new WorkflowError("bad-output", `its output cannot be saved: ${reason}; return plain JSON data`, { cause });
  }
  if (Buffer.byteLength(json) > LIMITS.outputBytes) throw tooLarge("its output", LIMITS.outputBytes);
  return JSON.parse(json);
}
