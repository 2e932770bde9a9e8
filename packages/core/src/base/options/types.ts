import { isObject, type JsonObject } from "../json.ts";

/** A kind of value that an option takes. A run saves it as `Saved`, and the library takes it as `Given`. */
export interface OptionType<Saved = unknown, Given = Saved> {
  /** Only its type is used. */
  given?: Given /** Completes "must be". */;
  expected: string;
  /** How `config.json` writes it. */
  schema: JsonObject & { type: string | string[] };
  /** Gives the form that a run saves, or `undefined` for a value that does not fit. Flags give everything as text. */
  read(value: unknown): Saved | undefined;
}

/** Such as `"90s"`, `"30m"` or `"8h"`, or a number of milliseconds. */
export type Duration = string | number;
type NumberType = OptionType<number, number | string>;

export function text(expected: string, pattern?: string): OptionType<string> {
  return {
    expected,
    schema: { type: "string", ...(pattern && { pattern }) },
    read: (value) => (typeof value === "string" && new RegExp(pattern ?? "", "u").test(value) ? value : undefined),
  };
}

export function choice<Word extends string>(...words: Word[]): OptionType<Word> {
  return {
    expected: words.join(" or "),
    schema: { type: "string", enum: words },
    read: (value) => words.find((word) => word === value),
  };
}

export function integer(minimum: 0 | 1): NumberType {
  return {
    expected: minimum === 1 ? "a positive integer" : "a whole number, 0 or more",
    schema: { type: "integer", minimum, maximum: Number.MAX_SAFE_INTEGER },
    read: (value) => numberOf(value, /^(\d+)$/, (number) => Number.isSafeInteger(number) && number >= minimum),
  };
}

export const DOLLARS: NumberType = {
  expected: "a positive number of US dollars, such as 5 or 2.50",
  schema: { type: "number", exclusiveMinimum: 0 },
  read: (value) => numberOf(value, /^\$?(\d*\.?\d+)$/, (number) => number > 0),
};

export const FRACTION: NumberType = {
  expected: "a number from 0 to 1, such as 0.5",
  schema: { type: "number", minimum: 0, maximum: 1 },
  read: (value) => numberOf(value, /^(\d*\.?\d+)$/, (number) => number >= 0 && number <= 1),
};

function numberOf(value: unknown, written: RegExp, fits: (number: number) => boolean): number | undefined {
  const number = typeof value === "string" ? Number(written.exec(value)?.[1]) : value;
  return typeof number === "number" && Number.isFinite(number) && fits(number) ? number : undefined;
}

export const SWITCH: OptionType<boolean> = {
  expected: "true or false",
  schema: { type: "boolean" },
  read: (value) => (typeof value === "boolean" ? value : undefined),
};

export const MODEL: OptionType<string> = text("a model, as <provider>/<id>", "^[^/\\s]+/\\S");

export const MODELS: OptionType<Record<string, string>> = {
  expected: 'an object such as { "reviewer": "<provider>/<id>" }',
  schema: { type: "object", additionalProperties: MODEL.schema },
  read: (value) =>
    isObject(value) && Object.values(value).every(MODEL.read) ? (value as Record<string, string>) : undefined,
};

/** An empty glob is left out, which is how a flag clears the config's list. */
export const GLOBS: OptionType<string[], string | readonly string[]> = {
  expected: 'a list of globs, such as ["docs/**", "*.lock"]',
  schema: { type: "array", items: { type: "string" } },
  read(value) {
    const globs: unknown[] = [value].flat();
    return globs.every((glob) => typeof glob === "string") ? globs.filter((glob) => glob.trim()) : undefined;
  },
};

const UNITS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const PART = "(\\d+(?:\\.\\d+)?)(ms|s|m|h|d)";
/** Node fires a timer of 2^31 ms or more at once. */
const LONGEST_MS = 24 * 86_400_000;

/** Saved in milliseconds, which a library call may also give. */
export function duration({ zero = false }: { zero?: boolean } = {}): OptionType<number, Duration> {
  const pattern = zero ? `^(?:0|(?:${PART})+)$` : `^(?=.*[1-9])(?:${PART})+$`;
  const sum = (written: string): number =>
    [...written.matchAll(new RegExp(PART, "g"))].reduce(
      (total, [, amount, unit]) => total + Number(amount) * (UNITS[unit as string] as number),
      0,
    );
  return {
    expected: `a duration such as 90s, 30m or 8h, up to 24d${zero ? ", or 0 for none" : ""}`,
    schema: { type: "string", pattern },
    read(value) {
      const ms = typeof value === "string" && new RegExp(pattern).test(value) ? sum(value) : value;
      return typeof ms === "number" && (ms > 0 || (zero && ms === 0)) && ms <= LONGEST_MS ? Math.ceil(ms) : undefined;
    },
  };
}
