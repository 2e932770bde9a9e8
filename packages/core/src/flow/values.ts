import { Check, Errors } from "typebox/schema";
import { WorkflowError } from "../base/errors.ts";
import type { Json, JsonObject } from "../base/json.ts";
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

/** `value` if it fits. A schema that has `null` where a list has a hole gets the value as JSON has it. */
export function fitted(side: "input" | "output", schema: object | undefined, value: unknown): unknown {
  if (!schema || Check(schema, value)) return value;
  const { output } = toSaved(value);
  if (Check(schema, output)) return output;
  requireFit(side, schema, value);
}

type Place = (string | number)[];

/**
 * A value as the journal keeps it. A failed optional step leaves `undefined`, which JSON lacks, so the wrapper keeps that
 * apart from `null`, and `holes` has its places in lists and under the names of `arms`.
 */
export function toSaved(output: unknown, arms: ReadonlySet<string> = new Set()): JsonObject {
  let hasUndefined = false;
  let json: string;
  try {
    json = JSON.stringify({ output }, (_key, value) => {
      // JSON would quietly turn these into `{}`.
      if (value instanceof Map || value instanceof Set || value instanceof Promise) {
        throw new Error(`it has a ${value.constructor.name}`);
      }
      hasUndefined ||= value === undefined;
      return value;
    });
  } catch (cause) {
    const reason = (cause as Error).message.split("\n", 1)[0];
    // Error bad-output: An output misses its schema or is not JSON.
    throw new WorkflowError("bad-output", `its output cannot be saved: ${reason}; return plain JSON data`, { cause });
  }
  if (Buffer.byteLength(json) > LIMITS.outputBytes) throw tooLarge("its output", LIMITS.outputBytes);
  const holes = hasUndefined ? [...holesIn(output, arms, [])] : [];
  return { ...JSON.parse(json), ...(holes.length > 0 && { holes }) };
}

function* holesIn(value: unknown, arms: ReadonlySet<string>, place: Place): Generator<Place> {
  if (typeof value !== "object" || value === null || typeof (value as Date).toJSON === "function") return;
  for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    if (inner !== undefined) yield* holesIn(inner, arms, [...place, key]);
    else if (typeof key === "number" || arms.has(key)) yield [...place, key];
  }
}

/** The value that `toSaved` was given. It is made of the parts of `saved`. */
export function fromSaved(saved: Json): unknown {
  type Holder = Record<string | number, unknown>;
  const { output, holes = [] } = saved as { output?: Holder; holes?: Place[] };
  for (const place of holes) {
    const holder = place.slice(0, -1).reduce((outer, key) => outer[key] as Holder, output as Holder);
    holder[place.at(-1) as string | number] = undefined;
  }
  return output;
}
